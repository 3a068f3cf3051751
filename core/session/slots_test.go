package session_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/minesweeper"
)

// record writes the game, and returns a function that verifies what there is of
// it, as after a crash, and resumes from that.
func (p *table) record(t *testing.T) (resume func()) {
	file := &strings.Builder{}
	p.timeline.WriteAll(file)
	return func() {
		t.Helper()
		recording, err := replay.Parse(file.String())
		if err != nil {
			t.Fatal(err)
		}
		m := consoletest.Start(t, debugged, recording.Config)
		p.timeline, p.board = replay.Play(m, recording), consoletest.Device[*minesweeper.Device](t, m, "minesweeper")
		if divergence := p.timeline.Verify(); divergence != nil {
			t.Fatal(divergence)
		}
		p.timeline.GoLive()
		p.timeline.WriteRest(file)
		p.Session = session.New(p.timeline, session.Options{History: p.store})
		p.wait()
	}
}

func (p *table) lose() {
	mines, _ := p.board.Mines()
	p.click(slices.Index(mines, true))
}

func (p *table) reset() { p.Send(p.now, minesweeper.ResetEvent()); p.wait() }

func TestSlotsLoadFromAnyBranchAndAfterACrash(t *testing.T) {
	p := sit(t)
	resume, saved := p.record(t), map[int]core.Digest{}
	save := func(slot int) { p.SaveSlot(slot); saved[slot] = p.Machine().Digest() }
	loadAll := func() {
		t.Helper()
		for _, slot := range []int{1, 3, 2, 4, 4, 1} {
			p.LoadSlot(slot)
			if parts := p.Machine().Digest().Differences(saved[slot]); parts != nil {
				t.Fatalf("slot %d differs in %v", slot, parts)
			}
			p.wait()
		}
	}
	save(2)
	p.click(0)
	save(1)
	p.lose()
	save(2)
	p.Undo()
	p.reset()
	p.click(63)
	before := p.timeline.Position()
	p.lose()
	save(3)
	p.timeline.Seek(before, core.Never) // as the debugger does
	save(4)
	if !p.timeline.InPast() {
		t.Error("a save in the past has dropped what lay ahead")
	}
	loadAll()
	save(1)
	resume()
	loadAll()
	resume()
}

// A disk takes one byte of each write while it is full.
type disk struct {
	strings.Builder
	full bool
}

func (d *disk) Write(content []byte) (int, error) {
	if d.full {
		d.WriteByte(content[0])
		return 1, errors.New("no space left")
	}
	return d.Builder.Write(content)
}

func TestASlotIsSavedOnlyOnceItIsWritten(t *testing.T) {
	p, file := sit(t), &disk{}
	expect := func(want string) {
		t.Helper()
		if notices := p.TakeNotices(); !slices.Equal(notices, []string{want}) {
			t.Errorf("the notices are %q, want %q", notices, want)
		}
	}
	p.SaveSlot(1)
	expect("Slot 1 is kept until you quit, as the game is not recorded")
	p.timeline.WriteAll(file)
	file.full = true
	p.click(0)
	expect("The game goes on, but its recording cannot be written: no space left")
	p.SaveSlot(2)
	expect("Slot 2 is in memory only: no space left")
	if _, err := replay.Parse(file.String()); err != nil {
		t.Errorf("while the disk is full: %v", err)
	}

	file.full = false
	p.Advance(time.Now())
	expect("The recording has caught up")
	recording, err := replay.Parse(file.String())
	if err != nil {
		t.Fatal(err)
	}
	if _, found := recording.Slot(2); !found || len(recording.Entries) != len(p.timeline.Recording().Entries) {
		t.Errorf("the file lacks entries:\n%s", file.String())
	}
	if divergence := replay.Play(consoletest.Start(t, debugged, recording.Config), recording).Verify(); divergence != nil {
		t.Error(divergence)
	}
}

func TestSavingAndAnEmptySlotCostNothing(t *testing.T) {
	p := sit(t)
	p.record(t)
	p.click(0)
	p.SaveSlot(1)
	p.LoadSlot(2)
	if notices := p.TakeNotices(); !slices.Equal(notices, []string{"Saved in slot 1", "Slot 2 is empty"}) {
		t.Errorf("the notices are %q", notices)
	}
	p.win()
	if kept := finishedGames(p.store); len(kept) != 1 || kept[0].NotCounted != "" {
		t.Errorf("the games are %+v", kept)
	}
}

func TestLoadingLaundersNothing(t *testing.T) {
	for _, resumed := range []bool{false, true} {
		p := sit(t)
		resume := p.record(t)
		p.click(0)
		p.SaveSlot(1)
		p.lose()
		p.reset()
		p.click(0)
		p.lose()
		p.LoadSlot(1)
		if resumed {
			resume()
		}
		for range 3 { // two kept that have been seen, and a new one
			p.click(0)
			p.win()
			p.reset()
		}
		kept := finishedGames(p.store)
		if len(kept) != 3 || kept[0].Result != core.Lost || kept[1].Result != core.Lost || kept[2].NotCounted != "" {
			t.Errorf("resumed %v: the games are %+v", resumed, kept)
		}
		p.LoadSlot(1)
		if p.win(); !strings.Contains(p.Verdict(), "loaded, so not counted") {
			t.Errorf("the verdict is %q", p.Verdict())
		}
	}
}

func TestResumingRemembersTheGamesThatALoadLeft(t *testing.T) {
	p := sit(t)
	resume := p.record(t)
	p.click(0)
	p.SaveSlot(1)
	p.reset()
	p.click(0)
	p.LoadSlot(1)
	resume()
	p.reset()
	p.click(0)
	if p.win(); !strings.Contains(p.Verdict(), "not counted") {
		t.Errorf("the verdict on a board that had been seen is %q", p.Verdict())
	}
}
