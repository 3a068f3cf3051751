package minesweeper

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"minebus/core/text"
)

const minSide, maxSide, maxMines = 2, 128, 255

// A Size is the shape of a board and its number of mines.
type Size struct{ Rows, Cols, Mines int }

type preset struct {
	name string
	size Size
}

// presets are the course's three sizes, then the classic three.
var presets = []preset{
	{"8x8", Size{8, 8, 10}}, {"12x12", Size{12, 12, 15}}, {"16x16", Size{16, 16, 20}},
	{"beginner", Size{9, 9, 10}}, {"intermediate", Size{16, 16, 40}}, {"expert", Size{16, 30, 99}},
}

var powerOnSize = Size{8, 8, 10}

func presetNames() []string {
	var names []string
	for _, p := range presets {
		names = append(names, p.name)
	}
	return names
}

// ParseSize reads COLSxROWS/MINES or the name of a preset, for a board that is to be played in a mode.
func ParseSize(written string, mode Mode) (Size, error) {
	plain := strings.ToLower(strings.Join(strings.Fields(written), ""))
	for _, p := range presets {
		if p.name == plain {
			return p.size, nil
		}
	}
	shape, mines, _ := strings.Cut(plain, "/")
	cols, rows, _ := strings.Cut(shape, "x")
	var numbers [3]int
	for i, digits := range []string{rows, cols, mines} {
		var err error
		if numbers[i], err = strconv.Atoi(digits); err != nil {
			hint := ""
			if !strings.ContainsAny(plain, "0123456789") {
				hint = text.Hint(plain, presetNames())
			}
			return Size{}, fmt.Errorf("%q is not a board: write COLSxROWS/MINES, such as 30x16/99%s", written, hint)
		}
	}
	size := Size{numbers[0], numbers[1], numbers[2]}
	return size, size.CheckFor(mode)
}

// Check says why the hardware cannot show a board of this size without a dealer.
func (s Size) Check() error { return s.CheckFor(Course) }

// CheckFor says why a board of this size cannot be played in a mode.
func (s Size) CheckFor(mode Mode) error {
	most := s.Cells() - 1
	switch {
	case min(s.Rows, s.Cols) < minSide || max(s.Rows, s.Cols) > maxSide:
		return fmt.Errorf("board %s: each side must be %d to %d cells", s, minSide, maxSide)
	case mode == Course && s.Mines > maxMines && s.Mines <= most:
		return fmt.Errorf("board %s: it must have 1 to %d mines; for more, use --mode classic, opening or noguess", s, maxMines)
	case mode == Course:
		most = min(most, maxMines)
	}
	if s.Mines < 1 || s.Mines > most {
		return fmt.Errorf("board %s: it must have 1 to %d mines", s, most)
	}
	return nil
}

// Cells returns the number of cells.
func (s Size) Cells() int { return s.Rows * s.Cols }

// Contains reports whether a cell is on the board.
func (s Size) Contains(row, col int) bool {
	return row >= 0 && row < s.Rows && col >= 0 && col < s.Cols
}

// Neighbours yields the row and column of each cell around a cell, row by row.
func (s Size) Neighbours(row, col int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for r := max(row-1, 0); r <= min(row+1, s.Rows-1); r++ {
			for c := max(col-1, 0); c <= min(col+1, s.Cols-1); c++ {
				if (r != row || c != col) && !yield(r, c) {
					return
				}
			}
		}
	}
}

// String returns the size as COLSxROWS/MINES.
func (s Size) String() string { return fmt.Sprintf("%dx%d/%d", s.Cols, s.Rows, s.Mines) }
