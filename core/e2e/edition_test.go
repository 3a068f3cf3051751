//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"minebus/core/replay"
)

// The device of this recording keeps answers that have since been corrected.
func TestOldRecordingKeepsItsLuaAndANewRunIsRight(t *testing.T) {
	stored, err := os.ReadFile("testdata/recordings/v1-lua-answers.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	old, err := replay.Parse(string(stored))
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for name, text := range map[string]string{
		"old.jsonl": string(stored),
		"sums.lua":  old.Devices[len(old.Devices)-1].Source,
		"read.asm":  old.Program.Sources[0].Text,
		"look.lua":  `device("sums"):look() print(device("sums"):state().seen)`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	minebus := func(args ...string) string {
		command := exec.Command(binary(t), args...)
		command.Dir = folder
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", args, err, out)
		}
		return string(out)
	}

	resumed := startWithState(t, t.TempDir(), "--resume", filepath.Join(folder, "old.jsonl"))
	resumed.waitFor("50 -8 0 1 nil")
	resumed.send("\x03")
	resumed.exitStatus()
	minebus("replay", "old.jsonl", "--verify")

	if out := minebus("script", "look.lua", "read.asm", "--device", "sums.lua", "--record", "new.jsonl"); !strings.Contains(out, "51 -10 -0 0 16") {
		t.Errorf("a new run gives %q", out)
	}
	minebus("replay", "new.jsonl", "--verify")
	if made, _ := os.ReadFile(filepath.Join(folder, "new.jsonl")); !strings.Contains(string(made), `"version":4`) {
		t.Error("older builds would misplay the new recording")
	}
}
