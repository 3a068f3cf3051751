// Package referee makes any program a game. A referee is a Lua file that says
// what a player may see and do, and what the score is.
//
// It has a Lua state of its own, and only copies of plain data pass between it
// and a player.
package referee

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/games"
	"minebus/core/text"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/plain"
)

// A Referee is the table that a referee's file returns. All that it says of
// its own mistakes is a game.RulesError.
type Referee struct {
	host                    *host.Host
	name                    string
	moves                   map[string]*lua.LFunction
	result                  *lua.LFunction
	start, observe, actions *lua.LFunction // these may be nil
	limit, timeLimit        int64          // in moves and in seconds; 0 if it has none
}

// A refusal is a move that the referee does not allow, which is the player's mistake.
type refusal string

func (r refusal) Error() string { return string(r) }

// Load runs the host's script as a referee. The host may be one that only
// looks on: asking for the Result takes no more.
func Load(h *host.Host) (*Referee, error) {
	r := &Referee{host: h, name: h.Script().Name(), moves: map[string]*lua.LFunction{}}
	h.Lua.L.SetGlobal("refuse", h.Lua.L.NewFunction(func(l *lua.LState) int {
		h.Check(l, refusal(l.CheckString(1)))
		return 0
	}))
	h.LimitNextCall()
	returned, err := h.Evaluate()
	if err != nil {
		return nil, game.RulesError{Err: err}
	}
	if err := r.define(first(returned)); err != nil {
		return nil, game.RulesError{Err: fmt.Errorf("%s:%d: %w", r.name, h.Script().ReturnLine(), err)}
	}
	return r, nil
}

func first(values []lua.LValue) lua.LValue { return append(values, lua.LNil)[0] }

func (r *Referee) define(value lua.LValue) error {
	table, ok := value.(*lua.LTable)
	if !ok {
		return errors.New("a referee must end with: return { moves = {...}, observe = ..., result = ... }")
	}
	if err := host.AllowKeys(table, "moves", "observe", "result", "start", "actions", "limit", "time_limit"); err != nil {
		return err
	}
	for i, field := range []**lua.LFunction{&r.result, &r.observe, &r.start, &r.actions} {
		key := []string{"result", "observe", "start", "actions"}[i]
		value := table.RawGetString(key)
		*field, ok = value.(*lua.LFunction)
		if !ok && (value != lua.LNil || key == "result") {
			return fmt.Errorf("%s must be a function, not %s", key, plain.Describe(value))
		}
	}
	var err error
	if r.limit, err = readLimit(table, "limit", "moves"); err != nil {
		return err
	}
	if r.timeLimit, err = readLimit(table, "time_limit", "seconds"); err != nil {
		return err
	}
	return r.defineMoves(table.RawGetString("moves"))
}

// readLimit returns 0 for a limit that is left out.
func readLimit(table *lua.LTable, key, unit string) (int64, error) {
	value := table.RawGetString(key)
	number, _ := value.(lua.LNumber)
	limit := int64(number)
	if value != lua.LNil && (limit < 1 || lua.LNumber(limit) != number) {
		return 0, fmt.Errorf("%s must be a number of %s, 1 or more, not %s", key, unit, plain.Describe(value))
	}
	return limit, nil
}

func (r *Referee) defineMoves(value lua.LValue) error {
	moves, ok := value.(*lua.LTable)
	if value == lua.LNil {
		return nil
	}
	if !ok {
		return fmt.Errorf("moves must be a table of functions by name, not %s", plain.Describe(value))
	}
	for key, value := range lua51.Pairs(moves) {
		move, isFunction := value.(*lua.LFunction)
		switch name := key.String(); {
		case key.Type() != lua.LTString:
			return errors.New("each move needs a name, as in moves = { up = function() ... end }")
		case !isFunction:
			return fmt.Errorf("the move %s must be a function, not %s", name, plain.Describe(value))
		case slices.Contains(reserved, name):
			return fmt.Errorf("a move cannot be named %s, since every bot has game.%[1]s", name)
		}
		r.moves[key.String()] = move
	}
	return nil
}

// call runs one of the referee's functions. What the program does wrong meanwhile is not blamed on it.
func (r *Referee) call(function *lua.LFunction, args ...lua.LValue) (lua.LValue, error) {
	r.host.Lua.Renew()
	r.host.LimitNextCall()
	returned, err := r.host.Lua.Call(function, args...)
	if refused, ok := errors.AsType[refusal](err); ok {
		return nil, refused
	}
	if fault, ok := errors.AsType[host.Fault](err); ok {
		return nil, fault
	}
	if err != nil {
		return nil, game.RulesError{Err: err}
	}
	return first(returned), nil
}

// mistake blames a function for what it has returned.
func (r *Referee) mistake(function *lua.LFunction, format string, args ...any) error {
	return game.RulesError{Err: fmt.Errorf("%s: %s", lua51.Place(function, r.name), fmt.Sprintf(format, args...))}
}

// Result asks how the game stands.
func (r *Referee) Result() (games.Standing, error) {
	value, err := r.call(r.result)
	if err != nil {
		return games.Standing{}, err
	}
	standing, err := plain.Standing(value)
	if err != nil {
		return games.Standing{}, r.mistake(r.result, "%v", err)
	}
	return standing, nil
}

// observation returns a copy of what a player may see.
func (r *Referee) observation() (lua.LValue, error) {
	if r.observe == nil {
		return r.host.Lua.L.NewTable(), nil
	}
	value, err := r.call(r.observe)
	if err != nil {
		return nil, err
	}
	copied, err := plain.Copy(r.host.Lua.L, value)
	if err != nil {
		return nil, r.mistake(r.observe, "what observe returns %v", err)
	}
	return copied, nil
}

// findMove returns the move with a name.
func (r *Referee) findMove(name string) (*lua.LFunction, error) {
	if move := r.moves[name]; move != nil {
		return move, nil
	}
	names := slices.Sorted(maps.Keys(r.moves))
	return nil, fmt.Errorf("there is no move %q among %s%s", name, strings.Join(names, ", "), text.Hint(name, names))
}

// Functions returns the Lua that the referee keeps alive.
func (r *Referee) Functions() (functions []lua.LValue) {
	for _, function := range slices.AppendSeq([]*lua.LFunction{r.start, r.observe, r.result, r.actions}, maps.Values(r.moves)) {
		if function != nil {
			functions = append(functions, function)
		}
	}
	return functions
}
