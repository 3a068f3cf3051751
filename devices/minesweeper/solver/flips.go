package solver

import "slices"

// A coin flip is two layouts that differ in a few cells, and that no cell outside
// those can tell apart. One of the two is lost however well the game is played.

// maxWalls is how many undecided cells a trap may need to be mines. Traps that need
// more are too unlikely to matter.
const maxWalls = 2

// CoinFlip returns a guess that costs nothing: whenever the cell is a mine, it is
// part of a coin flip that no other move can settle. Taking it at once is as good
// as any play, since its number may help elsewhere. It does not find every one.
func (v *View) CoinFlip() (Cell, bool) {
	if !v.exact {
		return Cell{}, false
	}
	at := v.chain()
	if at == 0 {
		v.findTraps()
		at = v.forced
	}
	return v.cell(at), at != 0
}

// Trap returns the part of a cell's risk that is lost anyway: the chance of the
// losing side of each likely coin flip that has this cell as a mine. It looks at
// pairs and 2x2 squares on the frontier.
func (v *View) Trap(c Cell) float64 {
	v.findTraps()
	return min(v.traps[v.index(c)], v.Probability(c))
}

// chain looks for cells that are mine and safe by turns, because clues with one
// mine in two cells link them, and that nothing else can tell apart.
func (v *View) chain() int {
	links := map[int][]int{}
	for _, clue := range v.clues {
		if mines, undecided := v.survey(clue.at); undecided == 2 && clue.shown-mines == 1 {
			pair := make([]int, 0, 2)
			for _, offset := range &v.around {
				if v.kinds[clue.at+offset].undecided() {
					pair = append(pair, clue.at+offset)
				}
			}
			links[pair[0]], links[pair[1]] = append(links[pair[0]], pair[1]), append(links[pair[1]], pair[0])
		}
	}
	for _, start := range v.frontier {
		if links[start] == nil {
			continue
		}
		var sides [2][]int
		var walk func(at, side int)
		walk = func(at, side int) {
			if next := links[at]; next != nil {
				delete(links, at)
				sides[side] = append(sides[side], at)
				for _, other := range next {
					walk(other, 1-side)
				}
			}
		}
		walk(start, 0)
		if _, sealed := v.walls(sides[0], sides[1], 0); sealed && len(sides[0]) == len(sides[1]) {
			return start
		}
	}
	return 0
}

// walls returns the undecided cells that must be mines if nothing is to tell mines
// on one side from mines on the other. It reports false if a safe cell can tell, or
// if it takes more than limit.
func (v *View) walls(one, other []int, limit int) (walls []int, sealed bool) {
	for _, side := range [2][]int{one, other} {
		for _, member := range side {
			for _, offset := range &v.around {
				at := member + offset
				k := v.kinds[at]
				if k == outside || k == mine || slices.Contains(one, at) || slices.Contains(other, at) ||
					slices.Contains(walls, at) || v.touching(at, one) == v.touching(at, other) {
					continue
				}
				if !k.undecided() || len(walls) == limit {
					return nil, false
				}
				walls = append(walls, at)
			}
		}
	}
	return walls, true
}

func (v *View) touching(at int, cells []int) (count int) {
	for _, cell := range cells {
		if v.near(at, cell) {
			count++
		}
	}
	return count
}

func (v *View) findTraps() {
	if v.traps != nil {
		return
	}
	v.traps = map[int]float64{}
	for at, k := range v.kinds {
		if k.undecided() && v.exact {
			right, below := at+1, at+v.stride()
			v.weighTrap([]int{at}, []int{right})
			v.weighTrap([]int{at}, []int{below})
			v.weighTrap([]int{at, below + 1}, []int{right, below})
		}
	}
}

// weighTrap credits the cells of one possible coin flip with its chance.
func (v *View) weighTrap(one, other []int) {
	const rounding = 1e-11
	onFrontier := false
	for _, side := range [2][]int{one, other} {
		for _, at := range side {
			if !v.kinds[at].undecided() {
				return
			}
			onFrontier = onFrontier || v.kinds[at] != interior
		}
	}
	if !onFrontier {
		return
	}
	walls, sealed := v.walls(one, other, maxWalls)
	if !sealed {
		return
	}
	chance := v.chanceOf(slices.Concat(walls, one), other)
	for _, at := range slices.Concat(one, other) {
		v.traps[at] += chance
		if v.forced == 0 && chance > rounding && chance > v.chance(at)-rounding {
			v.forced = at
		}
	}
	for _, at := range walls {
		v.traps[at] += chance
	}
}
