package solver

import (
	"math"
	"testing"

	"minebus/devices/minesweeper"
)

func TestProspectsFollowExactEndgames(t *testing.T) {
	random := seeded()
	var count, estimates, truths, products, estimateSquares, truthSquares float64
	for range 300 {
		deal(random, minesweeper.Size{Rows: 10, Cols: 10, Mines: 18}).play(t, new(Solver), func(view *View) {
			if view.Layouts() < 20 || view.Layouts() > 500 {
				return
			}
			if _, truth, ok := view.Endgame(DefaultEffort); ok {
				estimate := view.Prospects()
				count, estimates, truths = count+1, estimates+estimate, truths+truth
				products, estimateSquares, truthSquares = products+estimate*truth, estimateSquares+estimate*estimate, truthSquares+truth*truth
			}
		})
	}
	correlation := (count*products - estimates*truths) /
		math.Sqrt((count*estimateSquares-estimates*estimates)*(count*truthSquares-truths*truths))
	if bias := (estimates - truths) / count; count < 50 || correlation < 0.7 || math.Abs(bias) > 0.1 {
		t.Errorf("over %v endgames the correlation is %.2f and the bias %.2f", count, correlation, bias)
	}
}

func TestProspectsAreAChanceOnAnyBoard(t *testing.T) {
	random := seeded()
	check := func(view *View) {
		if got := view.Prospects(); !(got > 0 && got <= 1) || (view.undecided == 0 && got != 1) {
			t.Fatalf("%v with %d undecided cells: prospects of %v", view.size, view.undecided, got)
		}
	}
	for range 500 {
		check(smallGame(random, 13).analyse(t))
	}
	for _, size := range []minesweeper.Size{expert, {Rows: 2, Cols: 128, Mines: 30}, {Rows: 128, Cols: 128, Mines: 2500}, {Rows: 9, Cols: 9, Mines: 70}} {
		deal(random, size).play(t, new(Solver), check)
	}
}

func TestFeaturesSeeASealedPair(t *testing.T) {
	f := drawn(5, ".2*...", ".42...", "**....").analyse(t).Features()
	if f[sealedPairs] != 0.5 || f[stuckIslands] != 1 || f[silentRisk] != 1 {
		t.Errorf("sealed pairs %v, islands %v, silent risk %v; want 0.5, 1 and 1", f[sealedPairs], f[stuckIslands], f[silentRisk])
	}
}

func TestANarrowEndgameNeedsLessEffort(t *testing.T) {
	const effort = 200_000
	view := drawn(4, "1....", ".....", ".....", ".....").analyse(t)
	if _, _, ok := view.Endgame(effort); ok {
		t.Fatal("the full search is too easy for this test")
	}
	_, narrow, ok := view.NarrowEndgame(effort, 2)
	_, perfect, _ := view.Endgame(100 * DefaultEffort)
	if !ok || narrow > perfect || narrow < perfect-0.03 {
		t.Errorf("the narrow search wins %v (%v), and perfect play %v", narrow, ok, perfect)
	}
}

func BenchmarkProspects(b *testing.B) {
	_, views := guessing(b)
	for i := 0; b.Loop(); i++ {
		views[i%len(views)].Prospects()
	}
}
