//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTerminalRaceMinesweeper(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	s := startWithState(t, state, cornerMines...)
	s.waitFor("4x4, 3 mines")
	s.send("jjj ")
	s.waitFor("3BV 1")
	s.send("kkkl ll j j ")
	s.waitFor("YOU WIN")
	s.send("q")
	s.exitStatus()

	s = startWithState(t, state, "race", "latest")
	s.waitFor("Ghost")
	s.waitFor("3BV 1 ") // the ghost's opening, and no more
	s.send(" ")
	s.waitFor("Ghost wins")
	s.send("R")
	s.waitUntil("a rematch", func() bool {
		return !strings.Contains(s.screen(), "Ghost wins") && strings.Contains(s.screen(), "Ghost")
	})
	s.send("l ll j j ")
	s.waitFor("YOU WIN")
	s.send("q")
	if status := s.exitStatus(); status != 0 {
		t.Errorf("status %d", status)
	}
	s.waitFor("s to the ghost's")
	s.waitFor("100%")
	if scores, _ := os.ReadFile(filepath.Join(state, "minebus", "scores.jsonl")); len(scores) > 0 {
		t.Errorf("a race set a best time: %s", scores)
	}
}

func TestTerminalRaceABot(t *testing.T) {
	t.Parallel()
	recording := filepath.Join(t.TempDir(), "bot.jsonl")
	bot := exec.Command(binary(t), "bot", "snake", "--program", "snake", "--seed", "3", "--record", recording)
	bot.Env = []string{"XDG_STATE_HOME=" + t.TempDir()}
	if output, err := bot.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	s := startTerminal(t, "race", recording)
	s.waitFor("Ghost")
	s.waitFor("level")
}

func TestRaceRefusals(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{
		"":                       "needs a recording, or best",
		"best":                   "no best game of minesweeper yet",
		"best snake":             "no best game of snake yet",
		"best --board expert":    "no best game of minesweeper on expert yet",
		"best --game 1":          "--game is for a recording",
		"a.jsonl b.jsonl":        "takes one recording",
		"a.jsonl --game 0":       "counted from 1",
		"a.jsonl --board expert": "--board is for race best",
	} {
		command := exec.Command(binary(t), strings.Fields("race "+args)...)
		command.Env = []string{"XDG_STATE_HOME=" + t.TempDir()}
		if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), want) {
			t.Errorf("race %s: %v, %q; want %q", args, err, output, want)
		}
	}
}
