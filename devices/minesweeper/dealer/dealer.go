// Package dealer is the device that tells the Minesweeper program its mode, and
// hands it the layouts that it cannot make itself. It knows no rule of the game.
package dealer

import (
	"fmt"
	"slices"

	"minebus/core"
	"minebus/devices/minesweeper"
)

// base is the first address after the display.
const base = 0xffffc000

// The offsets of the registers, a word each.
const (
	rulesRegister = 4 * iota // -1 for the standard rules, 0 for the course's
	retryRegister            // 1 if the game keeps the mines of the last one
	minesRegister            // how many there are
	openRegister             // a cell to open at once, or 0; a store declines it
	clickRegister            // takes the first click, and so asks for a layout
	nextRegister             // each load gives a mine, and then 0
	registersEnd
)

// cellWord is set in each word that names a cell, so that none is 0.
const cellWord = 0x80 << 24

type dealer struct {
	machine *core.Machine
	board   *minesweeper.Device
	state
}

// state is what the dealer remembers. Its slices are never written to.
type state struct {
	deal      minesweeper.Deal
	challenge minesweeper.Challenge // from the deal's code; else it has only the mines, once they are dealt
	retry     bool
	asked     bool   // the program has asked for the rules
	click     uint32 // the first click, until its layout is dealt
	left      []uint32
	dealt     uint64   // layouts since power-on, other than daily ones
	played    []string // the daily boards that have been begun
}

func newDealer(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	board, err := minesweeper.Of(m)
	if err != nil {
		return nil, err
	}
	d := &dealer{machine: m, board: board}
	if d.deal, err = firstDeal(spec.Options); err != nil {
		return nil, err
	}
	return d, board.Connect(d)
}

func (d *dealer) Name() string         { return minesweeper.DealerName }
func (d *dealer) Snapshot() any        { return d.state }
func (d *dealer) Restore(snapshot any) { d.state = snapshot.(state) }

func (d *dealer) AppendState(b []byte) []byte {
	b = append(b, d.deal.Code...)
	return fmt.Append(b, d.deal.Mode, "/", d.deal.Daily, "/", d.retry, d.board.Size().Mines, d.click, len(d.left), d.dealt)
}

func (d *dealer) Claim() core.Claim {
	return core.Claim{Range: core.Range{Base: base, Size: registersEnd}}
}

func (d *dealer) Deal() minesweeper.Deal { return d.deal }
func (d *dealer) Asked() bool            { return d.asked }

func (d *dealer) End() {
	if d.deal.Daily != "" && !d.deal.Retried {
		d.played = append(slices.Clip(d.played), d.dailyName())
	}
	d.deal.Retried = true
}

func (d *dealer) Begin(deal minesweeper.Deal) {
	d.deal, d.challenge = deal, minesweeper.Challenge{}
	if deal.Code != "" {
		d.challenge, _ = minesweeper.ParseCode(deal.Code) // the display has checked it
	}
	d.deal.Retried = deal.Daily != "" && slices.Contains(d.played, d.dailyName())
	d.retry, d.click, d.left = false, 0, nil
}

func (d *dealer) Retry() { d.retry = true }

func (d *dealer) Opening() int {
	if d.deal.Code != "" {
		return d.challenge.Opening
	}
	return d.dailyCell()
}

func (d *dealer) Mines() []bool { return d.challenge.Mines }

// Peek gives no mine away: they are for the program alone.
func (d *dealer) Peek(offset uint32, _ int) (value uint32, steady bool) {
	switch register := offset &^ 3; {
	case register == rulesRegister && d.deal.Mode != minesweeper.Course:
		value = 0xffffffff
	case register == retryRegister && d.retry:
		value = 1
	case register == minesRegister:
		value = uint32(d.board.Size().Mines)
	case register == openRegister && d.deal.Opened():
		value = d.word(d.Opening())
	case register == nextRegister:
		return 0, d.click == 0 && len(d.left) == 0
	}
	return value >> (8 * (offset % 4)), d.asked
}

func (d *dealer) Read(offset uint32, size int) uint32 {
	d.asked = true
	if offset == nextRegister {
		return d.nextMine()
	}
	value, _ := d.Peek(offset, size)
	return value
}

// Write leaves the dealing to the next load. A script can store too, but an
// answer from outside must belong to an instruction.
func (d *dealer) Write(offset uint32, _ int, value uint32) {
	switch offset {
	case openRegister:
		d.deal.Daily, d.deal.Code, d.challenge = "", "", minesweeper.Challenge{}
	case clickRegister:
		d.click, d.left = cellWord|value, nil
	}
}

func (d *dealer) nextMine() uint32 {
	if d.click != 0 {
		d.left, d.click = d.layout(int(d.click>>8&0xff), int(d.click&0xff)), 0
	}
	if len(d.left) == 0 {
		return 0
	}
	mine := d.left[0]
	d.left = d.left[1:]
	return mine
}

// word names a cell, given by its index, as a left click does.
func (d *dealer) word(cell int) uint32 {
	cols := d.board.Size().Cols
	return cellWord | uint32(cell/cols<<8|cell%cols)
}
