package solver

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"minebus/devices/minesweeper"
)

// A game is a board with its mines, and what the player sees of it.
type game struct {
	size    minesweeper.Size
	mined   []bool
	display []byte
}

func deal(random *rand.Rand, size minesweeper.Size) *game {
	g := &game{size, make([]bool, size.Cells()), make([]byte, size.Cells())}
	for _, i := range random.Perm(size.Cells())[:size.Mines] {
		g.mined[i] = true
	}
	return g
}

func (g *game) cell(i int) Cell  { return Cell{i / g.size.Cols, i % g.size.Cols} }
func (g *game) index(c Cell) int { return c.Row*g.size.Cols + c.Col }

func (g *game) neighbours(i int) (cells []int) {
	for place := range 9 {
		c := Cell{g.cell(i).Row + place/3 - 1, g.cell(i).Col + place%3 - 1}
		if place != 4 && g.size.Contains(c.Row, c.Col) {
			cells = append(cells, g.index(c))
		}
	}
	return cells
}

// open shows a cell if it is safe, without a flood.
func (g *game) open(i int) {
	if g.mined[i] {
		return
	}
	g.display[i] = 0
	for _, n := range g.neighbours(i) {
		if g.mined[n] {
			g.display[i]++
		}
	}
	if g.display[i] == 0 {
		g.display[i] = minesweeper.Blank
	}
}

// A brute answers questions about a small game by listing layouts, a bit to a cell.
type brute struct {
	around  []uint
	closed  uint
	layouts []uint
}

func newBrute(g *game) *brute {
	b := &brute{around: make([]uint, g.size.Cells())}
	for i, shown := range g.display {
		for _, n := range g.neighbours(i) {
			b.around[i] |= 1 << n
		}
		if !minesweeper.IsOpen(shown) {
			b.closed |= 1 << i
		}
	}
	for layout := b.closed; layout != 0; layout = (layout - 1) & b.closed {
		fits := bits.OnesCount(layout) == g.size.Mines
		for i := 0; fits && i < len(g.display); i++ {
			fits = b.closed>>i&1 == 1 || b.number(layout, i) == int(g.display[i]%minesweeper.Blank)
		}
		if fits {
			b.layouts = append(b.layouts, layout)
		}
	}
	return b
}

func (b *brute) number(layout uint, i int) int { return bits.OnesCount(layout & b.around[i]) }

// showing returns the layouts in which a cell is safe and shows a number.
func (b *brute) showing(layouts []uint, i, number int) []uint {
	return slices.DeleteFunc(slices.Clone(layouts), func(l uint) bool { return l>>i&1 == 1 || b.number(l, i) != number })
}

func chanceIn(layouts []uint, i int) float64 {
	mined := 0
	for _, layout := range layouts {
		mined += int(layout >> i & 1)
	}
	return float64(mined) / float64(len(layouts))
}

// wins tries every order of moves, with no short cuts but a memo.
func (b *brute) wins(layouts []uint, closed uint, memo map[[2]uint]int) int {
	if len(layouts) <= 1 {
		return len(layouts)
	}
	state := [2]uint{closed, layouts[0]} // one layout fixes all that the open cells show
	if _, known := memo[state]; !known {
		for i := range b.around {
			if closed>>i&1 == 1 {
				memo[state] = max(memo[state], b.winsAfter(layouts, closed, i, memo))
			}
		}
	}
	return memo[state]
}

func (b *brute) winsAfter(layouts []uint, closed uint, i int, memo map[[2]uint]int) (wins int) {
	for number := range 9 {
		wins += b.wins(b.showing(layouts, i, number), closed&^(1<<i), memo)
	}
	return wins
}
