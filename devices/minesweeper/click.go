package minesweeper

import "minebus/core"

// chordRequest stands for a left click that is delivered only on an open number,
// since the hardware has no middle button.
const chordRequest = "chord"

// click implements core.Grid.Click.
func (d *Device) click(button core.Button, row, col int) core.Action {
	switch {
	case button == core.Right:
		return core.Action{Event: RightEvent(row, col)}
	case button == core.Left, d.caughtUp() && IsNumber(d.Cell(row, col)):
		return core.Action{Event: LeftEvent(row, col)}
	case d.caughtUp():
		return core.Action{}
	}
	return core.Action{Event: core.NewEvent(Name, chordRequest, row, col)} // an earlier click may yet open the cell
}

func (d *Device) caughtUp() bool { return d.Ready() && !d.machine.HasQueued(Name) }

// Resolve implements core.Resolver.
func (d *Device) Resolve(request core.Event) (core.Event, bool) {
	if request.Verb != chordRequest {
		return request, true
	}
	click := core.Event{Device: Name, Verb: leftVerb, Args: request.Args}
	button, row, col := ClickOf(click)
	return click, button != 0 && d.size.Contains(row, col) && IsNumber(d.Cell(row, col))
}
