//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTerminalRemembersChoicesAndHeedsSettings(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	// play waits for texts and types keys by turns, and then quits.
	play := func(args string, steps ...string) {
		t.Helper()
		command := exec.Command(binary(t), strings.Fields(args)...)
		command.Env = []string{"XDG_STATE_HOME=" + home, "XDG_CONFIG_HOME=" + home}
		s := startInTerminal(t, command)
		for i, step := range steps {
			if i%2 == 0 {
				s.waitFor(step)
			} else {
				s.send(step)
			}
		}
		s.send("\x03")
		s.exitStatus()
	}
	const noGuess, opening, classic = "Logic alone", "opens a blank", "first click is safe"
	play("", "9x9", "ts", noGuess, "l3", "30x16, 99 mines")
	play("--seed 1", "8x8", "s", classic)
	play("-- *********0*"+strings.Repeat("0", 53), "8x8", " ", "BOOM!")
	play("", "30x16, 99 mines", "s", opening)
	play("--board beginner", "9x9", "s", opening)
	remembered, _ := os.ReadFile(filepath.Join(home, "minebus", "remembered.json"))
	if want := `{"board":"9x9/10","mode":"opening","theme":"light"}` + "\n"; string(remembered) != want {
		t.Errorf("remembered %s, want %s", remembered, want)
	}

	content := "board = 'intermediate'\n[keys]\nfalg = 'x'\nnew_game = 'n'\n"
	if err := os.WriteFile(filepath.Join(home, "minebus", "settings.toml"), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	play("", `settings.toml:3: "falg"`, "", "16x16, 40 mines", "n", opening)
	play("play minesweeper_game", "8x8", "\r", "n size", "n", "Board size")
}
