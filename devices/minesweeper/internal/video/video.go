// Package video is what the Minesweeper community's formats have in common: a
// board and what the mouse did on it, and the ways from that to a recording and back.
package video

import (
	"math"

	"minebus/core"
	"minebus/devices/minesweeper"
)

// CellPixels is the usual width and height of a cell.
const CellPixels = 16

// A Video is one game.
type Video struct {
	Size          minesweeper.Size
	Layout        string // a * or a 0 for each cell, row by row
	Mode          Mode
	QuestionMarks bool
	// SuperClick makes a left click on an open cell a chord.
	SuperClick bool
	// PreFlags are the cells that are flagged before the first action.
	PreFlags []Cell
	Player   string
	Actions  []Action

	// The rest is set by Export, and ignored by Import.

	Summary core.Summary
	// Seconds is the time from the first cell opened to the last move.
	Seconds float64
	// Paced is set if times were changed, which the file must say with replay.PaceNote.
	Paced bool
}

// A Cell is a place on the board, counted from 0.
type Cell struct{ Row, Col int }

var offBoard = Cell{-1, -1}

// An Action is a press or a release of a button, or a switch of question marks.
type Action struct {
	// Seconds are 0 at the first cell opened in an export, and negative before it.
	Seconds  float64
	Kind     Kind
	Row, Col int // perhaps off the board
}

// A Kind is a kind of action, spelled as in RAWVF.
type Kind string

// The kinds of action.
const (
	LeftPress     Kind = "lc"
	LeftRelease   Kind = "lr"
	RightPress    Kind = "rc"
	RightRelease  Kind = "rr"
	MiddlePress   Kind = "mc"
	MiddleRelease Kind = "mr"
	ShiftPress    Kind = "sc" // of the left button, which then chords
	ToggleMarks   Kind = "mt"
)

// Pixel returns where a file has an action: at the centre of its cell, or at the
// bottom right corner if it is off the board, as EVF specifies.
func (v *Video) Pixel(a Action) (x, y int) {
	if !v.Size.Contains(a.Row, a.Col) {
		return v.Size.Cols * CellPixels, v.Size.Rows * CellPixels
	}
	return a.Col*CellPixels + CellPixels/2, a.Row*CellPixels + CellPixels/2
}

// CellAt returns the row or column of a pixel, or -1 if it lies before the board.
func CellAt(pixel, cellPixels float64) int {
	if !(pixel >= 0 && pixel < math.MaxInt32) {
		return -1
	}
	return int(pixel / cellPixels)
}
