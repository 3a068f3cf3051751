package minesweeper

import "minebus/core"

// The names by which keys are bound.
const (
	openAction   = "open"
	flagAction   = "flag"
	chordAction  = "chord"
	resetAction  = "reset"
	retryAction  = "retry"
	chooseAction = "new_game"
)

func (d *Device) keys() []core.Key {
	keys := []core.Key{
		{Name: "space", Command: openAction, Label: "open", Button: core.Left},
		{Name: "enter", Command: openAction, Button: core.Left},
		{Name: "f", Command: flagAction, Label: "flag", Button: core.Right},
		{Name: "c", Command: chordAction, Button: core.Middle},
		{Name: "r", Command: resetAction, Label: "reset", Action: d.restart(ResetEvent())},
	}
	choose := core.Key{Name: "s", Command: chooseAction, Label: "size", Action: d.gameMenu()}
	if _, hasDealer := d.Deal(); !hasDealer {
		return append(keys, choose)
	}
	choose.Label = "game"
	retry := core.Key{Name: "R", Command: retryAction, Action: d.restart(RetryEvent())}
	if d.State() != Playing { // the key line has little room
		retry.Label = "retry"
	}
	return append(keys, retry, choose)
}

// restart guards an event that would end a game under way, since its key is easily hit by a slip.
func (d *Device) restart(event core.Event) core.Action {
	if d.started && d.State() == Playing {
		return core.Action{Event: event, Confirm: "give up this game"}
	}
	return core.Action{Event: event}
}
