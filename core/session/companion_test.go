package session_test

import (
	"slices"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/session"
	"minebus/devices/minesweeper"
)

func TestWhatHelpCostsAGame(t *testing.T) {
	help := func(p *table) { p.Assisted("read memory"); p.wait() }
	queue := func(p *table, event core.Event) {
		if err := p.Queue(event); err != nil {
			t.Fatal(err)
		}
		p.wait()
	}
	send := func(p *table, event core.Event) { p.Send(p.now, event); p.wait() }
	for name, c := range map[string]struct {
		play func(*table)
		void bool
	}{
		"before the mines are laid": {func(p *table) { help(p); p.click(0) }, false},
		"in the game":               {func(p *table) { p.click(0); help(p); help(p) }, true},
		"after the game before":     {func(p *table) { p.click(0); p.win(); help(p); send(p, minesweeper.ResetEvent()); p.click(0) }, false},
		"before a daily board":      {func(p *table) { *p = *sitAtDaily(t, p.store, "8x8", 1); help(p) }, true},
		"a write first":             {func(p *table) { queue(p, core.WriteEvent(0x10040000, 4, 0)); p.click(0) }, true},
		"a write, then a new game":  {func(p *table) { queue(p, core.WriteEvent(0x10040000, 4, 0)); p.click(0); p.reset(); p.click(0) }, true},
		"the first click queued":    {func(p *table) { queue(p, minesweeper.LeftEvent(0, 0)) }, true},
		"a new game queued":         {func(p *table) { p.click(0); p.win(); queue(p, minesweeper.ResetEvent()); p.click(0) }, false},
	} {
		p := sit(t)
		c.play(p)
		p.win()
		said := p.TakeNews()
		if p.Verdict() == "" || strings.Contains(p.Verdict(), "not counted") != c.void || len(said) > 1 || (len(said) == 1) != c.void {
			t.Errorf("%s: the verdict is %q, after %q", name, p.Verdict(), said)
		}
	}
}

type listener struct{ heard []string }

func (*listener) Observe()                     {}
func (l *listener) Handled(event core.Event)   { l.heard = append(l.heard, event.Verb) }
func (l *listener) Finished(game core.Summary) { l.heard = append(l.heard, game.Result) }
func (l *listener) Jumped()                    { l.heard = append(l.heard, "jump") }

func TestAListenerHearsEachThingOnce(t *testing.T) {
	p, l := sit(t), &listener{}
	p.click(0)
	p.Attach(l)
	mines, _ := p.board.Mines()
	p.click(slices.Index(mines, true))
	p.Undo()
	p.click(slices.Index(mines, true))
	p.Detach(l)
	p.Undo()
	if want := []string{"left", "lost", "jump", "left", "lost"}; !slices.Equal(l.heard, want) {
		t.Errorf("it has heard %q, not %q", l.heard, want)
	}
}

type worker struct{ left int }

func (*worker) Observe()     {}
func (w *worker) Work() bool { w.left = max(w.left-1, 0); return w.left > 0 }

func TestOnlyABusyCompanionAddsWakeUps(t *testing.T) {
	s, now := waitingGame(t)
	w := &worker{left: 1 << 30}
	for _, c := range []session.Companion{w, &listener{}} {
		s.Attach(c)
	}
	if wait, waits := s.Advance(now); !waits || wait != 0 {
		t.Error("work is left waiting")
	}
	w.left = 0
	if _, waits := s.Advance(now); waits || len(s.Woken()) > 0 {
		t.Error("the front end cannot sleep")
	}
}
