package tcellview

import (
	"testing"

	"github.com/gdamore/tcell/v2"
)

func TestSlotKeysWorkWhileTheConsoleReads(t *testing.T) {
	p := running(t, "li $v0, 5\nsyscall\nadd $a0, $v0, $v0\nli $v0, 1\nsyscall\n")
	p.enter(tcell.KeyF9)
	p.sees("Slot 1 is empty")
	p.enter(tcell.KeyF4, "21", tcell.KeyEnter)
	p.sees("42")
	p.enter(tcell.KeyF12)
	p.sees("Slot 2 of 4 is empty")
	p.enter(tcell.KeyCtrlS, tcell.KeyF12, tcell.KeyF12, tcell.KeyCtrlN, tcell.KeyF9)
	p.doesNotSee("42")
	p.enter("33", tcell.KeyEnter)
	p.sees("66")
	p.enter(tcell.KeyF12, tcell.KeyCtrlO)
	p.sees("42")
}

func TestSlotFromPowerOnKeepsTheChosenBoard(t *testing.T) {
	p := boot(t, []string{"--board", "expert"})
	p.session.SaveSlot(1)
	p.settle()
	p.enter(" ", tcell.KeyF9)
	if game, _ := p.session.Machine().Summary(false); game.Board != "30x16/99" || game.Seconds != 0 {
		t.Errorf("the game is %+v", game)
	}
	p.sees("99")
}
