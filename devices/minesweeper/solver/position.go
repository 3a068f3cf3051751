package solver

import (
	"slices"

	"minebus/devices/minesweeper"
)

// A kind is what is known about a cell.
type kind uint16

const (
	outside  kind = iota // the border round the board
	open                 // shows a number or a blank
	safe                 // closed, and certainly no mine
	mine                 // certainly a mine
	interior             // undecided, and in no box
	firstBox             // undecided, and in the box with index kind-firstBox
)

func (k kind) undecided() bool { return k >= interior }

// A clue is an open cell that still has undecided neighbours.
type clue struct {
	at    int
	shown int // the mines around it
	need  int // those of them that are not yet found
}

// A position is what is known about a board. Its cells are indexed in a grid
// with a border, so that every cell has eight neighbours.
type position struct {
	size      minesweeper.Size
	around    [8]int // the offsets of a cell's neighbours
	kinds     []kind
	clues     []clue
	undecided int // cells
	minesLeft int // among the undecided cells
}

func newPosition(size minesweeper.Size) position {
	s := size.Cols + 2
	p := position{
		size: size, around: [8]int{-s - 1, -s, -s + 1, -1, 1, s - 1, s, s + 1},
		kinds: make([]kind, s*(size.Rows+2)), undecided: size.Cells(), minesLeft: size.Mines,
	}
	for row := range size.Rows {
		for col := range size.Cols {
			p.kinds[p.index(Cell{row, col})] = interior
		}
	}
	return p
}

func (p *position) stride() int      { return p.size.Cols + 2 }
func (p *position) index(c Cell) int { return (c.Row+1)*p.stride() + c.Col + 1 }
func (p *position) cell(at int) Cell { return Cell{at/p.stride() - 1, at%p.stride() - 1} }

// clone returns a copy with room for one more clue.
func (p *position) clone() position {
	c := *p
	c.kinds = slices.Clone(p.kinds)
	c.clues = append(make([]clue, 0, len(p.clues)+1), p.clues...)
	return c
}

// decide makes a cell safe or a mine, and reports whether it could be that.
func (p *position) decide(at int, k kind) bool {
	if !p.kinds[at].undecided() {
		return p.kinds[at] == k
	}
	p.kinds[at] = k
	p.undecided--
	if k == mine {
		p.minesLeft--
	}
	return true
}

// reveal opens a closed cell, and reports whether it could be safe.
func (p *position) reveal(at, shown int) bool {
	if !p.decide(at, safe) {
		return false
	}
	p.kinds[at] = open
	p.clues = append(p.clues, clue{at: at, shown: shown})
	return true
}

// survey counts the known mines and the undecided cells around a cell.
func (p *position) survey(at int) (mines, undecided int) {
	for _, offset := range &p.around {
		if k := p.kinds[at+offset]; k == mine {
			mines++
		} else if k.undecided() {
			undecided++
		}
	}
	return mines, undecided
}

// propagate decides all that follows from one clue at a time, and drops the
// clues that are used up. It returns the cell of a clue that cannot be met, or 0.
func (p *position) propagate() (broken int) {
	for changed := true; changed; {
		changed = false
		live := p.clues[:0]
		for _, c := range p.clues {
			mines, undecided := p.survey(c.at)
			switch c.need = c.shown - mines; {
			case c.need < 0 || c.need > undecided:
				return c.at
			case undecided == 0:
			case c.need == 0:
				p.decideAround(c.at, safe)
				changed = true
			case c.need == undecided:
				p.decideAround(c.at, mine)
				changed = true
			default:
				live = append(live, c)
			}
		}
		p.clues = live
	}
	return 0
}

func (p *position) decideAround(at int, k kind) {
	for _, offset := range &p.around {
		p.decide(at+offset, k)
	}
}

// all returns the cells of one kind, row by row.
func (p *position) all(wanted kind) []Cell {
	var cells []Cell
	for at, k := range p.kinds {
		if k == wanted {
			cells = append(cells, p.cell(at))
		}
	}
	return cells
}

// near reports whether two cells are the same or touch.
func (p *position) near(a, b int) bool {
	d := max(a-b, b-a)
	return d <= 1 || (d >= p.stride()-1 && d <= p.stride()+1)
}
