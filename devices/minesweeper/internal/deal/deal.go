// Package deal lays out mines around a first click.
//
// A layout depends only on the size, the click and the seed. Work is bounded by
// counts and never by time, so that every machine deals the same daily board.
package deal

import (
	"math/rand/v2"

	"minebus/devices/minesweeper"
)

// Fresh layouts are tried this often before one is repaired, on boards small
// enough for a whole layout to be right by chance.
const freshTries, mostFreshCells = 400, 1000

// Opening returns which cells are mines, row by row. The clicked cell is a blank,
// and every such layout is equally likely. If the mines leave no room for a blank,
// it shows the lowest number that it can.
func Opening(size minesweeper.Size, row, col int, seed uint64) (mines []bool) {
	l := newLayout(size, row, col, seed)
	l.scatter()
	return l.mines
}

// NoGuess returns an opening from which logic alone clears the board, given the
// number of mines. If it finds none, it returns what Opening does.
func NoGuess(size minesweeper.Size, row, col int, seed uint64) (mines []bool, found bool) {
	l := newLayout(size, row, col, seed)
	l.scatter()
	p := newPlayer(l)
	// Taking the first fresh layout that works favours none of those that do.
	for try := 0; try < freshTries && size.Cells() <= mostFreshCells && p.effort > 0; try++ {
		p.start()
		if p.play() {
			return l.mines, true
		}
		l.scatter()
	}
	if p.repair() {
		return l.mines, true
	}
	return Opening(size, row, col, seed), false
}

// A layout is the mines of a board, whose cells are numbered row by row.
type layout struct {
	size         minesweeper.Size
	first        int // the cell that was clicked
	mines        []bool
	near, others []int // the neighbours of the first cell, and the cells beyond them
	random       *rand.PCG
}

func newLayout(size minesweeper.Size, row, col int, seed uint64) *layout {
	l := &layout{size: size, first: row*size.Cols + col, mines: make([]bool, size.Cells()), random: rand.NewPCG(seed, 0)}
	for cell := range l.mines {
		if distance := l.distance(cell, l.first); distance == 1 {
			l.near = append(l.near, cell)
		} else if distance > 1 {
			l.others = append(l.others, cell)
		}
	}
	return l
}

// distance returns the king's moves between two cells.
func (l *layout) distance(a, b int) int {
	rows, cols := a/l.size.Cols-b/l.size.Cols, a%l.size.Cols-b%l.size.Cols
	return max(rows, -rows, cols, -cols)
}

// below returns a random number below n. PCG's output is fixed for good, while
// the methods of rand.Rand may change between releases of Go.
func (l *layout) below(n int) int { return int(l.random.Uint64() % uint64(n)) }

// scatter places all the mines afresh.
func (l *layout) scatter() {
	clear(l.mines)
	left := l.size.Mines
	for _, cells := range [][]int{l.others, l.near} {
		for i := 0; i < len(cells) && left > 0; i++ {
			j := i + l.below(len(cells)-i)
			cells[i], cells[j] = cells[j], cells[i]
			l.mines[cells[i]] = true
			left--
		}
	}
}
