//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTerminalABotIsSteppedAndThePlayerTakesOver(t *testing.T) {
	t.Parallel()
	const source = `function play(board)
	  board:mark(0, 1, "ab")
	  print("thinking")
	  for _ = 1, tonumber(arg[1]) do board:right(7, 7) end
	end`
	bot := filepath.Join(t.TempDir(), "bot.lua")
	if err := os.WriteFile(bot, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	s := startTerminal(t, "bot", bot, "--show", "--seed", "1", "--", "2001")
	for _, text := range []string{"ab", "thinking", ". step"} {
		s.waitFor(text)
	}
	s.send("f")
	s.waitFor("A script is playing")
	s.send(".")
	s.waitFor("PAUSED")
	s.send("p++++++++")
	s.waitFor("The bot lost the game with") // the line is wrapped beside the board
	s.waitFor("seed 1.")
	s.waitFor("r reset")
	s.send("hf")
	s.waitFor("⚑ 8")
	s.send("q")
	if status := s.exitStatus(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}
