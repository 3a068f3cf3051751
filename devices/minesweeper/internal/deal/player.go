package deal

import (
	"cmp"

	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/solver"
)

// Effort is counted in cells that are looked at. The allowance lasts about a quarter of a second.
const (
	allowance    = 40_000_000
	analysisCost = 1000 // of any analysis, besides its cells
	inexactCost  = allowance / 10
)

// A player clears a layout without guessing, as far as that goes. It follows up
// single numbers itself, near the last change, because the solver reads the whole
// board each time that it is asked.
type player struct {
	*layout
	around  [][]int // the neighbours of each cell
	display []byte  // with the mines that are proved on show
	closed  int     // cells that are not yet decided
	pending []int   // cells whose numbers may now tell more
	solver  solver.Solver
	effort  int // what is left
}

func newPlayer(l *layout) *player {
	p := &player{layout: l, around: make([][]int, len(l.mines)), display: make([]byte, len(l.mines)), effort: allowance}
	all := make([]int, 0, 8*len(l.mines))
	for cell := range p.around {
		start := len(all)
		for row, col := range l.size.Neighbours(cell/l.size.Cols, cell%l.size.Cols) {
			all = append(all, row*l.size.Cols+col)
		}
		p.around[cell] = all[start:]
	}
	return p
}

// start closes the board and makes the first click.
func (p *player) start() {
	clear(p.display)
	p.closed, p.pending, p.solver = len(p.display), p.pending[:0], solver.Solver{}
	p.decide(p.first)
}

// play goes on until it would have to guess, and reports whether the board is clear.
func (p *player) play() bool {
	for {
		p.followUp()
		before := p.closed
		if before > 0 && p.effort > 0 {
			p.analyse()
		}
		if p.closed == before {
			return before == 0
		}
	}
}

// decide shows a cell that has been proved safe or a mine.
func (p *player) decide(cell int) {
	if p.display[cell] == minesweeper.Closed {
		p.closed--
		p.show(cell)
		p.pending = append(append(p.pending, cell), p.around[cell]...)
	}
}

func (p *player) show(cell int) {
	var number byte
	for _, other := range p.around[cell] {
		if p.mines[other] {
			number++
		}
	}
	p.display[cell] = cmp.Or(number, minesweeper.Blank)
	if p.mines[cell] {
		p.display[cell] = minesweeper.Mine
	}
}

// followUp decides the cells around each number whose closed neighbours must be
// all mines or all safe.
func (p *player) followUp() {
	for i := 0; i < len(p.pending); i++ {
		cell := p.pending[i]
		if !minesweeper.IsOpen(p.display[cell]) {
			continue
		}
		lacking, closed := p.display[cell]%minesweeper.Blank, byte(0)
		for _, other := range p.around[cell] {
			switch p.display[other] {
			case minesweeper.Mine:
				lacking--
			case minesweeper.Closed:
				closed++
			}
		}
		if closed > 0 && (lacking == 0 || lacking == closed) {
			for _, other := range p.around[cell] {
				p.decide(other)
			}
		}
	}
	p.effort -= len(p.pending)
	p.pending = p.pending[:0]
}

// analyse decides every cell that the whole display and the count of mines settle.
func (p *player) analyse() {
	edge := len(p.edge())
	p.effort -= analysisCost + 2*len(p.display) + edge*edge
	view, err := p.solver.Analyse(p.size, p.display)
	if err != nil { // only a size that is no board
		p.effort = 0
		return
	}
	if !view.Exact() {
		p.effort -= inexactCost
	}
	for _, cell := range append(view.Safe(), view.Mines()...) {
		p.decide(cell.Row*p.size.Cols + cell.Col)
	}
}

// edge returns the closed cells that touch a decided one.
func (p *player) edge() (cells []int) {
	for cell, shown := range p.display {
		if shown != minesweeper.Closed {
			continue
		}
		for _, other := range p.around[cell] {
			if p.display[other] != minesweeper.Closed {
				cells = append(cells, cell)
				break
			}
		}
	}
	return cells
}
