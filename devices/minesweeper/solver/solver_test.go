package solver

import (
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"minebus/devices/minesweeper"
)

var expert = minesweeper.Size{Rows: 16, Cols: 30, Mines: 99}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func same(a, b float64) bool {
	return math.Abs(a-b) < 1e-9 && (a == 0) == (b == 0)
}

func (g *game) analyse(t testing.TB) *View {
	t.Helper()
	view, err := new(Solver).Analyse(g.size, g.display)
	if err != nil {
		t.Fatalf("%v %v: %v", g.size, g.display, err)
	}
	return view
}

// smallGame returns a game with at most maxClosed closed cells, some wrongly flagged.
func smallGame(random *rand.Rand, maxClosed int) *game {
	size := minesweeper.Size{Rows: 2 + random.IntN(3), Cols: 2 + random.IntN(5)}
	size.Mines = 1 + random.IntN(min(size.Cells()-1, maxClosed-3))
	g, closed := deal(random, size), size.Cells()
	for _, i := range random.Perm(size.Cells()) {
		if !g.mined[i] && (closed > maxClosed || random.IntN(8) == 0) {
			g.open(i)
			closed--
		} else if random.IntN(8) == 0 {
			g.display[i] = minesweeper.Flag
		}
	}
	return g
}

func checkChances(t *testing.T, g *game, view *View, layouts []uint) {
	t.Helper()
	if view.Layouts() != float64(len(layouts)) || !view.Exact() {
		t.Fatalf("%v %v: %v layouts, want exactly %d", g.size, g.display, view.Layouts(), len(layouts))
	}
	safe, mines := view.Safe(), view.Mines()
	for i := range g.display {
		c, want := g.cell(i), chanceIn(layouts, i)
		if got := view.Probability(c); !same(got, want) || slices.Contains(mines, c) != (want == 1) ||
			slices.Contains(safe, c) != (want == 0 && !view.IsOpen(c)) {
			t.Fatalf("%v %v: %v has %v, want %v; safe %v, mines %v", g.size, g.display, c, got, want, safe, mines)
		}
		if safest, ok := view.Safest(); !view.IsOpen(c) && want < 1 && (!ok || view.Probability(safest) > want+1e-9) {
			t.Fatalf("%v %v: %v is safer than %v", g.size, g.display, c, safest)
		}
	}
}

func TestChancesMatchBruteForce(t *testing.T) {
	random := seeded()
	for range 600 {
		g := smallGame(random, 13)
		view, b := g.analyse(t), newBrute(g)
		checkChances(t, g, view, b.layouts)
		for i := range g.display {
			if view.IsOpen(g.cell(i)) {
				continue
			}
			numbers := 0
			for number := range 9 {
				layouts := b.showing(b.layouts, i, number)
				after, chance := view.IfShown(g.cell(i), number)
				if want := float64(len(layouts)) / float64(len(b.layouts)); !same(chance, want) || (after == nil) != (want == 0) {
					t.Fatalf("%v %v: cell %d shows %d with chance %v, want %v", g.size, g.display, i, number, chance, want)
				}
				if after != nil {
					checkChances(t, g, after, layouts)
					numbers++
				}
			}
			if numbers > 1 && view.NumberKnown(g.cell(i)) {
				t.Fatalf("%v %v: cell %d can show %d numbers", g.size, g.display, i, numbers)
			}
		}
	}
}

func TestEndgamesAndCoinFlipsArePerfectPlay(t *testing.T) {
	random, flips := seeded(), 0
	for range 700 {
		g := smallGame(random, 8)
		view, b, memo := g.analyse(t), newBrute(g), map[[2]uint]int{}
		if bits.OnesCount(b.closed) == g.size.Mines {
			continue
		}
		want := b.wins(b.layouts, b.closed, memo)
		move, chance, ok := view.Endgame(DefaultEffort)
		if !ok || !same(chance, float64(want)/float64(len(b.layouts))) || b.winsAfter(b.layouts, b.closed, g.index(move), memo) != want {
			t.Fatalf("%v %v: got %v %v %v, want %d wins of %d", g.size, g.display, move, chance, ok, want, len(b.layouts))
		}
		// A narrow search promises no more than its move can give.
		move, chance, ok = view.NarrowEndgame(DefaultEffort, 1)
		if got := b.winsAfter(b.layouts, b.closed, g.index(move), memo); !ok || chance <= 0 || chance*float64(len(b.layouts)) > float64(got)+1e-9 {
			t.Fatalf("%v %v: narrowly got %v %v %v, which wins %d of %d", g.size, g.display, move, chance, ok, got, len(b.layouts))
		}
		if flip, ok := view.CoinFlip(); ok {
			flips++
			if got := b.winsAfter(b.layouts, b.closed, g.index(flip), memo); got != want {
				t.Fatalf("%v %v: the flip at %v wins %d, want %d", g.size, g.display, flip, got, want)
			}
		}
	}
	if flips < 20 {
		t.Errorf("only %d coin flips were checked", flips)
	}
}

// drawn reads rows of "." for closed, "*" for a mine on show, and digits.
func drawn(mines int, rows ...string) *game {
	g := &game{size: minesweeper.Size{Rows: len(rows), Cols: len(rows[0]), Mines: mines}}
	for _, symbol := range strings.Join(rows, "") {
		g.display = append(g.display, byte(strings.IndexRune(".123456780*", symbol)))
	}
	return g
}

