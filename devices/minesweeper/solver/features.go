package solver

import "math"

// The features of a position, which Prospects weighs. A lead is a safe cell whose
// number is not known, and a position without one is stuck. Doubt is the variance
// p(1-p) of a cell. A wall is a certain mine or the border.
const (
	// The board as a whole.
	undecidedShare = iota // of an expert board
	undecidedRoot
	decidedCells
	density
	interiorRisk
	interiorDanger // grows with the size of the interior and the cube of its risk
	layoutBits
	fewLayoutBits // the same, on a scale for endgames
	interiorCorners
	interiorEdges

	// The leads.
	leads
	leadsByInterior
	leadInterior // interior cells beside leads
	leadShelter  // is high if leads have few of those
	leadBlank    // the chance that some lead has no new mine beside it
	leadDoubt    // of the frontier beside leads
	leadFocus    // the frontier's largest share of the doubt round one lead

	// The guesses that tell something.
	firstRisk
	secondRisk
	thirdRisk
	blankRisk // the least risk, after a discount for the chance of a blank
	lowRisks
	stuck // the next five are 0 unless this is 1
	stuckFirstRisk
	stuckSecondRisk
	stuckBlankRisk
	stuckShelteredRisk // the least risk, after a discount for few interior neighbours
	stuckBlank         // the best chance of a blank

	// The frontier.
	frontierCells
	excessRisk // over that of the interior
	doubt
	doubtByWalls
	doubtCornered // of cells with three walls or more
	doubtCrowded  // shared out among undecided neighbours
	shelteredCells
	silentRisk // of cells whose number is known
	pairClues
	tightClues

	// Coin flips, by rough chances.
	sealedPairs
	likelyPairs
	likeliestPair
	likelySquares

	// The least risk in each region, by whether it has a lead and borders the interior.
	stuckIslands
	stuckIslandRisk
	ledIslandRisk
	stuckCoastRisk
	narrowCoastRisk
	ledCoastRisk

	featureCount
)

// Features are the measures of a position that a Network reads.
type Features [featureCount]float64

// The discounts on the risk of a guess, and the risk that stands for having none.
const blankDiscount, shelterDiscount, noGuess = 0.15, 0.1, 0.5

// saturate maps 0 and upwards to 0 to 1, and half to a half.
func saturate(x, half float64) float64 { return x / (x + half) }

// A neighbourhood sums up the eight cells round one.
type neighbourhood struct {
	undecided, interior, walls float64
	blank                      float64 // the chance of no new mine, were the cells independent
	doubt, frontierDoubt       float64
}

func (v *View) neighbourhood(at int) neighbourhood {
	n := neighbourhood{blank: 1}
	for _, offset := range &v.around {
		switch k := v.kinds[at+offset]; {
		case k.undecided():
			p := v.chances[k]
			n.undecided++
			n.blank *= 1 - p
			n.doubt += float64(p * (1 - p))
			if k == interior {
				n.interior++
			} else {
				n.frontierDoubt += float64(p * (1 - p))
			}
		case k == mine || k == outside:
			n.walls++
		}
	}
	return n
}

// A surveyor works out the features of a view.
type surveyor struct {
	*View
	f     Features
	areas areas
}

// Features measures the position.
func (v *View) Features() Features {
	s := surveyor{View: v, areas: newAreas(len(v.chances))}
	f := &s.f
	f[firstRisk], f[secondRisk], f[thirdRisk], f[blankRisk], f[stuckShelteredRisk] = noGuess, noGuess, noGuess, noGuess, noGuess
	s.measureBoard()
	s.measureRim()
	s.measureClues()
	s.measureLeads()
	s.measureFrontier()
	s.areas.measure(f)
	if f[leads] == 0 {
		f[stuck], f[stuckFirstRisk], f[stuckSecondRisk], f[stuckBlankRisk] = 1, f[firstRisk], f[secondRisk], f[blankRisk]
	} else {
		f[stuckShelteredRisk], f[stuckBlank] = 0, 0
	}
	return s.f
}

// measureBoard caps its features at about those of an expert board, the largest that the weights have met.
func (s *surveyor) measureBoard() {
	const mostCells, mostBits, mostRisk, mostDanger = 480, 400, 0.5, 0.35
	f, cells, inland := &s.f, float64(max(s.undecided, 1)), s.undecided-len(s.frontier)
	f[undecidedShare] = min(cells, mostCells) / mostCells
	f[undecidedRoot] = math.Sqrt(f[undecidedShare])
	f[decidedCells] = saturate(float64(s.size.Cells())-cells, 10)
	f[density] = min(float64(s.minesLeft)/cells, mostRisk)
	f[interiorRisk] = f[density]
	if inland > 0 {
		f[interiorRisk] = min(s.chances[interior], mostRisk)
	}
	for range min(inland, 3) {
		s.rank(f[interiorRisk])
	}
	risk := min(f[interiorRisk], mostDanger)
	f[interiorDanger] = f[undecidedShare] * risk * risk * risk * 100
	bits := float64(s.layouts.exponent-2) + s.layouts.fraction + s.layouts.fraction // near enough to log2
	f[layoutBits], f[fewLayoutBits] = min(bits, mostBits)/mostBits, saturate(bits, 16)
}

