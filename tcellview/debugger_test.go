package tcellview

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/minesweeper"
)

// until steps the view until a text is on the screen.
func (p *player) until(text string) {
	p.t.Helper()
	for range 5000 {
		if p.draw(); strings.Contains(p.text(), text) {
			return
		}
		p.session.Advance(p.now())
		time.Sleep(time.Millisecond)
	}
	p.sees(text)
}

func TestTheKeyLineTellsOfTheDebugger(t *testing.T) {
	p := playing(t, "")
	watch := p.record()
	p.sees("u undo", "d debug")
	p.enter("d")
	p.sees("x break", "Tab panel")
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
	p.inspect().Search(core.Never)
	p.send(minesweeper.ResetEvent())
	if p.inspect().Searching() || p.timeline.Position() != began {
		t.Errorf("the machine is at %v, and not at %v", p.timeline.Position(), began)
	}
}

func TestABreakpointStopsAReplayEachTimeThatItIsPlayed(t *testing.T) {
	p := running(t, faulty)
	watch := p.record()
	p.enter(" ")
	p = watch()
	p.enter("dB4\rd")
	for range 2 {
		p.until("Breakpoint at program.asm:4")
		p.burst("d", tcell.KeyHome)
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

func TestARestartDropsTheLineThatWasBeingTyped(t *testing.T) {
	const reads = "li $v0, 5\nsyscall"
	p := running(t, reads)
	p.session.Watch(mended{running(t, reads).timeline}, nil)
	p.enter("123")
	p.sees("123")
	p.enter(tcell.KeyF5)
	p.doesNotSee("123")
}

func TestSteppingBackWhileInputIsFedAgain(t *testing.T) {
	p := running(t, faulty)
	p.session.Watch(restarter{p}, nil)
	p.enter(" ")
	p.enter(" ")
	p.enter("dB4\r")
	p.burst(tcell.KeyF5)
	p.until("Breakpoint at")
	p.burst("C")
	p.until("This is power-on")
	p.burst("c")
	p.until("Breakpoint at")
	p.burst("c")
	p.until("a0 00000002")
	if moves := p.timeline.Moves(); len(moves) != 2 || len(p.timeline.Recording().Entries) != 2 || p.timeline.Divergence() != nil {
		t.Errorf("it was fed %v: %v", p.timeline.Recording().Entries, p.timeline.Divergence())
	}
}

func TestAScriptsMarksArePainted(t *testing.T) {
	p := playing(t, "")
	p.session.Direct(func(stage *session.Stage) {
		stage.Mark(core.Mark{Row: 2, Col: 3, Text: "47"})
		stage.BeforeMove(time.Hour)
	})
	p.until("47")
}

// mended is a Reloader with one program to give.
type mended struct{ timeline *replay.Timeline }

func (mended) Saved() <-chan struct{}              { return nil }
func (m mended) Reload() (*replay.Timeline, error) { return m.timeline, nil }

func TestAProgramThatDoesNotAssembleTakesNoKeysAndKeepsItsBreakpoints(t *testing.T) {
	p := playing(t, "")
	p.session.Watch(mended{boot(t, nil).timeline}, errors.New("a typo"))
	if err := p.session.BreakAt("main"); err != nil {
		t.Fatal(err)
	}
	p.burst("fds")
	p.until("a typo")
	if p.session.Debugging() != nil || p.timeline.Moves() != nil {
		t.Error("keys have acted on what is out of sight")
	}
	p.session.Reload(false)
	p.until("who wrote")
	p.enter("d")
	p.enter("f")
	p.doesNotSee("Restarted")
}

func TestTheBoardStaysPutWhenTheConsoleAppears(t *testing.T) {
	for _, size := range []point{{80, 24}, {100, 30}, {160, 50}} {
		p := running(t, faulty)
		p.resize(size.x, size.y)
		before := p.cell(0, 0)
		if p.enter(" "); p.cell(0, 0) != before || p.console.place == hidden {
			t.Errorf("at %v the board went from %v to %v:\n%s", size, before, p.cell(0, 0), p.text())
		}
	}
}
