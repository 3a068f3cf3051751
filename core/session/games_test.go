package session_test

import (
	"slices"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/games"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/bitmap"
	"minebus/devices/console"
	"minebus/devices/keyboard"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

// A table is a person at a game whose times count.
type table struct {
	*session.Session
	timeline *replay.Timeline
	board    *minesweeper.Device
	store    *games.History
	now      time.Time
}

func sit(t *testing.T) *table {
	return sitAt(t, consoletest.Boot(t, debugged, "minesweeper", 1), games.HistoryIn(t.TempDir()))
}

func sitAt(t *testing.T, m *core.Machine, store *games.History) *table {
	p := &table{timeline: replay.Record(m, replay.Person, false), store: store, now: time.Unix(1, 0)}
	p.Session, p.board = session.New(p.timeline, session.Options{History: p.store}), consoletest.Device[*minesweeper.Device](t, m, "minesweeper")
	p.wait()
	return p
}

func (p *table) wait() {
	for range 3 {
		p.now = p.now.Add(time.Second)
		p.Advance(p.now)
	}
}

func (p *table) click(cell int) {
	p.Send(p.now, minesweeper.LeftEvent(cell/8, cell%8))
	p.wait()
}

func (p *table) win() {
	mines, _ := p.board.Mines()
	for cell, mine := range mines {
		if !mine {
			p.click(cell)
		}
	}
}

func (p *table) debug() { _ = p.Break(); p.wait(); p.CloseDebugger(); p.wait() }

func TestWhatVoidsATime(t *testing.T) {
	for name, c := range map[string]struct {
		play func(*table)
		want string
	}{
		"debugger first":    {func(p *table) { p.debug(); p.click(0) }, ""},
		"debugger later":    {func(p *table) { p.click(0); p.debug() }, "debugged"},
		"debugger, game 2":  {func(p *table) { p.click(0); p.reset(); p.debug(); p.click(0) }, ""},
		"click in debugger": {func(p *table) { _ = p.Break(); p.click(0); p.Go(false); p.wait(); p.CloseDebugger() }, "debugged"},
		"edit": {func(p *table) {
			_ = p.Break()
			_ = p.timeline.Apply(core.SetRegisterEvent("t0", 1))
			p.CloseDebugger()
			p.wait()
			p.click(0)
		}, "debugged"},
		"a flag undone first": {func(p *table) { p.Send(p.now, minesweeper.RightEvent(0, 0)); p.wait(); p.Undo(); p.click(0) }, ""},
		"first click undone":  {func(p *table) { p.click(0); p.Undo(); p.click(0) }, "undone"},
		"a reset undone":      {func(p *table) { p.click(0); p.reset(); p.Undo(); p.reset(); p.click(0) }, ""},
		"game 2 undone": {func(p *table) {
			p.click(0)
			p.reset()
			p.click(0)
			p.Undo()
			p.Undo()
			p.reset()
			p.click(0)
		}, "undone"},
		"loaded first":   {func(p *table) { p.SaveSlot(1); p.LoadSlot(1); p.wait(); p.click(0) }, ""},
		"loaded later":   {func(p *table) { p.SaveSlot(1); p.click(0); p.LoadSlot(1); p.wait(); p.click(0) }, "loaded"},
		"replayed first": {func(p *table) { p.NoteReplayed(); p.click(0) }, ""},
		"replayed later": {func(p *table) { p.click(0); p.NoteReplayed() }, "replayed"},
		"pause":          {func(p *table) { p.click(0); p.SetPaused(true); p.wait(); p.SetPaused(false) }, ""},
		"slow":           {func(p *table) { p.click(0); p.ChangeSpeed(-1); p.wait() }, "slowed"},
	} {
		p := sit(t)
		c.play(p)
		p.win()
		if kept := finishedGames(p.store); len(kept) != 1 || kept[0].Result != core.Won || kept[0].NotCounted != c.want {
			t.Errorf("%s: the games are %+v", name, kept)
		}
		marked := p.timeline.Games()
		if last := marked[len(marked)-1]; last.Result != core.Won || last.NotCounted != c.want {
			t.Errorf("%s: the game is marked as %+v", name, last)
		}
	}
}

func TestUndoPassesOverStrayClicksAndKeepsTheLoss(t *testing.T) {
	p := sit(t)
	p.click(0)
	if p.SetPaused(true); !p.Concealed() {
		t.Error("a pause shows the board")
	}
	p.SetPaused(false)
	before := slices.Clone(p.board.Cells())
	mines, _ := p.board.Mines()
	p.click(slices.Index(mines, true))
	p.click(62)
	p.click(63)
	if p.Undo(); !slices.Equal(p.board.Cells(), before) {
		t.Fatal("one undo has not taken back the losing click")
	}
	p.win()
	session.New(p.timeline, session.Options{History: p.store}).Advance(p.now) // resumed
	kept := finishedGames(p.store)
	if _, scored := p.store.BestTime(kept[0]); scored || len(kept) != 1 || kept[0].Result != core.Lost || kept[0].Entry != 2 {
		t.Errorf("the games are %+v, with a score: %v", kept, scored)
	}
}

func TestUndoInARealTimeGameTakesBackOneKey(t *testing.T) {
	catalogue := load.NewCatalogue(mips.Plugin, console.Plugin, keyboard.Plugin, bitmap.Plugin)
	p := &table{timeline: replay.Record(consoletest.Boot(t, catalogue, "snake", 1), replay.Person, true), now: time.Unix(1, 0)}
	p.Session = session.New(p.timeline, session.Options{})
	for _, key := range []string{"w", "a", "s"} {
		p.Send(p.now, core.NewEvent("keyboard", "press", key))
		for range 30 {
			p.now = p.now.Add(10 * time.Millisecond)
			p.Advance(p.now)
		}
	}
	for want := 2; want > 0; want-- {
		if p.Undo(); len(p.timeline.Moves()) != want {
			t.Fatalf("the moves are %v, not %d: %q", p.timeline.Moves(), want, p.TakeNotices())
		}
	}
}

func TestALoadedLayoutIsNotKept(t *testing.T) {
	p := sit(t)
	p.Send(p.now, core.NewEvent(minesweeper.Name, "load", "*.", ".."))
	p.wait()
	p.click(0)
	if kept := finishedGames(p.store); p.board.State() != minesweeper.Lost || len(kept) != 0 {
		t.Errorf("the game is %s, and the games kept are %+v", p.board.State(), kept)
	}
}

func finishedGames(history *games.History) (finished []games.Record) {
	_ = history.EachFinished(func(game games.Record) { finished = append(finished, game) })
	return finished
}
