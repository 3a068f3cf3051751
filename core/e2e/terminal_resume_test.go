//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTerminalResumeTellsOfATearAndOfACopy(t *testing.T) {
	t.Parallel()
	state, path := t.TempDir(), filepath.Join(t.TempDir(), "game.jsonl")
	whole, err := os.ReadFile("testdata/recordings/v1-whole-game.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(string(whole)+"{\"n\":29,\"verb\":\"\xc3\x00\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	first := startWithState(t, state, "--resume", path)
	first.waitFor("an unfinished last line of 19 bytes was dropped")
	second := startWithState(t, state, "--resume", path)
	second.waitFor("goes on in a copy")
	for _, s := range []*terminal{first, second} {
		s.send("q")
		s.exitStatus()
	}

	copies, _ := filepath.Glob(filepath.Join(state, "minebus", "recordings", "*.jsonl"))
	if after, _ := os.ReadFile(path); len(copies) != 1 || !strings.HasPrefix(string(after), string(whole)+`{"n":29,"count"`) {
		t.Fatalf("the file was not continued, or the copies are %v", copies)
	}
	for _, file := range append(copies, path) {
		if out, err := exec.Command(binary(t), "replay", file, "--verify").CombinedOutput(); err != nil || strings.Contains(string(out), "warning") {
			t.Errorf("%s%v", out, err)
		}
	}
}
