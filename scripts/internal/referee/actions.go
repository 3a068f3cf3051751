package referee

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/game"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/plain"
)

// Actions are those that the referee lists, or else each of its moves without arguments, by name.
func (m *match) Actions() ([]game.Action, error) {
	actions, _, err := m.referee.listActions()
	return actions, err
}

func (m *match) ActionMask(mask []bool) error {
	_, allowed, err := m.referee.listActions()
	if err == nil && len(allowed) != len(mask) {
		err = m.referee.mistake(m.referee.actions, "actions returned %d actions at first and %d later; keep them all, with allowed = false on some", len(mask), len(allowed))
	}
	copy(mask, allowed)
	return err
}

func (r *Referee) listActions() (actions []game.Action, allowed []bool, err error) {
	if r.actions == nil {
		for _, name := range slices.Sorted(maps.Keys(r.moves)) {
			actions, allowed = append(actions, game.Action{Name: name}), append(allowed, true)
		}
		return actions, allowed, nil
	}
	value, err := r.call(r.actions)
	if err != nil {
		return nil, nil, err
	}
	if value, err = plain.Copy(r.host.Lua.L, value); err != nil {
		return nil, nil, r.mistake(r.actions, "what actions returns %v", err)
	}
	list, ok := value.(*lua.LTable)
	if !ok || list.Len() == 0 {
		return nil, nil, r.mistake(r.actions, `actions must return a list of one or more actions, as in { { "press", "left" }, { "wait" } }`)
	}
	for i := 1; i <= list.Len(); i++ {
		action, isAllowed, err := r.readAction(lua51.Get(list, lua.LNumber(i)))
		if err != nil {
			return nil, nil, r.mistake(r.actions, "action %d: %v", i, err)
		}
		actions, allowed = append(actions, action), append(allowed, isAllowed)
	}
	return actions, allowed, nil
}

// readAction reads a table such as { "press", "left", allowed = false }.
func (r *Referee) readAction(value lua.LValue) (action game.Action, allowed bool, err error) {
	table, ok := value.(*lua.LTable)
	if !ok {
		return action, false, fmt.Errorf(`it must be a table such as { "press", "left" }, not %s`, plain.Describe(value))
	}
	name, ok := lua51.Get(table, lua.LNumber(1)).(lua.LString)
	if !ok {
		return action, false, errors.New("it must begin with the name of a move")
	}
	action.Name = string(name)
	if _, err := r.findMove(action.Name); err != nil {
		return action, false, err
	}
	for i := 2; i <= table.Len(); i++ {
		arg, err := toJSON(lua51.Get(table, lua.LNumber(i)))
		if err != nil {
			return action, false, err
		}
		action.Args = append(action.Args, arg)
	}
	return action, table.RawGetString("allowed") != lua.LFalse, nil
}
