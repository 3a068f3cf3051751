package solver

import (
	"math"
	"slices"
)

// These features stand for guesses that lie ahead. They are quicker and rougher than Trap.

// walled returns the chance that some cells are all walls, were they independent.
func (v *View) walled(cells []int) float64 {
	chance := 1.0
	for _, at := range cells {
		if k := v.kinds[at]; k != outside {
			chance *= v.chances[k]
		}
		if chance == 0 {
			break
		}
	}
	return chance
}

// measurePair adds the chance that a cell and the one a step on end as a coin flip.
func (s *surveyor) measurePair(at, step, across int) {
	if s.kinds[at+step] != s.kinds[at] {
		return
	}
	before, after := at-step, at+2*step
	walls := []int{before - across, before, before + across, after - across, after, after + across}
	sealed := s.walled(walls)
	if sealed == 0 {
		return
	}
	p := s.chance(at)
	split := p * (1 - p) // the chance of a mine here and none there
	for _, clue := range s.clues {
		if !s.near(clue.at, at) {
			continue
		}
		mines, undecided := s.survey(clue.at)
		need := clue.shown - mines
		spare := need - 1 // mines that neither the pair nor the walls take
		for _, wall := range walls {
			if s.kinds[wall].undecided() && s.near(wall, clue.at) {
				spare--
			}
		}
		if spare < 0 || need == undecided {
			return
		}
		if spare == 0 || need == undecided-1 {
			split = min(p, 1-p)
		}
	}
	chance := float64(sealed * split)
	if sealed == 1 {
		s.f[sealedPairs] += chance
	} else {
		s.f[likelyPairs] += chance
	}
	s.f[likeliestPair] = max(s.f[likeliestPair], chance)
}

// measureSquares is measurePair for each 2x2 square whose first frontier cell is the given one.
func (s *surveyor) measureSquares(at int) {
	down := s.stride()
	for place, first := range [4]int{at, at - 1, at - down, at - down - 1} {
		square := [4]kind{s.kinds[first], s.kinds[first+1], s.kinds[first+down], s.kinds[first+down+1]}
		if !min(square[0], square[1], square[2], square[3]).undecided() ||
			slices.ContainsFunc(square[:place], func(k kind) bool { return k != interior }) {
			continue
		}
		if sealed := s.walled([]int{first - down - 1, first - down + 2, first + 2*down - 1, first + 2*down + 2}); sealed > 0 {
			// The chance of mines on one diagonal alone lies between the product and the least of these.
			a, b, c, d := s.chances[square[0]], 1-s.chances[square[1]], 1-s.chances[square[2]], s.chances[square[3]]
			s.f[likelySquares] += float64(sealed * math.Sqrt(a*b*c*d*min(a, b, c, d)))
		}
	}
}

// An area is a region that is left once the certain cells are taken out.
type area struct {
	parent kind
	cells  int
	coast  int     // its cells that touch the interior; an island has none
	risk   float64 // of its safest cell that tells something
	led    bool    // a lead touches it
}

// areas is a union-find over the kinds of boxes.
type areas []area

func newAreas(kinds int) areas {
	all := make(areas, kinds)
	for k := range all {
		all[k] = area{parent: kind(k), risk: noGuess}
	}
	return all
}

func (all areas) of(k kind) *area {
	for all[k].parent != k {
		all[k].parent = all[all[k].parent].parent
		k = all[k].parent
	}
	return &all[k]
}

func (all areas) join(one, other kind) { all.of(other).parent = all.of(one).parent }

func (all areas) measure(f *Features) {
	for _, a := range all {
		switch {
		case a.cells == 0:
		case a.coast == 0 && a.led:
			f[ledIslandRisk] += a.risk
		case a.coast == 0:
			f[stuckIslands]++
			f[stuckIslandRisk] += a.risk
		case a.led:
			f[ledCoastRisk] += a.risk
		default:
			f[stuckCoastRisk] += a.risk
			f[narrowCoastRisk] += a.risk / float64(a.coast)
		}
	}
}
