package solver

import (
	"math/bits"
	"slices"
)

// The bounds of an endgame search.
const (
	// MaxEndgameLayouts is the most layouts that a search takes on.
	MaxEndgameLayouts = 100_000
	// DefaultEffort suits a search of a few thousand layouts.
	DefaultEffort   = 1_000_000
	maxEndgameCells = 64 // a layout is a bit for each
	// A narrow search is this many times wider at its first move, and tries every
	// cell once it is down to fewLayouts.
	firstMoveWidths, fewLayouts = 4, 16
)

// A search plays out every way that a game can go on.
type search struct {
	cells  []int    // the undecided ones, then the safe ones beside them
	around []uint64 // the neighbours of each
	effort int      // what is left; each layout that is looked at costs one
	width  int      // how many guesses it tries in a position; 0 is all
	stack  []uint64 // holds the sets of layouts on the current line of play
	wins   map[uint64]int
}

// Endgame returns the move that wins most often under perfect play, and the chance
// that it does. It reports false if nothing is left to open, if the view is not
// exact, or if there are over 64 undecided cells or MaxEndgameLayouts layouts, or
// once it has looked at a layout effort times.
func (v *View) Endgame(effort int) (move Cell, chance float64, ok bool) {
	return v.NarrowEndgame(effort, 0)
}

// NarrowEndgame is Endgame for a player who tries only the width most promising
// guesses in each position, or all if width is 0. It reaches much larger endgames.
// The chance is that of this player, so perfect play may win more.
func (v *View) NarrowEndgame(effort, width int) (move Cell, chance float64, ok bool) {
	move, ok = v.Safest()
	if !ok || !v.exact || v.undecided > maxEndgameCells || v.Layouts() > MaxEndgameLayouts {
		return Cell{}, 0, false
	}
	s := newSearch(v, effort)
	s.width = min(width, maxEndgameCells)
	layouts := s.list(v)
	if s.effort < 0 {
		return Cell{}, 0, false
	}
	wins, best := s.choose(layouts, 0)
	if s.effort < 0 {
		return Cell{}, 0, false
	}
	if best >= 0 && v.Probability(move) > 0 {
		move = v.cell(s.cells[best])
	}
	return move, float64(wins) / float64(len(layouts)), true
}

func newSearch(v *View, effort int) *search {
	s := &search{cells: slices.Clone(v.frontier), effort: effort, wins: map[uint64]int{}}
	for _, wanted := range []kind{interior, safe} {
		for at, k := range v.kinds {
			if k != wanted {
				continue
			}
			if _, undecided := v.survey(at); k == interior || undecided > 0 {
				s.cells = append(s.cells, at)
			}
		}
	}
	for _, at := range s.cells {
		s.around = append(s.around, s.beside(v, at))
	}
	return s
}

// beside returns the undecided neighbours of a cell.
func (s *search) beside(v *View, at int) (mask uint64) {
	for i, other := range s.cells[:v.undecided] {
		if other != at && v.near(at, other) {
			mask |= 1 << i
		}
	}
	return mask
}

// list returns every layout that fits.
func (s *search) list(v *View) (layouts []uint64) {
	type demand struct {
		cells uint64
		mines int
	}
	demands := make([][]demand, v.undecided)
	for _, clue := range v.clues {
		found, _ := v.survey(clue.at)
		d := demand{s.beside(v, clue.at), clue.shown - found}
		for rest := d.cells; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			demands[i] = append(demands[i], d)
		}
	}
	var fill func(next int, layout uint64, mines int)
	fill = func(next int, layout uint64, mines int) {
		if s.effort--; s.effort < 0 || mines < 0 || mines > v.undecided-next {
			return
		}
		if next > 0 {
			for _, d := range demands[next-1] {
				if lacking := d.mines - bits.OnesCount64(layout&d.cells); lacking < 0 || lacking > bits.OnesCount64(d.cells>>next) {
					return
				}
			}
		}
		if next == v.undecided || (mines == 0 && next >= len(v.frontier)) {
			layouts = append(layouts, layout)
			return
		}
		fill(next+1, layout, mines)
		fill(next+1, layout|1<<next, mines-1)
	}
	fill(0, 0, v.minesLeft)
	return layouts
}

