package tcellview

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core/library"
	"minebus/core/session"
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
	p.until("f flag")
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

func TestKeysStepBetweenGames(t *testing.T) {
	p := playing(t, "")
	watch := p.record()
	for range 3 {
		p.enter(" ")
		p.session.Send(time.Now(), minesweeper.ResetEvent())
		p.settle()
	}
	p = watch()
	p.burst(" ")
	for _, step := range [][2]string{{"]", "game 2/3"}, {">", "game 3/3"}, {"]", "the last game"}, {"[", "game 2/3"}, {"<", "game 1/3"}, {"[", "game 1/3"}} {
		p.burst(step[0])
		p.until(step[1])
	}
}

// A doorway is a library that calls a function in place of the viewer.
type doorway struct {
	gameLibrary
	inside func()
}

func (d doorway) Watch(library.Game) error {
	d.inside()
	return nil
}

func TestTheRecordingThatIsBeingPlayedCannotBeTakenOver(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "own.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	playingNow := playing(t, "")
	playingNow.timeline.WriteAll(file)
	for path, want := range map[string]session.Driver{file.Name(): session.ByRecording, "other.jsonl": session.ByPerson} {
		p := playing(t, "").record()()
		p.host.aside = []*view{playingNow.view}
		p.host.library = doorway{inside: func() { p.burst(tcell.KeyEnter) }}
		if err := p.host.watch(library.Game{Recording: path}); err != nil || p.session.Driver() != want || p.host.watchOnly {
			t.Errorf("%s: the driver is %v, with the error %v", path, p.session.Driver(), err)
		}
	}
}
