package minesweeper

import (
	"slices"

	"minebus/core"
)

// Begun reports whether the game on show has had its first click, or has appeared with a cell open.
func (d *Device) Begun() bool { return d.started }

// Dealt reports whether the mines may have been laid, so that a debugger could
// show them. It tries out of sight whether a first click can hit one.
func (d *Device) Dealt() bool {
	const patience = 20_000_000
	if d.started || d.layout != "" || d.machine.Waiting() == nil && d.machine.Count() > 0 {
		return true
	}
	if deal, hasDealer := d.Deal(); hasDealer {
		return deal.Daily != "" || deal.Retried
	}
	if !d.comesIntoUse() {
		return true
	}
	mines, known := d.Mines()
	mine := slices.Index(mines, true)
	if !known || mine < 0 {
		return true
	}
	safe := false
	d.machine.Aside(func() {
		row, col := mine/d.size.Cols, mine%d.size.Cols
		if d.Cell(row, col) == Flag {
			_ = d.machine.Send(RightEvent(row, col)) // it is refused only if the click is too
		}
		if err := d.machine.Send(LeftEvent(row, col)); err == nil {
			d.machine.Run(core.UntilInput(patience))
			safe = IsOpen(d.Cell(row, col))
		}
	})
	return !safe
}

// comesIntoUse reports whether the program uses the display, or is about to. One
// that waits for the first click to lay its mines has little to do before that.
func (d *Device) comesIntoUse() (inUse bool) {
	const patience = 1_000_000
	d.machine.Aside(func() {
		d.machine.Run(core.UntilInput(patience))
		inUse = d.InUse()
	})
	return inUse
}