// value returns in how many of some layouts perfect play wins. If that is at most
// floor, it may return any number from there to floor.
func (s *search) value(layouts []uint64, floor int) int {
	if len(layouts) == 1 || len(layouts) <= floor || s.effort < 0 {
		return len(layouts)
	}
	s.effort -= len(layouts)
	var hash uint64
	for _, layout := range layouts {
		hash += mix(layout)
	}
	// A negative entry is only an upper bound.
	known := s.wins[hash]
	if known > 0 || (known < 0 && -known <= floor) {
		return max(known, -known)
	}
	wins, _ := s.choose(layouts, floor)
	if s.wins[hash] = wins; wins <= floor {
		s.wins[hash] = -wins
	}
	return wins
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// choose is value with the best cell, which is -1 if no cell tells anything.
func (s *search) choose(layouts []uint64, floor int) (wins, cell int) {
	some, all := uint64(0), ^uint64(0)
	for _, layout := range layouts {
		some, all = some|layout, all&layout
	}
	varying := some &^ all
	for i, around := range s.around {
		if some>>i&1 == 0 && around&varying != 0 && s.tells(layouts, i) {
			return s.try(layouts, i, floor), i
		}
	}
	var mined [maxEndgameCells]int
	for _, layout := range layouts {
		for rest := layout & varying; rest != 0; rest &= rest - 1 {
			mined[bits.TrailingZeros64(rest)]++
		}
	}
	// A cell that tells nothing can wait. If all are like that, one layout wins.
	wins, cell = max(floor, 1), -1
	width, costs := s.order(len(layouts), varying, mined)
	for varying != 0 && width > 0 {
		next := bits.TrailingZeros64(varying)
		for rest := varying; rest != 0; rest &= rest - 1 {
			if i := bits.TrailingZeros64(rest); costs[i] < costs[next] {
				next = i
			}
		}
		varying &^= 1 << next
		hopeless := len(layouts)-mined[next] <= wins
		if hopeless && (s.width == 0 || len(layouts) <= fewLayouts) {
			break // the rest are no safer
		}
		if !hopeless && s.tells(layouts, next) {
			width--
			if result := s.try(layouts, next, wins); result > wins {
				wins, cell = result, next
			}
		}
	}
	return wins, cell
}

// order returns how many guesses to try, and their costs; the cheapest goes first.
// A narrow search adds 1% of risk for each neighbour in doubt, since a number with
// few of those settles more.
func (s *search) order(layouts int, varying uint64, mined [maxEndgameCells]int) (width int, costs [maxEndgameCells]int) {
	if s.width == 0 || layouts <= fewLayouts {
		return maxEndgameCells, mined
	}
	for rest := varying; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		costs[i] = 100*mined[i] + layouts*bits.OnesCount64(s.around[i]&varying)
	}
	if len(s.stack) == 0 {
		return firstMoveWidths * s.width, costs
	}
	return s.width, costs
}

// tells reports whether a cell can show more than one number.
func (s *search) tells(layouts []uint64, cell int) bool {
	var numbers uint
	for _, layout := range layouts {
		if layout>>cell&1 == 0 {
			if numbers |= 1 << bits.OnesCount64(layout&s.around[cell]); numbers&(numbers-1) != 0 {
				return true
			}
		}
	}
	return false
}

// try is value for play that starts by opening a given cell.
func (s *search) try(layouts []uint64, cell, floor int) int {
	s.effort -= len(layouts)
	around := s.around[cell]
	var sizes, ends [9]int
	for _, layout := range layouts {
		if layout>>cell&1 == 0 {
			sizes[bits.OnesCount64(layout&around)]++
		}
	}
	hope := 0 // the wins if every outcome that is not yet searched were won
	for number, size := range sizes {
		ends[number] = hope
		hope += size
	}
	base := len(s.stack)
	s.stack = slices.Grow(s.stack, hope)[:base+hope]
	sorted := s.stack[base:]
	for _, layout := range layouts {
		if layout>>cell&1 == 0 {
			number := bits.OnesCount64(layout & around)
			sorted[ends[number]] = layout
			ends[number]++
		}
	}
	for number, size := range sizes {
		if size > 0 && hope > floor {
			hope -= size
			hope += s.value(sorted[ends[number]-size:ends[number]], max(floor-hope, 0))
		}
	}
	s.stack = s.stack[:base]
	return hope
}