// rank enters the risk of a guess among the least three.
func (s *surveyor) rank(risk float64) {
	for i := firstRisk; i <= thirdRisk; i++ {
		if risk < s.f[i] {
			s.f[i], risk = risk, s.f[i]
		}
	}
}

func (s *surveyor) measureRim() {
	const mostEdges = 88
	f, stride, rows, cols := &s.f, s.stride(), s.size.Rows, s.size.Cols
	for _, at := range [4]int{stride + 1, stride + cols, rows*stride + 1, rows*stride + cols} {
		if s.kinds[at] == interior {
			f[interiorCorners]++
			f[blankRisk] = min(f[blankRisk], f[interiorRisk]-float64(blankDiscount*s.neighbourhood(at).blank))
		}
	}
	edges := 0
	side := func(corner, step, length int) {
		for i := 1; i < length-1; i++ {
			if s.kinds[corner+i*step] == interior {
				edges++
			}
		}
	}
	side(stride+1, 1, cols)
	side(rows*stride+1, 1, cols)
	side(stride+1, stride, rows)
	side(stride+cols, stride, rows)
	f[interiorEdges] = float64(min(edges, mostEdges))
}

func (s *surveyor) measureClues() {
	for _, clue := range s.clues {
		var last kind
		cells := 0
		for _, offset := range &s.around {
			if k := s.kinds[clue.at+offset]; k >= firstBox {
				if cells > 0 {
					s.areas.join(last, k)
				}
				last = k
				cells++
			}
		}
		if cells == 2 {
			s.f[pairClues]++
		}
		if cells > 0 {
			s.f[tightClues] += 1 / float64(cells)
		}
	}
}

func (s *surveyor) measureLeads() {
	f, noBlank := &s.f, 1.0
	for at, k := range s.kinds {
		if k != safe || s.numberKnown(at) {
			continue
		}
		n := s.neighbourhood(at)
		noBlank = float64(noBlank * (1 - n.blank))
		f[leads]++
		f[leadsByInterior] += min(n.interior, 1)
		f[leadInterior] += n.interior
		f[leadShelter] += 1 / (1 + float64(n.interior*n.interior))
		f[leadDoubt] += n.frontierDoubt
		f[leadFocus] = max(f[leadFocus], n.frontierDoubt/n.doubt)
		for _, offset := range &s.around {
			if k := s.kinds[at+offset]; k >= firstBox {
				s.areas.of(k).led = true
			}
		}
	}
	f[leads], f[leadsByInterior] = saturate(f[leads], 1.5), saturate(f[leadsByInterior], 1.5)
	f[leadInterior], f[leadShelter] = saturate(f[leadInterior], 6), saturate(f[leadShelter], 1)
	f[leadBlank], f[leadDoubt] = 1-noBlank, saturate(f[leadDoubt], 1)
}

func (s *surveyor) measureFrontier() {
	const lowRisk = 0.15
	f := &s.f
	for _, at := range s.frontier {
		p, n, area := s.chance(at), s.neighbourhood(at), s.areas.of(s.kinds[at])
		area.cells++
		if n.interior > 0 {
			area.coast++
		} else {
			f[shelteredCells]++
		}
		if n.interior == 0 && s.numberKnown(at) {
			f[silentRisk] += min(p, 1-p)
		} else {
			s.rank(p)
			area.risk = min(area.risk, p)
			f[blankRisk] = min(f[blankRisk], p-float64(blankDiscount*n.blank))
			f[stuckShelteredRisk] = min(f[stuckShelteredRisk], p-shelterDiscount/(1+n.interior))
			f[stuckBlank] = max(f[stuckBlank], (1-p)*(1-p)*n.blank)
			f[lowRisks] += max(0, lowRisk-p)
		}
		variance := float64(p * (1 - p))
		f[excessRisk] += p - f[interiorRisk]
		f[doubt] += variance
		f[doubtByWalls] += float64(variance * n.walls)
		f[doubtCrowded] += variance / (1 + n.undecided)
		if n.walls >= 3 {
			f[doubtCornered] += variance
		}
		s.measurePair(at, 1, s.stride())
		s.measurePair(at, s.stride(), 1)
		s.measureSquares(at)
	}
	f[frontierCells], f[lowRisks] = saturate(float64(len(s.frontier)), 30), saturate(f[lowRisks], 0.3)
}
