//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestStoredRecordingsStillPlay keeps the promise about stored data. The files
// were written by released versions: add to them, and never change one.
//
// Each v1-poll file pins a constant of mips/internal/cpu/poll.go from both
// sides. Its program prints how many turns each loop took until a device sensed
// the wait and ended it. The header holds the text of both, and it was made by
//
//	echo 'machine:run_for(60)' > wait.lua
//	minebus script wait.lua NAME.asm --device answer.lua --seed 1 --record v1-poll-NAME.jsonl
func TestStoredRecordingsStillPlay(t *testing.T) {
	files, _ := filepath.Glob("testdata/recordings/*.jsonl")
	if len(files) == 0 {
		t.Fatal("there are no recordings")
	}
	for _, file := range files {
		stored, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		windows := filepath.Join(t.TempDir(), "windows.jsonl")
		if err := os.WriteFile(windows, []byte("\ufeff"+strings.ReplaceAll(string(stored), "\n", "\r\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		var reports []string
		for _, path := range []string{file, windows} {
			out, err := exec.Command(binary(t), "replay", path, "--verify").CombinedOutput()
			if err != nil {
				t.Errorf("%s: %v\n%s", file, err, out)
			}
			reports = append(reports, strings.TrimPrefix(string(out), path))
		}
		if reports[0] != reports[1] {
			t.Errorf("%s: with CRLF and a byte-order mark, %q becomes %q", file, reports[0], reports[1])
		}
	}
}
