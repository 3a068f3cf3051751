package minesweeper

import (
	"cmp"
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
	loadVerb   = "load"
	// These need a dealer.
	newGameVerb = "new_game"
	dailyVerb   = "daily"
	retryVerb   = "retry"
	codeVerb    = "code"
)

var (
	errReading    = errors.New("the program is waiting for console input: answer it first")
	errNoDealer   = errors.New("the machine has no dealer: attach one with --mode")
	errNeverAsked = errors.New("this program does not use the dealer, so it has no modes: leave out --mode and --daily")
)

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
		{Name: newGameVerb, Params: append(core.Integers("rows", "cols", "mines"), core.Param{Name: "mode", Kind: core.Text})},
		{Name: dailyVerb, Params: append(core.Integers("rows", "cols", "mines"), core.Param{Name: "date", Kind: core.Text})},
		{Name: codeVerb, Params: []core.Param{{Name: "code", Kind: core.Text}}},
		{Name: retryVerb},
		{Name: loadVerb, Variadic: true},
		{Name: tallyVerb, Params: append([]core.Param{{Name: "button", Kind: core.Text}}, core.Integers("row", "col")...)},
		{Name: uncoverVerb, Params: core.Integers("row", "col")},
	}
}

// Ready implements core.Receiver. A zero in $t9 is not enough, because it may
// just be a counter in mid-click.
func (d *Device) Ready() bool { return d.input.Value() == 0 && d.input.Waiting() }

// WantsInput implements core.Waiter. Some other game may just keep a flag in $t9.
func (d *Device) WantsInput() bool { return d.Ready() && d.InUse() }

// Screen implements core.Screener.
func (d *Device) Screen(event core.Event) error {
	if d.machine.Blocked() && (event.Verb == leftVerb || event.Verb == rightVerb || event.Verb == uncoverVerb) {
		return errReading
	}
	now := d.setup()
	for _, earlier := range d.machine.Queued(Name) {
		now, _ = d.after(earlier, now) // it was screened in its turn
	}
	_, err := d.after(event, now)
	return err
}

// A setup is the kind of game that is played.
type setup struct {
	size   Size
	mode   Mode
	daily  string // a date, only just after the choice of a daily board
	code   string // likewise for the board of a code
	layout string // the cells of a loaded layout, or ""
}

func (d *Device) setup() setup { return setup{size: d.size, mode: d.mode(), layout: d.layout} }

// after returns the setup that an event leads to, or why it must be refused.
func (d *Device) after(event core.Event, now setup) (next setup, err error) {
	next = setup{size: now.size, mode: now.mode, layout: now.layout}
	switch verb := event.Verb; {
	case verb == tallyVerb:
		return next, checkButton(event.Text(0))
	case verb == leftVerb || verb == rightVerb || verb == uncoverVerb:
		return next, now.size.CheckCell(int(event.Int(0)), int(event.Int(1)))
	case verb == resetVerb || verb == retryVerb && d.dealer != nil:
		return next, nil
	case verb == loadVerb:
		_, refusal := d.layoutWords()
		next.size, next.layout, err = parseLayout(event.Args)
		return next, cmp.Or(err, refusal)
	case verb == resizeVerb:
		next.size, next.layout = sizeOf(event), ""
	case d.dealer == nil:
		err = errNoDealer
	case verb == newGameVerb:
		next.size, next.layout = sizeOf(event), ""
		next.mode, err = ParseMode(event.Text(3))
	case verb == dailyVerb:
		next = setup{size: sizeOf(event), mode: NoGuess, daily: event.Text(3)}
		err = CheckDate(next.daily)
	case verb == codeVerb:
		var challenge Challenge
		challenge, err = ParseCode(event.Text(0))
		next = setup{size: challenge.Size, mode: Classic, code: event.Text(0)}
	}
	return next, cmp.Or(err, next.size.CheckFor(next.mode))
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
	next, err := d.after(event, d.setup())
	if err != nil {
		return err
	}
	if d.dealer != nil && !d.dealer.Asked() && (next.mode != Course || event.Verb == retryVerb) {
		return errNeverAsked
	}
	if event.Verb == uncoverVerb && !d.started {
		return errNothingToExtend
	}
	d.delivered++
	switch event.Verb {
	case leftVerb:
		row, col := int(event.Int(0)), int(event.Int(1))
		if !d.started && !d.opened() {
			d.opening = row*d.size.Cols + col
		}
		d.timeClick(d.Cell(row, col) != Flag)
		d.input.Set(leftWord | cellBits(event))
	case rightVerb:
		d.timeClick(false)
		d.input.Set(rightWord | cellBits(event))
	case tallyVerb:
		d.timeClick(false)
	case uncoverVerb:
		d.input.Set(leftWord | cellBits(event))
	case resetVerb:
		d.endGame()
		d.newGame(next, resetWord)
	case retryVerb:
		d.endGame()
		d.clear(d.size.Cells())
		d.dealer.Retry()
		d.startIfOpened()
		d.tellSize(resetWord)
	default:
		d.endGame()
		d.clear(max(d.size.Cells(), next.size.Cells()))
		d.newGame(next, resizeWord)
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
		d.checkArgument()
	}
}

func (d *Device) endGame() {
	if d.started {
		summary, _ := d.Summary(false)
		summary.Past = true
		if summary.Code == "" && d.dealer != nil && d.dealer.Mines() != nil { // a game that is given up shows no mine
			summary.Code = Challenge{d.size, d.dealer.Mines(), d.opening}.Code()
		}
		d.previous, d.started = &summary, false
		d.games++
		if d.dealer != nil {
			d.dealer.End()
		}
	}
	d.clicks = 0
}

func (d *Device) clear(cells int) { d.machine.Bus().PokeBytes(Base, make([]byte, cells)) }

func (d *Device) newGame(next setup, word uint32) {
	d.size = next.size
	d.setLayout(next.layout)
	if d.dealer != nil {
		d.dealer.Begin(Deal{Mode: next.mode, Daily: next.daily, Code: next.code})
	}
	d.startIfOpened()
	d.tellSize(word)
}

// startIfOpened starts the clock of a board that gives something to think about as soon as it appears.
func (d *Device) startIfOpened() {
	if !d.opened() {
		return
	}
	d.opening = d.dealer.Opening()
	if !d.waitsForClick {
		d.started, d.firstClick, d.lastClick = true, d.machine.Clock(), d.machine.Clock()
	}
}

// tellSize has room for only so many mines. The dealer tells of more.
func (d *Device) tellSize(word uint32) {
	d.input.Set(word | uint32(min(d.size.Mines, maxMines)<<16|d.size.Rows<<8|d.size.Cols))
}
