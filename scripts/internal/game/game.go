// Package game is where games and players meet: any Player can play any Game.
package game

import (
	"cmp"
	"errors"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/host"
)

// A Result is how a game stands.
type Result struct {
	Over  bool    `json:",omitzero"`
	Won   bool    `json:",omitzero"`
	Score float64 `json:",omitzero"`
	// CutOff is the number of moves after which a limit ended the game, or else 0.
	CutOff int64 `json:",omitzero"`
}

// Rules start games of one kind: Minesweeper, or a program with a referee.
type Rules interface {
	// Start begins a game on a machine that has just been powered on. The
	// options are the player's; their Script is nil unless it is a Lua bot.
	Start(host.Options) (Game, error)
}

// A Game is one game, from its start until Close.
type Game interface {
	// Observe returns what a player may see, as data that can be written as JSON.
	Observe() (any, error)
	// Move makes a move, whose arguments are as JSON decodes them. Once the
	// game is over, moves are ignored.
	Move(name string, args []any) error
	Result() Result
	// Actions lists moves for a player that chooses by number. The list is the same throughout a game.
	Actions() ([]Action, error)
	// ActionMask sets, for each of the Actions, whether it is allowed now.
	ActionMask(mask []bool) error
	// Snapshot saves the machine and the rules between two moves.
	Snapshot() any
	// Restore goes back, or forward, to a Snapshot of this same Game, any number of times.
	Restore(snapshot any)
	// ForLua returns the host for a Lua bot, which cannot reach the machine, and
	// the argument of its function play. It is called at most once.
	ForLua() (*host.Host, lua.LValue)
	// Finish returns any failure of the game that the player has not passed on.
	Finish() error
	Close()
}

// A Player plays one game after another.
type Player interface {
	// Play returns when the player has no more moves to make. An error loses the game.
	Play(Game, host.Options) error
	Close()
}

// ErrOver stops a bot that moves on and on after its game has ended.
var ErrOver = errors.New("the game is over")

// A RulesError is a mistake in the rules, and no fault of the player.
type RulesError struct{ Err error }

func (e RulesError) Error() string { return "the referee has failed: " + e.Err.Error() }
func (e RulesError) Unwrap() error { return e.Err }

// Play has a player play one game. An error keeps the score so far, but forfeits a win.
func Play(rules Rules, player Player, options host.Options) (Result, error) {
	g, err := rules.Start(options)
	if err != nil {
		return Result{}, err
	}
	defer g.Close()
	err = player.Play(g, options)
	failure := g.Finish()
	if _, ofRules := errors.AsType[RulesError](failure); ofRules {
		err = nil // the player has only passed it on
	}
	result, err := g.Result(), cmp.Or(err, failure)
	if err != nil && result.Won {
		result.Won, result.Score = false, 0
	}
	return result, err
}
