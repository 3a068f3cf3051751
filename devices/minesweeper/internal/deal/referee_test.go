package deal_test

import (
	"slices"

	"minebus/devices/minesweeper"
)

// A referee plays by proof alone, and shares no code with the solver. It opens or
// flags a cell only if a search finds no layout in which the cell is otherwise.
type referee struct {
	size          minesweeper.Size
	mines         []bool
	around        [][]int
	open, flagged []bool
}

func newReferee(size minesweeper.Size, mines []bool) *referee {
	n := len(mines)
	g := &referee{size, mines, make([][]int, n), make([]bool, n), make([]bool, n)}
	for cell := range n {
		for i := range 9 {
			row, col := cell/size.Cols+i/3-1, cell%size.Cols+i%3-1
			if i != 4 && row >= 0 && row < size.Rows && col >= 0 && col < size.Cols {
				g.around[cell] = append(g.around[cell], row*size.Cols+col)
			}
		}
	}
	return g
}

func (g *referee) number(cell int) (n int) {
	for _, other := range g.around[cell] {
		if g.mines[other] {
			n++
		}
	}
	return n
}

func (g *referee) click(cell int) {
	if g.mines[cell] {
		panic("the referee's proof was wrong")
	}
	if g.open[cell] {
		return
	}
	g.open[cell] = true
	if g.number(cell) == 0 {
		for _, other := range g.around[cell] {
			g.click(other)
		}
	}
}

func (g *referee) unknown(cell int) bool { return !g.open[cell] && !g.flagged[cell] }

func (g *referee) touchesOpen(cell int) bool {
	return slices.ContainsFunc(g.around[cell], func(other int) bool { return g.open[other] })
}

// clears reports whether proofs lead from the first click to a win. A proof from
// fewer cells is quicker, so it looks further only when it is stuck.
func (g *referee) clears(first int) bool {
	g.click(first)
	reaches := []int{2, 12, 40, len(g.mines), len(g.mines)}
	for level := 0; level < len(reaches); {
		progress := false
		for cell := range g.mines {
			if g.unknown(cell) && (level < 2 || !progress) {
				progress = g.prove(cell, reaches[level], level == len(reaches)-1) || progress
			}
		}
		level++
		if progress {
			level = 0
		}
	}
	for cell, mine := range g.mines {
		if !mine && !g.open[cell] {
			return false
		}
	}
	return true
}

// prove opens or flags a cell if some cells near it settle it. With total, those
// are all the cells beside a number, and the count of mines is used too.
func (g *referee) prove(cell, reach int, total bool) bool {
	if !total && !g.touchesOpen(cell) {
		return false
	}
	s := search{referee: g, cells: []int{cell}, tried: map[int]int{}, most: len(g.mines)}
	for i := 0; i < len(s.cells) && len(s.cells) < reach; i++ {
		for _, clue := range g.around[s.cells[i]] {
			for _, other := range g.around[clue] {
				if g.open[clue] && g.unknown(other) && !slices.Contains(s.cells, other) {
					s.cells = append(s.cells, other)
				}
			}
		}
	}
	if total {
		s.addTheRest()
	}
	switch {
	case !s.fits(0, 1, 0):
		g.click(cell)
	case !s.fits(0, 0, 0):
		g.flagged[cell] = true
	default:
		return false
	}
	return true
}

// A search looks for a way to put from least to most mines in some cells.
type search struct {
	*referee
	cells       []int
	tried       map[int]int // the mines in the cells so far
	least, most int
}

func (s *search) addTheRest() {
	s.most = s.size.Mines
	beyond := 0
	for cell := range s.mines {
		switch {
		case s.flagged[cell]:
			s.most--
		case s.open[cell] || slices.Contains(s.cells, cell):
		case s.touchesOpen(cell):
			s.cells = append(s.cells, cell)
		default:
			beyond++
		}
	}
	s.least = s.most - beyond
}

// fits reports whether the cells from the ith on can be filled, if that one gets mine.
func (s *search) fits(i, mine, mines int) bool {
	s.tried[s.cells[i]] = mine
	defer delete(s.tried, s.cells[i])
	mines += mine
	if mines > s.most || mines+len(s.cells)-i-1 < s.least || slices.ContainsFunc(s.around[s.cells[i]], s.broken) {
		return false
	}
	return i+1 == len(s.cells) || s.fits(i+1, 0, mines) || s.fits(i+1, 1, mines)
}

func (s *search) broken(clue int) bool {
	if !s.open[clue] {
		return false
	}
	lacking, room := s.number(clue), 0
	for _, cell := range s.around[clue] {
		switch mine, tried := s.tried[cell]; {
		case tried:
			lacking -= mine
		case s.flagged[cell]:
			lacking--
		case !s.open[cell]:
			room++
		}
	}
	return lacking < 0 || lacking > room
}
