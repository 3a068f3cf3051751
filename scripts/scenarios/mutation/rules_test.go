package mutation_test

import (
	"bytes"
	"slices"
)

// The parts of the assignment, as the scenario names its groups.
const (
	partLook   = "Part I"
	partClicks = "Part II"
	partFlood  = "Part III"
	partChord  = "Part IV"
	partStatus = "Part V"
)

// What a cell can show, besides the numbers 1 to 8.
const (
	closed    = 0
	blank     = 9
	mine      = 10
	wrongFlag = 11
	flagged   = 12
	exploded  = 13
)

// A board is the model of one game. It shares no code with the scenario or the solutions.
type board struct {
	side   int
	hidden []byte // a mine, a number or a blank for each cell
	shown  []byte
	won    bool // the program has announced a win
}

// around returns the neighbours of a cell, row by row.
func (b board) around(cell int) []int {
	var cells []int
	for row := max(cell/b.side-1, 0); row <= min(cell/b.side+1, b.side-1); row++ {
		for column := max(cell%b.side-1, 0); column <= min(cell%b.side+1, b.side-1); column++ {
			if other := row*b.side + column; other != cell {
				cells = append(cells, other)
			}
		}
	}
	return cells
}

func (b board) countAround(cell int, in []byte, value byte) (n byte) {
	for _, other := range b.around(cell) {
		if in[other] == value {
			n++
		}
	}
	return n
}

// wellDealt reports whether the board has that many mines, and the right numbers for them.
func (b board) wellDealt(mines int) bool {
	for cell, value := range b.hidden {
		n := b.countAround(cell, b.hidden, mine)
		if value != mine && (n == 0 && value != blank || n > 0 && value != n) {
			return false
		}
	}
	return count(b.hidden, mine) == mines
}

func count(cells []byte, value byte) int { return bytes.Count(cells, []byte{value}) }
func isOpen(value byte) bool             { return value >= 1 && value <= blank }
func (b board) lost() bool               { return count(b.shown, exploded) > 0 }
func (b board) over() bool               { return b.won || b.lost() }
func (b board) cleared() bool            { return b.counts()[0] == len(b.hidden)-count(b.hidden, mine) }

// counts returns the numbers of open cells and of flags.
func (b board) counts() [2]int {
	open := 0
	for _, value := range b.shown {
		if isOpen(value) {
			open++
		}
	}
	return [2]int{open, count(b.shown, flagged)}
}

// after returns the board that a click leads to, and the parts whose rules say so.
// The assignment leaves open whether a flood goes through flags.
func (b board) after(cell int, right, throughFlags bool) (board, []string) {
	b.shown = slices.Clone(b.shown)
	parts := []string{partClicks}
	switch value := b.shown[cell]; {
	case b.won:
		parts = []string{partClicks, partStatus}
	case b.lost():
	case right && value == closed:
		b.shown[cell] = flagged
	case right && value == flagged:
		b.shown[cell] = closed
	case right:
	case value == closed:
		b.open(cell, throughFlags)
		if b.hidden[cell] == blank {
			parts = []string{partFlood}
		}
	case value == blank:
		parts = []string{partClicks, partFlood} // No part has this rule to itself.
	case value < blank:
		parts = []string{partChord}
		if b.countAround(cell, b.shown, flagged) != value {
			break
		}
		for _, other := range b.around(cell) {
			if b.shown[other] == closed && !b.lost() {
				b.open(other, throughFlags)
			}
		}
	}
	return b, parts
}

func (b board) open(cell int, throughFlags bool) {
	b.shown[cell] = b.hidden[cell]
	switch b.hidden[cell] {
	case mine:
		b.shown[cell] = exploded
	case blank:
		for _, other := range b.around(cell) {
			if b.shown[other] == closed || throughFlags && b.shown[other] == flagged {
				b.open(other, throughFlags)
			}
		}
	}
}

// allows reports whether a display is a right picture of the board. A loss shows the
// mines and may correct the flags; a cleared board may have its mines flagged.
func (b board) allows(display []byte) bool {
	if !b.lost() {
		allFlagged := bytes.ReplaceAll(b.hidden, []byte{mine}, []byte{flagged})
		return bytes.Equal(display, b.shown) || b.cleared() && bytes.Equal(display, allFlagged)
	}
	for cell, value := range b.shown {
		allowed := []byte{value}
		switch hasMine := b.hidden[cell] == mine; {
		case hasMine && value == closed:
			allowed = []byte{mine}
		case hasMine && value == flagged:
			allowed = []byte{mine, flagged}
		case value == flagged:
			allowed = []byte{wrongFlag, flagged}
		}
		if !slices.Contains(allowed, display[cell]) {
			return false
		}
	}
	return true
}
