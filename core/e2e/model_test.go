package e2e

import (
	"fmt"
	"iter"

	"minebus/devices/minesweeper"
)

// A model is the rules of Minesweeper, written for plainness. Cells are
// numbered row by row.
type model struct {
	minesweeper.Size
	mined       []bool
	shown       []byte
	open, flags int
	over        bool
	reported    [2]int // the counts in the last status line
	printed     string // since the last comparison
}

func newModel(size minesweeper.Size) *model {
	return &model{Size: size, mined: make([]bool, size.Cells()), shown: make([]byte, size.Cells()), reported: [2]int{-1, -1}}
}

// around yields the neighbours of a cell, row by row.
func (g *model) around(cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		row, col := cell/g.Cols, cell%g.Cols
		for r := row - 1; r <= row+1; r++ {
			for c := col - 1; c <= col+1; c++ {
				if g.Contains(r, c) && (r != row || c != col) && !yield(r*g.Cols+c) {
					return
				}
			}
		}
	}
}

// face returns what a cell shows when it is open.
func (g *model) face(cell int) byte {
	if g.mined[cell] {
		return minesweeper.Mine
	}
	var mines byte
	for other := range g.around(cell) {
		if g.mined[other] {
			mines++
		}
	}
	if mines == 0 {
		return minesweeper.Blank
	}
	return mines
}

func (g *model) showAll() {
	for cell := range g.shown {
		g.shown[cell] = g.face(cell)
	}
}

// describe is all that minesweeper_init does about a click.
func (g *model) describe(button string, cell int) {
	contents := fmt.Sprint(g.face(cell))
	switch g.face(cell) {
	case minesweeper.Mine:
		contents = "Mine"
	case minesweeper.Blank:
		contents = "Nothing"
	}
	g.printed += fmt.Sprintf("%s-Click at row %d column %d: %s\n", button, cell/g.Cols, cell%g.Cols, contents)
}

func (g *model) report() {
	if counts := [2]int{g.open, g.flags}; counts != g.reported {
		g.reported = counts
		g.printed += fmt.Sprintf("Number of Open Cells: %d Number of Flags: %d\n", g.open, g.flags)
	}
}

func (g *model) right(cell int) {
	switch {
	case g.over:
	case g.shown[cell] == minesweeper.Closed:
		g.shown[cell] = minesweeper.Flag
		g.flags++
	case g.shown[cell] == minesweeper.Flag:
		g.shown[cell] = minesweeper.Closed
		g.flags--
	}
	g.report()
}

func (g *model) left(cell int) {
	if g.over {
		return
	}
	if g.shown[cell] == minesweeper.Closed {
		g.step(cell)
	} else if g.shown[cell] < minesweeper.Blank && g.flagsAround(cell) == g.shown[cell] {
		for other := range g.around(cell) {
			if !g.over && g.shown[other] == minesweeper.Closed {
				g.step(other)
			}
		}
	}
	g.report()
}

func (g *model) flagsAround(cell int) (flags byte) {
	for other := range g.around(cell) {
		if g.shown[other] == minesweeper.Flag {
			flags++
		}
	}
	return flags
}

func (g *model) step(cell int) {
	if g.mined[cell] {
		g.lose(cell)
		return
	}
	g.flood(cell)
	if g.open == g.Cells()-g.Mines {
		g.win()
	}
}

func (g *model) flood(cell int) {
	if minesweeper.IsOpen(g.shown[cell]) {
		return
	}
	if g.shown[cell] == minesweeper.Flag {
		g.flags--
	}
	g.shown[cell] = g.face(cell)
	g.open++
	if g.shown[cell] == minesweeper.Blank {
		for other := range g.around(cell) {
			g.flood(other)
		}
	}
}

func (g *model) win() {
	g.over = true
	g.report()
	for cell, mined := range g.mined {
		if mined {
			g.shown[cell] = minesweeper.Flag
		}
	}
	g.flags = g.Mines
	g.report()
	g.printed += "You Win!!!\n"
}

func (g *model) lose(exploded int) {
	g.over = true
	for cell, mined := range g.mined {
		if mined {
			g.shown[cell] = minesweeper.Mine
		} else if g.shown[cell] == minesweeper.Flag {
			g.shown[cell] = minesweeper.WrongFlag
		}
	}
	g.shown[exploded] = minesweeper.Exploded
}

func (g *model) state() minesweeper.State {
	switch {
	case !g.over:
		return minesweeper.Playing
	case g.open == g.Cells()-g.Mines:
		return minesweeper.Won
	}
	return minesweeper.Lost
}
