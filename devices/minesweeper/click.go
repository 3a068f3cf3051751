package minesweeper

import "minebus/core"

// click implements core.Grid.Click. The hardware has no middle button, so a
// chord is a left click that is delivered only on an open number.
func (d *Device) click(button core.Button, row, col int) core.Action {
	onNumber := func() bool { return IsNumber(d.Cell(row, col)) }
	event := LeftEvent(row, col)
	switch {
	case button == core.Right:
		event = RightEvent(row, col)
	case button == core.Left:
	case !d.Ready() || len(d.machine.Queued(Name)) > 0:
		event.OnlyIf = onNumber // an earlier click may yet open the cell
	case !onNumber():
		return core.Action{}
	}
	return core.Action{Event: event}
}
