package tcellview

import (
	"testing"

	"github.com/gdamore/tcell/v2"

	"minebus/core/settings"
	"minebus/devices/minesweeper"
)

func TestBoundKeysActAndAreShown(t *testing.T) {
	p := playing(t, puzzle)
	p.settings = &settings.Settings{Keys: settings.Keymap{"flag": {"d", "ctrl+f"}, "right": {"כ"}, "quit": {"x"}, "open": {"o"}, "undo": {}}}
	p.enter("f qdכ", tcell.KeyCtrlF)
	p.sees("⚑ 1", "d flag", "F2 debug", "x quit", "o open")
	p.doesNotSee("undo")
	if p.quit || p.board().State() != minesweeper.Playing {
		t.Error("a key that was replaced still acts")
	}
	p.enter("?")
	p.sees("d, Ctrl+F")
	p.doesNotSee("{")
}

func TestOtherLayoutsPlayByPosition(t *testing.T) {
	for _, keys := range []string{"jlfs", "одаы", "одаі", "ξλφσ"} {
		p := playing(t, puzzle)
		p.enter(keys)
		p.sees("Beginner")
		if p.board().Cell(1, 1) != minesweeper.Flag {
			t.Errorf("%s placed no flag", keys)
		}
	}
}

func TestResetUnderWayTakesASecondPress(t *testing.T) {
	p := playing(t, puzzle)
	open := func(want bool) {
		t.Helper()
		if got := minesweeper.IsOpen(p.board().Cell(0, 1)); got != want {
			t.Fatalf("the game is under way: %v, want %v\n%s", got, want, p.text())
		}
	}
	p.enter("fr")
	p.sees("⚑ 3")
	p.enter("l ")
	p.enter("r")
	p.sees("Press again to give up this game")
	p.enter("jkr")
	open(true)
	p.enter("r")
	open(false)

	p.enter(" ")
	p.mouse(p.sees("Reset"), left, 0)
	open(true)
	p.mouse(p.sees("Reset"), left, 0)
	open(false)

	p.enter(" h ")
	p.sees("You lose")
	p.enter("r")
	p.doesNotSee("You lose")
}
