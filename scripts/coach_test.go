package scripts_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestBuiltInCompanions gives each transcript a copy of the companions' modules to require.
func TestBuiltInCompanions(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/coach",
		Setup: func(env *testscript.Env) error {
			env.Setenv(modeVariable, "headless")
			env.Setenv("XDG_STATE_HOME", env.WorkDir)
			env.Setenv("XDG_CONFIG_HOME", env.WorkDir)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.CopyFS(filepath.Join(env.WorkDir, "lib"), os.DirFS("companions/lib"))
		},
	})
}
