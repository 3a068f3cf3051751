//go:build unix

package e2e

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTerminalPuzzlesArePagedPast(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	minebus := func(args ...string) *exec.Cmd {
		command := exec.Command(binary(t), args...)
		command.Env = []string{"XDG_STATE_HOME=" + home, "XDG_CONFIG_HOME=" + home}
		return command
	}
	s := startInTerminal(t, minebus("--with", "puzzles"))
	s.waitFor("Puzzle 1 of 12")
	s.send("]]]]][")
	s.waitFor("Puzzle 5 of 12")
	s.send("]")
	s.waitFor("Puzzle 6 of 12")
	s.send("f")
	s.waitFor("Clicks 2")
	s.send("q")
	s.exitStatus()
	if list, err := minebus("list", "games").Output(); err != nil || strings.Count(string(list), "unfinished") != 1 {
		t.Errorf("want only the puzzle that had a move, got %v:\n%s", err, list)
	}
}

func TestTerminalSnakeShowsItsControlsAndItsScore(t *testing.T) {
	t.Parallel()
	s := startTerminal(t, "play", "snake")
	s.waitFor("steer")
	s.send(" w")
	s.waitFor("Game over. Score:")
	s.send("\x03")
	s.exitStatus()
}
