//go:build unix

package e2e

import "testing"

func TestTerminalPuzzlesSurviveABurstOfKeys(t *testing.T) {
	s := startTerminal(t, "--with", "puzzles")
	s.waitFor("Puzzle 1 of 12")
	s.send("]]]]][")
	s.waitFor("Puzzle 5 of 12")
	s.send("]")
	s.waitFor("Puzzle 6 of 12")
	s.send("q")
	s.exitStatus()
}

func TestTerminalSnakeShowsItsControlsAndItsScore(t *testing.T) {
	s := startTerminal(t, "play", "snake")
	s.waitFor("steer")
	s.send(" w")
	s.waitFor("Game over. Score:")
	s.send("\x03")
	s.exitStatus()
}
