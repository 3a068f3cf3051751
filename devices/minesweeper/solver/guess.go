package solver

import (
	"cmp"
	"slices"
)

// Safest returns the closed cell that is least likely to be a mine. Of equals it
// takes a corner, then the one with the fewest undecided neighbours. It reports
// false if only mines are left.
func (v *View) Safest() (Cell, bool) {
	best, bestChance, bestRank := 0, 1.0, 0
	for at, k := range v.kinds {
		if chance := v.chances[k]; (k == safe || k.undecided()) && chance <= bestChance {
			_, rank := v.survey(at)
			if v.isCorner(at) {
				rank = -1
			}
			if chance < bestChance || rank < bestRank {
				best, bestChance, bestRank = at, chance, rank
			}
		}
	}
	return v.cell(best), best != 0
}

func (v *View) isCorner(at int) bool {
	c := v.cell(at)
	return (c.Row == 0 || c.Row == v.size.Rows-1) && (c.Col == 0 || c.Col == v.size.Cols-1)
}

// Guesses returns the undecided cells, safest first. The cells that touch no number
// are all equally safe, and it keeps at most inland of them: those with the fewest
// neighbours of the same sort, since their numbers are the likeliest to help.
func (v *View) Guesses(inland int) []Cell {
	type guess struct{ at, rank int }
	var guesses []guess
	var seen [9]bool // cells far from any number differ only in how many neighbours they have
	for at, k := range v.kinds {
		if k != interior {
			continue
		}
		_, undecided := v.survey(at)
		unseen := 0
		for _, offset := range &v.around {
			if v.kinds[at+offset] == interior {
				unseen++
			}
		}
		if unseen == undecided {
			if seen[unseen] {
				continue
			}
			seen[unseen] = true
		}
		guesses = append(guesses, guess{at, unseen*9 + undecided})
	}
	byPromise := func(a, b guess) int {
		return cmp.Or(cmp.Compare(v.chance(a.at), v.chance(b.at)), a.rank-b.rank, a.at-b.at)
	}
	slices.SortFunc(guesses, byPromise)
	guesses = guesses[:min(len(guesses), max(inland, 0))]
	for _, at := range v.frontier {
		_, undecided := v.survey(at)
		guesses = append(guesses, guess{at, undecided})
	}
	slices.SortFunc(guesses, byPromise)
	cells := make([]Cell, len(guesses))
	for i, g := range guesses {
		cells[i] = v.cell(g.at)
	}
	return cells
}

// NumberKnown reports whether a cell can show only one number, so that opening it
// tells nothing but that it was safe. It is a quick test that misses some such
// cells; IfShown finds them all.
func (v *View) NumberKnown(c Cell) bool { return v.numberKnown(v.index(c)) }

// numberKnown tries to cover the undecided cells of the 3x3 block round a cell with
// whole clues that do not overlap, which fixes the mines in the block.
func (v *View) numberKnown(at int) bool {
	var block [9]int
	size := 0
	for _, offset := range &v.around {
		switch k := v.kinds[at+offset]; {
		case k == interior:
			return false
		case k.undecided():
			block[size] = at + offset
			size++
		}
	}
	if size == 0 {
		return true
	}
	if v.kinds[at] >= firstBox {
		block[size] = at
		size++
	}
	uncovered := uint(1)<<size - 1
	for _, clue := range v.clues {
		covers, count := uint(0), 0
		for i, cell := range block[:size] {
			if v.near(cell, clue.at) {
				covers |= 1 << i
				count++
			}
		}
		if count > 0 && covers&^uncovered == 0 {
			if _, undecided := v.survey(clue.at); undecided == count {
				uncovered &^= covers
			}
		}
	}
	return uncovered == 0
}

// An Outlook is how good the next move looks. Cells whose number is known do not
// count, since opening them leads nowhere.
type Outlook struct {
	// Safe is the number of certainly safe cells.
	Safe int
	// Best and Second are the chances of a mine in the two safest cells. Second is
	// Best if there is one cell, and both are 0 if there is none.
	Best, Second float64
}

// Outlook sums up the moves that there are.
func (v *View) Outlook() Outlook {
	o := Outlook{Best: 1, Second: 1}
	consider := func(chance float64) {
		o.Best, o.Second = min(o.Best, chance), min(o.Second, max(o.Best, chance))
	}
	for at, k := range v.kinds {
		if k == safe && !v.numberKnown(at) {
			o.Safe++
			consider(0)
		}
	}
	for range min(v.undecided-len(v.frontier), 2) {
		consider(v.chances[interior])
	}
	for _, at := range v.frontier {
		if chance := v.chance(at); chance < o.Second && !v.numberKnown(at) {
			consider(chance)
		}
	}
	if o.Best == 1 {
		o.Best = 0
	}
	if o.Second == 1 {
		o.Second = o.Best
	}
	return o
}
