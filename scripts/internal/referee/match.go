package referee

import (
	"cmp"
	"errors"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/replay"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
)

// DefaultLimit is how many moves a game may take, unless its referee or the command says.
const DefaultLimit = 10_000

// Rules are the game.Rules of a program with a referee.
type Rules struct {
	Script *host.Script
	// Limit, unless 0, is a number of moves that replaces the referee's own limits.
	Limit int64
}

// A match is one game under a referee.
type match struct {
	referee   *Referee
	player    host.Options
	bot       *host.Host // nil unless the player is a Lua bot
	limit     int64
	timeLimit int64 // in seconds of the virtual clock, or 0
	progress
}

// progress is what moves change, besides the machine and the referee's Lua.
type progress struct {
	result  game.Result
	moves   int64
	failure error // of the referee or the program, which ends the game
}

// Start loads the referee afresh, so that no game depends on another.
func (r Rules) Start(player host.Options) (game.Game, error) {
	h := host.New(host.Options{
		Timeline: player.Timeline, Bindings: player.Bindings, Script: r.Script, Limits: player.Limits, Print: player.Print,
		Stage: player.Stage, MoveGap: player.MoveGap, Audience: player.Audience,
		Role: "referee", // or a bot would know its random numbers
	})
	referee, err := Load(h)
	if err != nil {
		h.Close()
		return nil, err
	}
	m := &match{referee: referee, player: player, limit: cmp.Or(r.Limit, referee.limit, DefaultLimit)}
	if r.Limit == 0 {
		m.timeLimit = referee.timeLimit
	}
	if err := m.begin(); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

func (m *match) begin() error {
	// The referee's start goes first, since it may want to watch the program start.
	if m.referee.start != nil {
		if _, err := m.referee.call(m.referee.start); err != nil {
			return err
		}
	}
	if err := m.referee.host.Start(); err != nil {
		return err
	}
	return m.judge()
}

// judge brings the result up to date.
func (m *match) judge() error {
	standing, err := m.referee.Result()
	if err != nil {
		return m.fail(err)
	}
	m.result = game.Result{Over: standing.Over, Won: standing.Won, Score: standing.Score}
	timeline := m.player.Timeline
	elapsed := timeline.Machine().Duration(timeline.Machine().Clock())
	outOfTime := m.timeLimit > 0 && m.moves > 0 && elapsed.Seconds() >= float64(m.timeLimit)
	if !standing.Over && (m.moves >= m.limit || outOfTime) {
		standing.Over, m.result.Over, m.result.CutOff = true, true, m.moves
	}
	timeline.NoteRefereed(replay.Position{}, standing.Summary(elapsed))
	return nil
}

// fail ends the game, so that a bot cannot hide a failure with pcall.
func (m *match) fail(err error) error {
	m.failure, m.result.Over = cmp.Or(m.failure, err), true
	return m.failure
}

func (m *match) Result() game.Result { return m.result }
func (m *match) Finish() error       { return cmp.Or(m.failure, m.referee.host.Finish(nil)) }

func (m *match) Close() {
	m.referee.host.Close()
	if m.bot != nil {
		m.bot.Close()
	}
}

func (m *match) Observe() (any, error) {
	seen, err := m.observe()
	if err != nil {
		return nil, err
	}
	return toJSON(seen)
}

func (m *match) observe() (lua.LValue, error) {
	if m.failure != nil {
		return nil, m.failure
	}
	seen, err := m.referee.observation()
	if err != nil {
		return nil, m.fail(err)
	}
	return seen, nil
}

func (m *match) Move(name string, args []any) error {
	move, err := m.referee.findMove(name)
	if err != nil {
		return err
	}
	values := make([]lua.LValue, len(args))
	for i, arg := range args {
		values[i] = fromJSON(m.referee.host.Lua.L, arg)
	}
	return m.move(move, values)
}

// move makes a move. One that is refused counts too, or a game might never end.
func (m *match) move(move *lua.LFunction, args []lua.LValue) error {
	if m.result.Over {
		return m.failure
	}
	m.moves++
	_, err := m.referee.call(move, args...)
	if _, refused := errors.AsType[refusal](err); err != nil && !refused {
		return m.fail(err)
	}
	return cmp.Or(m.judge(), err)
}
