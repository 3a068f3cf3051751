package session

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"minebus/core"
	"minebus/core/internal/history"
)

// A Standing is how a game stands, by the word of its referee.
type Standing struct {
	Over, Won bool
	Score     float64
}

// A scorer is the companion that keeps the high scores of a program with a referee.
// A new game begins when the referee stops saying that one is over.
type scorer struct {
	session *Session
	machine *core.Machine
	ask     func() (Standing, error) // nil once it has failed
	askedAt uint64                   // the clock then
	voids   int                      // how many of the judge's have been weighed
	best    *float64                 // of the games before this one
	game    scoredGame
}

type scoredGame struct {
	Standing
	began uint64 // by the clock
	void  string // why it does not count
	kept  bool
	// record is set once it has been kept as the best.
	record bool
}

// KeepScore notes the score of each game that the person plays from now on. The
// function is asked between frames, until it fails. Call leave when they quit.
func (s *Session) KeepScore(ask func() (Standing, error)) (leave func()) {
	if s.history() == nil {
		return func() {}
	}
	k := &scorer{session: s, machine: s.machine, ask: ask}
	k.next()
	s.Attach(k)
	return func() {
		if k.Observe(); k.game.Score != 0 {
			k.keep()
		}
	}
}

// Observe follows the game, and keeps it as it ends.
func (k *scorer) Observe() {
	s := k.session
	if !k.due() {
		return
	}
	k.askedAt = s.machine.Clock()
	now, err := k.ask()
	if err != nil {
		k.ask, k.game.kept = nil, true
		s.Notify("No score is kept: " + err.Error())
		return
	}
	voided := k.voids != s.judge.voids // so an undo out of a game's end begins no new one
	if k.game.Over && !now.Over && (!voided || now.Score == 0) {
		k.next()
	}
	k.game.Standing, k.voids = now, s.judge.voids
	switch {
	case voided:
		k.spoil(s.judge.reason)
	case s.debugging:
		k.spoil("debugged")
	case s.slowed() && now.Score != 0:
		k.spoil("slowed")
	}
	if now.Over {
		k.keep()
	}
}

// due reports whether to ask. In mid-frame the answer may be wrong, but some programs never rest.
func (k *scorer) due() bool {
	const patience = time.Second / 4
	s, m := k.session, k.machine
	if k.ask == nil || s.machine != m || m.Count() == 0 || m.Clock() == k.askedAt && m.Halted() == nil {
		return false
	}
	return s.Resting() || m.Halted() != nil || m.Clock() < k.askedAt || m.Clock()-k.askedAt > m.Ticks(patience)
}

func (k *scorer) next() {
	k.best = k.session.history().HighScore(k.machine.Program().Name, k.machine.Config().Cartridge)
	k.game = scoredGame{began: k.machine.Clock()}
}

// spoil keeps the game from counting, unless it has been kept and is still over.
func (k *scorer) spoil(reason string) {
	if !k.game.kept || !k.game.Over {
		k.game.void, k.game.record = cmp.Or(k.game.void, reason), false
	}
}

// whyNot is Session.whyNot with the scorer's own count of games.
func (k *scorer) whyNot() string {
	return cmp.Or(k.session.whyNot(core.Summary{Game: math.MaxInt}), k.game.void)
}

func (k *scorer) beatsBest() bool {
	return k.best == nil && k.game.Score > 0 || k.best != nil && k.game.Score > *k.best
}

func (k *scorer) keep() {
	s, m, game := k.session, k.machine, &k.game
	if game.kept {
		return
	}
	game.kept = true
	// A game that is resumed was kept when it was left.
	if !s.judge.moved || game.void == resumed {
		return
	}
	summary := core.Summary{Mode: history.ScoreMode, Result: core.Lost, Seconds: m.Duration(m.Clock() - min(game.began, m.Clock())).Round(time.Millisecond).Seconds()}
	if game.Won {
		summary.Result = core.Won
	}
	line := history.Game{
		Program: m.Program().Name, Cartridge: m.Config().Cartridge,
		Summary: summary, Score: new(game.Score), ID: fmt.Sprintf("%s-%x", s.gameID(0), game.began),
		NotCounted: k.whyNot(), Recording: s.timeline.Path(), Entry: s.timeline.Position().Entry,
	}
	game.void, game.record = line.NotCounted, line.NotCounted == "" && k.beatsBest()
	if err := s.history().Keep(line); err != nil {
		s.Notify("The score could not be saved: " + err.Error())
	}
}

// HighScore says how the game on show compares with the best, or is "".
func (s *Session) HighScore() string {
	for k := range Companions[*scorer](s) {
		return k.describe()
	}
	return ""
}

func (k *scorer) describe() string {
	best := ""
	if k.best != nil {
		best = "best " + history.Points(*k.best)
	}
	switch game := k.game; {
	case k.ask == nil || !k.beatsBest():
		return best
	case game.record:
		return "a new high score!"
	case game.void != "":
		return "not counted: " + game.void
	case k.best != nil && !game.kept && k.whyNot() == "":
		return "a new high score!"
	}
	return best
}
