// Package minesweeper is the Minesweeper display. It only shows bytes and
// reports clicks in $t9: every rule of the game is in the program.
package minesweeper

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"minebus/core"
)

// Name is the name of the device.
const Name = "minesweeper"

// Base is the address of the top left cell. Cells follow row by row, a byte each.
const Base = 0xffff8000

// What a cell can show, besides the numbers 1 to 8.
const (
	Closed    = 0
	Blank     = 9
	Mine      = 10
	WrongFlag = 11
	Flag      = 12
	Exploded  = 13
)

// IsOpen reports whether a cell shows a number or a blank.
func IsOpen(cell byte) bool { return cell >= 1 && cell <= Blank }

// IsNumber reports whether a cell shows a number.
func IsNumber(cell byte) bool { return cell >= 1 && cell < Blank }

// A State is how a game stands.
type State string

// The states of a game.
const (
	Playing State = core.Playing
	Won     State = core.Won
	Lost    State = core.Lost
)

const register = "t9"

var display = core.Range{Base: Base, Size: maxSide * maxSide}

// A Device is the display with its buttons. The cells are plain RAM.
type Device struct {
	machine *core.Machine
	input   core.Poll
	boot    Size
	dealer  Dealer // nil if there is none
	cells   []byte // reused by Cells
	// waitsForClick is set for older recordings, in which a daily board is timed from the first click.
	waitsForClick bool

	menu      *core.Menu // as it was last made
	menuState menuState

	game
}

// game is what the device remembers.
type game struct {
	size Size
	// started is set by the first left click on a board that is not all open, or as an opened board appears.
	started bool
	// opening is the index of the first cell that was opened.
	opening int
	// firstClick and lastClick time the game, in ticks.
	firstClick, lastClick uint64
	// clicks counts those of this game, wasted ones too. It is in no digest.
	clicks int
	// layout is the cells of a loaded layout, or "". It has displaced the program's ownLayout.
	layout    string
	ownLayout [2]uint32
	// delivered counts events, so that a digest misses none.
	delivered uint64
	games     int           // that had begun before this one
	previous  *core.Summary // of the last game that had begun
}

// New makes the device. Its option "board" is a size to ask for at power-on.
func New(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	d := &Device{machine: m, boot: powerOnSize, waitsForClick: spec.Edition != 0, game: game{size: powerOnSize}}
	err := spec.Options.Allow(boardOption)
	mode := Course
	if slices.ContainsFunc(m.Config().Devices, func(other core.DeviceSpec) bool { return other.Name == DealerName }) {
		mode = Classic // Connect checks the size for the dealer's own mode
	}
	if board, set := spec.Options[boardOption]; set && err == nil {
		d.boot, err = ParseSize(board, mode)
	}
	if err == nil {
		d.input, err = m.Poll(register, nil)
	}
	return d, err
}

// Of returns a machine's display.
func Of(m *core.Machine) (*Device, error) {
	device, _ := m.Device(Name)
	if board, ok := device.(*Device); ok {
		return board, nil
	}
	return nil, errors.New("the machine has no Minesweeper display")
}

// Name implements core.Device.
func (d *Device) Name() string { return Name }

// Snapshot implements core.Device.
func (d *Device) Snapshot() any { return d.game }

// Restore implements core.Device.
func (d *Device) Restore(snapshot any) { d.game = snapshot.(game) }

// AppendState implements core.Device.
func (d *Device) AppendState(b []byte) []byte {
	b = append(b, byte(d.size.Rows), byte(d.size.Cols), byte(d.size.Mines))
	return binary.LittleEndian.AppendUint64(b, d.delivered)
}

// Claim implements core.Claimer.
func (d *Device) Claim() core.Claim { return core.Claim{Range: display, Registers: []string{register}} }

// PowerOn implements core.Starter.
func (d *Device) PowerOn() {
	switch deal, _ := d.Deal(); {
	case deal.Code != "":
		d.dealer.Begin(Deal{Mode: Classic})
		_ = d.machine.Send(CodeEvent(deal.Code)) // it has been checked
	case deal.Daily != "":
		d.dealer.Begin(Deal{Mode: NoGuess})                // until the daily board has its size
		_ = d.machine.Send(DailyEvent(d.boot, deal.Daily)) // the size and the date have been checked
	case d.boot != powerOnSize:
		_ = d.machine.Send(ResizeEvent(d.boot))
	}
}

// InUse implements core.Drawer.
func (d *Device) InUse() bool { return d.input.EverPolled() || d.machine.Bus().Written(display) }

// Size returns the size of the board on show.
func (d *Device) Size() Size { return d.size }

// Cell returns what one cell shows.
func (d *Device) Cell(row, col int) byte {
	return byte(d.machine.Bus().Peek(d.address(row, col), 1))
}

func (d *Device) address(row, col int) uint32 { return Base + uint32(row*d.size.Cols+col) }

// Cells returns the display row by row. The next call overwrites the result.
func (d *Device) Cells() []byte {
	if len(d.cells) != d.size.Cells() {
		d.cells = make([]byte, d.size.Cells())
	}
	d.machine.Bus().PeekBytes(Base, d.cells)
	return d.cells
}

// State tells how the game stands from the display alone.
func (d *Device) State() State {
	switch cells := d.Cells(); {
	case bytes.IndexByte(cells, Exploded) >= 0:
		return Lost
	case (d.started || d.opened()) && d.allOpen(cells): // its first cell can clear a daily board
		return Won
	}
	return Playing
}

// allOpen reports whether as many cells are open as there are safe ones.
func (d *Device) allOpen(cells []byte) bool {
	// Counting closed cells is many times faster, and usually settles it.
	if bytes.Count(cells, []byte{Closed}) > d.size.Mines {
		return false
	}
	open := 0
	for _, cell := range cells {
		if IsOpen(cell) {
			open++
		}
	}
	return open == len(cells)-d.size.Mines
}

// MinesLeft returns the number of mines less the number of flags. By the standard
// rules, those that a loss has crossed out still count.
func (d *Device) MinesLeft() int {
	flags := bytes.Count(d.Cells(), []byte{Flag})
	if d.mode() != Course {
		flags += bytes.Count(d.Cells(), []byte{WrongFlag})
	}
	return d.size.Mines - flags
}

// Elapsed returns the time from the start of the game until now, or until the
// click that ended the game. It reports whether that time is still running.
func (d *Device) Elapsed() (elapsed time.Duration, running bool) {
	switch {
	case !d.started:
		return 0, false
	case d.State() == Playing:
		return d.machine.Duration(d.machine.Clock() - d.firstClick), d.machine.Halted() == nil
	}
	return d.machine.Duration(d.lastClick - d.firstClick), false
}
