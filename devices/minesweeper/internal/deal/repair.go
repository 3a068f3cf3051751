package deal

import (
	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/solver"
)

const (
	// reach is the furthest that a mine is moved, which keeps the mines evenly spread.
	reach = 3
	// cellsPerMove of the edge share one move, so that a large board is repaired
	// in many places at once.
	cellsPerMove = 16
)

// repair moves mines wherever play is stuck, and plays on. A move may spoil an
// earlier deduction, so it succeeds only with a whole game that needed none.
func (p *player) repair() bool {
	for p.effort > 0 {
		p.start()
		cleared := p.play()
		if cleared {
			return true
		}
		for !cleared && p.effort > 0 {
			edge := p.edge()
			for range 1 + len(edge)/cellsPerMove {
				p.swapNear(edge[p.below(len(edge))])
			}
			p.solver = solver.Solver{} // what it has proved may no longer hold
			cleared = p.play()
		}
	}
	return false
}

// swapNear moves a mine out of a cell or into it, from somewhere within reach.
func (p *player) swapNear(cell int) {
	var partners []int
	row, col := cell/p.size.Cols, cell%p.size.Cols
	for r := max(row-reach, 0); r <= min(row+reach, p.size.Rows-1); r++ {
		for c := max(col-reach, 0); c <= min(col+reach, p.size.Cols-1); c++ {
			if other := r*p.size.Cols + c; p.mines[other] != p.mines[cell] && p.movable(other) {
				partners = append(partners, other)
			}
		}
	}
	if len(partners) > 0 && p.movable(cell) {
		p.flip(partners[p.below(len(partners))])
		p.flip(cell)
	}
}

// movable reports whether a cell can change without changing the first click's.
func (p *player) movable(cell int) bool { return p.distance(cell, p.first) > 1 }

// flip adds or removes a mine, closes its cell, and corrects the numbers around it.
func (p *player) flip(cell int) {
	p.mines[cell] = !p.mines[cell]
	if p.display[cell] != minesweeper.Closed {
		p.display[cell] = minesweeper.Closed
		p.closed++
	}
	for _, other := range p.around[cell] {
		if minesweeper.IsOpen(p.display[other]) {
			p.show(other)
			p.pending = append(p.pending, other)
		}
	}
}
