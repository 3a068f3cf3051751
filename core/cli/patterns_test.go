package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/spf13/cobra"
)

func TestPatternsAreExpandedOnlyWhereFilesGo(t *testing.T) {
	t.Chdir(t.TempDir())
	files := fstest.MapFS{"a.asm": {}, "B.ASM": {}, "._a.asm": {}, "--json.s": {}, "hw[1]/ada/main.asm": {}, "hw[1]/bob/Main.asm": {}, "hw[1]/list[2].txt": {}}
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	command := &cobra.Command{}
	command.Flags().String("only", "", "")
	command.Flags().Bool("json", false, "")
	for line, want := range map[string]string{
		"run *.asm":           "run B.ASM a.asm",
		"?.asm *.none":        "B.ASM a.asm *.none",
		".*.asm":              "._a.asm",
		"*.s":                 "./--json.s",
		"hw[1]/*/main.asm":    "hw[1]/ada/main.asm hw[1]/bob/Main.asm",
		"hw[1]/*/":            "hw[1]/ada hw[1]/bob",
		"*/*[2].txt":          "hw[1]/list[2].txt",
		"--only a* --json a*": "--only a* --json a.asm",
		"--only=a* a* -- a*":  "--only=a* a.asm -- a*",
		"--only -- a*":        "--only -- a.asm",
	} {
		if got := filepath.ToSlash(strings.Join(expandPatterns(command, strings.Fields(line)), " ")); got != want {
			t.Errorf("%s became %s, want %s", line, got, want)
		}
	}
}
