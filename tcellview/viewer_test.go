package tcellview

import (
	"testing"

	"github.com/gdamore/tcell/v2"

	"minebus/devices/minesweeper"
)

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

func TestADivergenceIsReadableAndCannotBeTakenOver(t *testing.T) {
	p := playing(t, "")
	watch := p.record()
	p.enter("f")
	p.enter("lf")
	p = watch()
	p.timeline.Recording().Entries[1].Event = minesweeper.RightEvent(5, 5)
	p.until("what was recorded")
	p.burst(tcell.KeyEnd, tcell.KeyEnter)
	p.until("go back to before event 2")
	p.burst(tcell.KeyLeft, tcell.KeyEnter)
	p.until("u undo")
	p.record()().verifies(nil)
}

func TestEscapeStopsASeek(t *testing.T) {
	p := playing(t, "")
	watch := p.record()
	p.enter("f")
	p = watch()
	p.burst(tcell.KeyEnd)
	p.draw()
	p.sees("Seeking, 0%; Esc stops")
	p.enter(tcell.KeyEscape)
	p.sees("event 0/1", "Space play")
	p.doesNotSee("Seeking")
}
