package tcellview

import (
	"testing"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/devices/minesweeper"
)

func TestTheKeyLineTellsOfTheDebugger(t *testing.T) {
	p := playing(t, "")
	watch := p.record()
	p.sees("d debug")
	p.enter("d")
	p.sees("x break", "x break")
	watch().until("d debug")
}

func TestQuittingInThePastTakesNothingBack(t *testing.T) {
	p := playing(t, "")
	watch := p.record()
	p.enter("f")
	p.enter("lf")
	p.enter("dC")
	p.sees("This is power-on")
	if moves := watch().timeline.Moves(); len(moves) != 2 {
		t.Errorf("the recording ends after %v", moves)
	}
}

func TestAClickDuringASearchIsMadeWhereTheSearchBegan(t *testing.T) {
	p := playing(t, "")
	p.enter("f")
	p.enter("d")
	began := p.timeline.Position()
	p.burst("w")
	p.session.Debugging().Search(core.Never)
	p.send(minesweeper.ResetEvent())
	if p.session.Debugging().Searching() || p.timeline.Position() != began {
		t.Errorf("the machine is at %v, and not at %v", p.timeline.Position(), began)
	}
}

func TestUndoAfterAFault(t *testing.T) {
	p := running(t, faulty)
	watch := p.record()
	p.burst("   ")
	p.until("hint: this looks")
	p.enter("i")
	p.sees("Just after")
	p.enter("u")
	p.doesNotSee("Just after")
	p.burst("d ")
	p.until("hint: this looks")
	p = watch()
	p.burst(tcell.KeyEnd)
	p.until("hint: this looks")
}

func TestGoingOnFromThePastSkipsThePlayersPauses(t *testing.T) {
	p := running(t, "more: li $v0, 5\nsyscall\nmove $a0, $v0\nli $v0, 1\nsyscall\nj more")
	for _, line := range []string{"12\r", "345\r"} {
		p.timeline.Run(core.ToClock(p.timeline.Machine().Clock() + 3600*core.DefaultRate))
		p.enter(line)
	}
	p.enter(tcell.KeyF2, "C")
	p.doesNotSee("345")
	p.burst("c")
	p.until("345")
}

func TestAnyKeyStopsASearchAndSomeAlsoQuit(t *testing.T) {
	for key, quits := range map[any]bool{tcell.KeyEscape: false, "s": false, "q": true} {
		p := playing(t, "")
		p.enter("f")
		p.enter("d")
		began := p.timeline.Position()
		p.burst("w")
		p.draw()
		p.sees("Searching backwards, ", "%; Esc stops")
		p.enter(key)
		p.sees("who wrote")
		p.doesNotSee("Searching")
		if p.quit != quits || p.timeline.Position() != began {
			t.Errorf("after %v, quit is %v and the machine is at %v, from %v", key, p.quit, p.timeline.Position(), began)
		}
	}
}