func TestStrategyPrimitives(t *testing.T) {
	view := drawn(3, ".1....", ".1....", "......").analyse(t)
	if flip, ok := view.CoinFlip(); ok {
		t.Errorf("found a coin flip at %v", flip)
	}
	view = drawn(5, ".2*...", ".42...", "**....").analyse(t)
	if flip, ok := view.CoinFlip(); !ok || flip.Col != 0 || !same(view.Trap(flip), 0.5) || !view.NumberKnown(flip) {
		t.Errorf("coin flip %v %v with trap %v, want one in column 0", flip, ok, view.Trap(flip))
	}
	view = drawn(3, "1....", ".....", ".....", ".....").analyse(t)
	if got, want := view.Outlook(), 2.0/16; got.Safe != 0 || !same(got.Best, want) || !same(got.Second, want) {
		t.Errorf("outlook %v, want risks of %v", got, want)
	}
	if got, want := view.Guesses(1), []Cell{{0, 4}, {0, 1}, {1, 0}, {1, 1}}; !slices.Equal(got, want) {
		t.Errorf("guesses %v, want %v", got, want)
	}
	if got, _ := view.Safest(); got != (Cell{0, 4}) {
		t.Errorf("the safest is %v, want a corner", got)
	}
	if _, _, ok := view.Endgame(100); ok {
		t.Error("a search went past its effort")
	}
}

func TestImpossibleDisplays(t *testing.T) {
	invalid := drawn(1, "..", "..")
	invalid.display[3] = 77
	for want, g := range map[string]*game{
		"row 0 column 0 does not fit":              drawn(3, "4..", "..."),
		"no layout of 1 mines":                     drawn(1, "2..", "..."),
		"no layout of 4 mines":                     drawn(4, "1..", "..."),
		"no layout of 2 mines":                     drawn(2, "***", "..."),
		"no layout of 3 mines":                     drawn(3, ".1..", ".2.."),
		"row 1 column 1 holds the invalid byte 77": invalid,
	} {
		if _, err := new(Solver).Analyse(g.size, g.display); !errors.Is(err, ErrImpossible) || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", g.display, err, want)
		}
	}
	if _, err := new(Solver).Analyse(expert, make([]byte, 3)); err == nil {
		t.Error("a display of the wrong length was accepted")
	}
}

// play opens safe cells and guesses until the game ends, and shows each position to visit.
func (g *game) play(t testing.TB, s *Solver, visit func(*View)) {
	for {
		cells, err := s.Obvious(g.size, g.display)
		if err != nil {
			t.Fatal(err)
		}
		if len(cells) == 0 {
			view, err := s.Analyse(g.size, g.display)
			if err != nil {
				t.Fatal(err)
			}
			visit(view)
			guess, ok := view.Safest()
			if !ok || g.mined[g.index(guess)] {
				return
			}
			cells = append(view.Safe(), guess)
		}
		for _, c := range cells {
			if g.mined[g.index(c)] {
				t.Fatalf("%v was called safe", c)
			}
			g.open(g.index(c))
		}
	}
}

func TestMemoryChangesNoChance(t *testing.T) {
	random, s := seeded(), new(Solver)
	for range 30 {
		g := deal(random, expert)
		g.play(t, s, func(view *View) {
			fresh := g.analyse(t)
			for i := range g.display {
				if got, want := view.Probability(g.cell(i)), fresh.Probability(g.cell(i)); !same(got, want) {
					t.Fatalf("%v has %v, but %v afresh", g.cell(i), got, want)
				}
			}
		})
	}
}

func TestLargeAndTangledBoards(t *testing.T) {
	largest := minesweeper.Size{Rows: 128, Cols: 128, Mines: 255}
	for _, test := range []struct {
		size  minesweeper.Size
		step  int // between open cells
		exact bool
	}{{largest, 200, true}, {largest, 5, true}, {minesweeper.Size{Rows: 28, Cols: 28, Mines: 255}, 2, false}} {
		g := deal(seeded(), test.size)
		for i := range g.display {
			if c := g.cell(i); c.Row%test.step == 0 && c.Col%test.step == 0 {
				g.open(i)
			}
		}
		view, sum := g.analyse(t), 0.0
		for i, mined := range g.mined {
			chance := view.Probability(g.cell(i))
			if sum += chance; (mined && chance == 0) || (!mined && chance == 1) {
				t.Fatalf("%v: %v is wrongly certain", test, g.cell(i))
			}
		}
		if !(math.Abs(sum-255) < 1e-6) || view.Exact() != test.exact {
			t.Errorf("%v: the chances add up to %v, and exact is %v", test, sum, view.Exact())
		}
	}
}

// guessing returns expert games at each point where nothing is certain.
func guessing(b *testing.B) (games []*game, views []*View) {
	random := seeded()
	for range 100 {
		g := deal(random, expert)
		g.play(b, new(Solver), func(view *View) {
			if _, ok := view.Safest(); ok && len(view.Safe()) == 0 {
				games, views = append(games, &game{size: expert, display: slices.Clone(g.display)}), append(views, view)
			}
		})
	}
	return games, views
}

func BenchmarkAnalyse(b *testing.B) {
	games, _ := guessing(b)
	for i := 0; b.Loop(); i++ {
		games[i%len(games)].analyse(b)
	}
}

func BenchmarkEveryNumberOfACell(b *testing.B) {
	_, views := guessing(b)
	for i := 0; b.Loop(); i++ {
		view := views[i%len(views)]
		cell, _ := view.Safest()
		for number := range 9 {
			view.IfShown(cell, number)
		}
	}
}

func BenchmarkEndgame(b *testing.B) {
	_, views := guessing(b)
	views = slices.DeleteFunc(views, func(v *View) bool { return v.Layouts() > 2000 })
	for i := 0; b.Loop(); i++ {
		views[i%len(views)].Endgame(DefaultEffort)
	}
}
