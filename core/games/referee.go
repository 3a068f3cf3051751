package games

import (
	"fmt"
	"time"

	"minebus/core"
	"minebus/core/replay"
)

// A Standing is what a referee says of a game.
type Standing struct {
	Over, Won bool
	Score     float64
}

// Summary describes a game that stands so after some time.
func (s Standing) Summary(elapsed time.Duration) core.Summary {
	game := core.Summary{Mode: ScoreMode, Result: core.Playing, Score: &s.Score, Seconds: elapsed.Round(time.Millisecond).Seconds()}
	switch {
	case s.Over && s.Won:
		game.Result = core.Won
	case s.Over:
		game.Result = core.Lost
	}
	return game
}

// A referee is the source of the games that a Lua referee scores. A game begins
// with its first point, and the next is on show when it is no longer over.
type referee struct {
	keeper  *Keeper
	ask     func() (Standing, error) // nil once it has failed
	askedAt uint64                   // the clock then
	game    core.Summary
	start   replay.Position
	over    bool
}

// UseReferee takes the games from a referee from now on. It is asked between
// frames, until it fails. Call leave when the person quits.
func (k *Keeper) UseReferee(ask func() (Standing, error)) (leave func()) {
	r := &referee{keeper: k, ask: ask, start: k.timeline.Position(), game: Standing{}.Summary(0)}
	k.source, k.lastDisqualified = r, 0 // a referee counts games from here
	return func() {
		k.Observe()
		if r.ask != nil && r.game.Result == core.Playing && r.begun() {
			r.take(Standing{Over: true, Score: *r.game.Score})
			k.keepNow()
		}
	}
}

func (r *referee) hasGames() bool               { return r.ask != nil }
func (r *referee) rewound()                     { r.over = false } // so that leaving an ending begins no new game
func (r *referee) latest() (core.Summary, bool) { return r.game, r.ask != nil }
func (*referee) next() (core.Summary, bool)     { return core.Summary{}, false }
func (r *referee) begun() bool                  { return r.game.Result != core.Playing || *r.game.Score != 0 }
func (*referee) dealt() bool                    { return true }
func (r *referee) name(int) string              { return fmt.Sprintf("1-%x", r.start.Clock) }

func (r *referee) update() {
	if !r.due() {
		return
	}
	r.askedAt = r.keeper.timeline.Machine().Clock()
	now, err := r.ask()
	if err != nil {
		r.ask = nil
		r.keeper.warn("No score is kept: " + err.Error())
		return
	}
	r.take(now)
}

// due reports whether to ask. In mid-frame the answer may be wrong, but some programs never rest.
func (r *referee) due() bool {
	const patience = time.Second / 4
	m := r.keeper.timeline.Machine()
	halted := m.Halted() != nil
	if r.ask == nil || m.Count() == 0 || m.Clock() == r.askedAt && !halted {
		return false
	}
	overdue := m.Clock() < r.askedAt || m.Clock()-r.askedAt > m.Ticks(patience)
	return halted || overdue || r.keeper.conditions().Resting
}

// take notes the referee's answer. A game's first ending stands for as long as it is over.
func (r *referee) take(now Standing) {
	k, index := r.keeper, r.game.Game
	m := k.timeline.Machine()
	if r.over && now.Over {
		return
	}
	if r.over {
		index, r.start = index+1, k.timeline.Position()
	}
	r.game, r.over = now.Summary(m.Duration(m.Clock()-min(r.start.Clock, m.Clock()))), now.Over
	r.game.Game = index
	if r.begun() && k.moved && !k.keptBefore(r.game) {
		k.timeline.NoteRefereed(r.start, r.game)
	}
}

// Refereed returns the game on show, if a referee scores it and it has begun.
func (k *Keeper) Refereed() (game core.Summary, ok bool) {
	r, ok := k.source.(*referee)
	if !ok || !r.hasGames() || !r.begun() {
		return core.Summary{}, false
	}
	return r.game, true
}
