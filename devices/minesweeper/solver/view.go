package solver

import (
	"math"
	"slices"

	"minebus/devices/minesweeper"
)

// A View is all that one display tells. Cells given to it must be on the board.
// It is for one goroutine at a time.
type View struct {
	position
	frontier []int     // the undecided cells that are in a box
	chances  []float64 // by kind
	layouts  huge
	exact    bool
	traps    map[int]float64 // made on first use
	forced   int             // the cell that CoinFlip found while traps was made
}

// newView takes over a propagated position. It returns nil if no layout fits.
func newView(p position) *View {
	if p.minesLeft < 0 {
		return nil
	}
	c := counters.Get().(*counter)
	defer counters.Put(c)
	exact := c.count(&p)
	layouts, rest := c.total(&p)
	if layouts.fraction == 0 {
		return nil
	}
	v := &View{position: p, chances: c.chances(&p, rest), layouts: layouts, exact: exact}
	v.frontier = make([]int, 0, len(c.frontier))
	if chance := v.chances[interior]; v.undecided > len(c.frontier) && (chance == 0 || chance == 1) {
		for at, k := range v.kinds {
			if k == interior {
				v.settle(at)
			}
		}
	}
	for _, at := range c.frontier {
		if !v.settle(at) {
			v.frontier = append(v.frontier, at)
		}
	}
	return v
}

// settle decides a cell if its chance is 0 or 1, and reports whether it was.
func (v *View) settle(at int) bool {
	switch v.chance(at) {
	case 0:
		return v.decide(at, safe)
	case 1:
		return v.decide(at, mine)
	}
	return false
}

func (v *View) chance(at int) float64 { return v.chances[v.kinds[at]] }

// fork returns a copy of what is known, without boxes.
func (v *View) fork() position {
	p := v.clone()
	for _, at := range v.frontier {
		p.kinds[at] = interior
	}
	return p
}

// Size returns the size of the board.
func (v *View) Size() minesweeper.Size { return v.size }

// Exact reports whether every number was taken into account. If the frontier was
// too tangled for that, the probabilities are estimates and some certain cells may
// be missed, but a cell that is called certain still is.
func (v *View) Exact() bool { return v.exact }

// Layouts returns how many layouts of mines fit, or +Inf beyond a float64.
func (v *View) Layouts() float64 { return math.Round(v.layouts.over(huge{fraction: 1})) }

// Probability returns the chance of a mine in a cell. It is 0 or 1 only if certain.
func (v *View) Probability(c Cell) float64 { return v.chance(v.index(c)) }

// IsOpen reports whether a cell shows a number or a blank.
func (v *View) IsOpen(c Cell) bool { return v.kinds[v.index(c)] == open }

// Safe returns the closed cells that are certainly safe, row by row.
func (v *View) Safe() []Cell { return v.all(safe) }

// Mines returns the cells that are certainly mines, row by row.
func (v *View) Mines() []Cell { return v.all(mine) }

// IfShown returns the view after a closed cell has shown a number from 0 to 8, and
// the chance of that. The view is nil if it cannot happen.
func (v *View) IfShown(c Cell, number int) (after *View, chance float64) {
	at := v.index(c)
	if mines, undecided := v.survey(at); number < mines || number > mines+undecided {
		return nil, 0
	}
	p := v.fork()
	if !p.reveal(at, number) || p.propagate() != 0 {
		return nil, 0
	}
	if after = newView(p); after == nil {
		return nil, 0
	}
	return after, min(after.layouts.over(v.layouts), 1)
}

// chanceOf returns the chance that some cells are all mines and others all safe.
func (v *View) chanceOf(mines, safes []int) float64 {
	p := v.fork()
	if slices.ContainsFunc(mines, func(at int) bool { return !p.decide(at, mine) }) ||
		slices.ContainsFunc(safes, func(at int) bool { return !p.decide(at, safe) }) ||
		p.propagate() != 0 || p.minesLeft < 0 {
		return 0
	}
	c := counters.Get().(*counter)
	defer counters.Put(c)
	c.count(&p)
	layouts, _ := c.total(&p)
	return min(layouts.over(v.layouts), 1)
}
