package minesweeper

import (
	"errors"
	"fmt"

	"minebus/core"
)

// The top byte of each word that is delivered in $t9.
const (
	leftWord   = 0x80 << 24
	rightWord  = 0x88 << 24
	resetWord  = 0x40 << 24
	resizeWord = 0x20 << 24
)

// The verbs of the device's events.
const (
	leftVerb   = "left"
	rightVerb  = "right"
	resetVerb  = "reset"
	resizeVerb = "resize"
)

var errReading = errors.New("the program is waiting for console input: answer it first")

// LeftEvent is a left click.
func LeftEvent(row, col int) core.Event { return core.NewEvent(Name, leftVerb, row, col) }

// RightEvent is a right click.
func RightEvent(row, col int) core.Event { return core.NewEvent(Name, rightVerb, row, col) }

// ResetEvent is a press of the Reset button.
func ResetEvent() core.Event { return core.NewEvent(Name, resetVerb) }

// ResizeEvent is the choice of a new size.
func ResizeEvent(size Size) core.Event {
	return core.NewEvent(Name, resizeVerb, size.Rows, size.Cols, size.Mines)
}

// ClickOf returns the button and the cell of an event, or button 0 if it is no click.
func ClickOf(event core.Event) (button core.Button, row, col int) {
	if event.Device != Name || len(event.Args) != 2 {
		return 0, 0, 0
	}
	r, _ := event.Args[0].(int64)
	c, _ := event.Args[1].(int64)
	return map[string]core.Button{leftVerb: core.Left, rightVerb: core.Right}[event.Verb], int(max(r, 0)), int(max(c, 0))
}

func sizeOf(resize core.Event) Size {
	return Size{int(resize.Int(0)), int(resize.Int(1)), int(resize.Int(2))}
}

// Verbs implements core.Receiver.
func (d *Device) Verbs() []core.Verb {
	return []core.Verb{
		{Name: leftVerb, Params: core.Integers("row", "col")},
		{Name: rightVerb, Params: core.Integers("row", "col")},
		{Name: resetVerb},
		{Name: resizeVerb, Params: core.Integers("rows", "cols", "mines")},
	}
}

// Ready implements core.Receiver. A zero in $t9 is not enough, because it may
// just be a counter in mid-click.
func (d *Device) Ready() bool { return d.input.Value() == 0 && d.input.Polling() }

// WantsInput implements core.Waiter. Some other game may just keep a flag in $t9.
func (d *Device) WantsInput() bool { return d.Ready() && d.InUse() }

// Screen implements core.Screener.
func (d *Device) Screen(event core.Event) error {
	if d.machine.Blocked() && (event.Verb == leftVerb || event.Verb == rightVerb) {
		return errReading
	}
	size := d.size
	for _, earlier := range d.machine.Queued(Name) {
		if earlier.Verb == resizeVerb {
			size = sizeOf(earlier)
		}
	}
	return check(event, size)
}

func check(event core.Event, size Size) error {
	switch event.Verb {
	case resizeVerb:
		return sizeOf(event).Check()
	case leftVerb, rightVerb:
		return size.CheckCell(int(event.Int(0)), int(event.Int(1)))
	}
	return nil
}

// CheckCell says why a cell is not on the board.
func (s Size) CheckCell(row, col int) error {
	if s.Contains(row, col) {
		return nil
	}
	return fmt.Errorf("row %d, column %d is off the board: rows are 0 to %d and columns 0 to %d", row, col, s.Rows-1, s.Cols-1)
}

// Deliver implements core.Receiver.
func (d *Device) Deliver(event core.Event) error {
	if err := check(event, d.size); err != nil {
		return err
	}
	d.delivered++
	switch event.Verb {
	case leftVerb:
		d.timeClick(d.Cell(int(event.Int(0)), int(event.Int(1))) != Flag)
		d.input.Set(leftWord | cellBits(event))
	case rightVerb:
		d.timeClick(false)
		d.input.Set(rightWord | cellBits(event))
	case resetVerb:
		d.endGame()
		d.newGame(resetWord)
	case resizeVerb:
		d.endGame()
		before := d.size
		d.size = sizeOf(event)
		d.machine.Bus().PokeBytes(Base, make([]byte, max(before.Cells(), d.size.Cells())))
		d.newGame(resizeWord)
	}
	return nil
}

func cellBits(click core.Event) uint32 { return uint32(click.Int(0)<<8 | click.Int(1)) }

func (d *Device) timeClick(opens bool) {
	if d.State() != Playing {
		return
	}
	d.clicks++
	d.lastClick = d.machine.Clock()
	if opens && !d.started && !d.allOpen(d.Cells()) {
		d.started, d.firstClick = true, d.lastClick
	}
}

func (d *Device) endGame() {
	if d.started {
		summary, _ := d.Summary(false)
		summary.Past = true
		d.previous, d.started = &summary, false
		d.games++
	}
	d.clicks = 0
}

func (d *Device) newGame(word uint32) {
	d.input.Set(word | uint32(d.size.Mines<<16|d.size.Rows<<8|d.size.Cols))
}
