package tcellview

import (
	"errors"
	"testing"

	"github.com/gdamore/tcell/v2"

	"minebus/core/replay"
)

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
