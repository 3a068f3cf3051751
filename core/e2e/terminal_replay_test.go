//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// startWithState starts the console with a state folder that outlives it.
func startWithState(t *testing.T, state string, args ...string) *terminal {
	t.Helper()
	command := exec.Command(binary(t), args...)
	command.Env = []string{"XDG_STATE_HOME=" + state}
	return startInTerminal(t, command)
}

func TestTerminalKillResumeUndoAndWatch(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	s := startWithState(t, state, cornerMines...)
	s.waitFor("4x4, 3 mines")
	s.send("jjj ")
	s.waitFor("Open Cells: 9")
	s.must(s.command.Process.Kill())
	<-s.exited

	files, _ := filepath.Glob(filepath.Join(state, "minebus", "recordings", "*"))
	if len(files) != 1 {
		t.Fatalf("recordings: %v", files)
	}
	before, err := os.ReadFile(files[0])
	s.must(err)
	s.must(os.WriteFile(files[0], []byte(string(before)+`{"n":3,"cou`), 0o600))

	s = startWithState(t, state, "--resume", "latest")
	s.waitFor("Open Cells: 9")
	s.send(" ")
	s.waitFor("BOOM!")
	s.send("u")
	s.waitFor("4x4, 3 mines")
	s.send("l ll j j ")
	s.waitFor("YOU WIN")
	s.waitFor("3BV 5")
	s.waitFor("not counted")
	s.send("q")
	s.exitStatus()
	if after, _ := os.ReadFile(files[0]); !strings.HasPrefix(string(after), string(before)) {
		t.Error("resuming has changed what was recorded")
	}

	s = startWithState(t, state, "replay")
	s.waitFor("take over")
	s.send("\x1b[F")
	s.waitFor("YOU WIN")
	s.send(strings.Repeat("\x1b[D", 5))
	s.waitFor("BOOM!")
	s.send("\x1b[D\r")
	s.waitFor("r reset")
	s.send("q")
	s.exitStatus()
	if files, _ = filepath.Glob(filepath.Join(state, "minebus", "recordings", "*")); len(files) != 2 {
		t.Fatalf("recordings after a take-over: %v", files)
	}
	for _, file := range files {
		if out, err := exec.Command(binary(t), "replay", file, "--verify").CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	}
}

func TestTerminalKeepsBestTimes(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	for _, want := range []string{"a new best time!", "best 0.00 s"} {
		s := startWithState(t, state, "--board", "2x2/3", "--no-record")
		s.waitFor("2x2, 3 mines")
		s.send(" ")
		s.waitFor(want)
		s.send("q")
		s.exitStatus()
	}
	if _, err := os.Stat(filepath.Join(state, "minebus", "recordings")); err == nil {
		t.Error("--no-record has recorded")
	}
}
