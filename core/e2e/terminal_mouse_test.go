//go:build unix

package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"minebus/devices/minesweeper"
)

// A hand writes what a terminal reports of a mouse over a board of 2x1 cells.
type hand struct {
	strings.Builder
	left, top int // of the board on the screen
	row, col  int
	held      [3]bool
}

func (h *hand) report(code int, final rune) {
	fmt.Fprintf(h, "\x1b[<%d;%d;%d%c", code, h.left+2*h.col+1, h.top+h.row+1, final)
}

func (h *hand) press(button int) {
	h.held[button] = true
	h.report(button, 'M')
}

func (h *hand) release(button int) {
	h.held[button] = false
	h.report(button, 'm')
}

// moveTo names the lowest button that is held, as xterm does.
func (h *hand) moveTo(row, col int) {
	const moved = 32
	button := 0
	for button < len(h.held) && !h.held[button] {
		button++
	}
	h.row, h.col = row, col
	h.report(moved+button, 'M')
}

// A fastGame is a layout, and what a player who knows it has done so far.
type fastGame struct {
	hand
	random          *rand.Rand
	size            minesweeper.Size
	mines, finished map[[2]int]bool // finished cells are flagged or opened
}

// anyMine moves to where a click that should not happen loses the game, or
// leaves a flag wrong.
func (g *fastGame) anyMine() {
	for {
		row, col := g.random.IntN(g.size.Rows), g.random.IntN(g.size.Cols)
		if g.mines[[2]int{row, col}] {
			g.moveTo(row, col)
			return
		}
	}
}

// open presses on a mine or off the board, and slides to a cell.
func (g *fastGame) open(row, col int) {
	g.anyMine()
	switch g.random.IntN(3) {
	case 0:
		g.moveTo(row, -2)
	case 1: // a release is lost outside the window
		g.press(leftButton)
		g.held[leftButton] = false
		g.anyMine()
	}
	g.press(leftButton)
	g.moveTo(row, col)
	g.release(leftButton)
}

// chord flags the mines around a cell, and keeps the button down from the last.
func (g *fastGame) chord(row, col int) {
	for r, c := range g.size.Neighbours(row, col) {
		if place := [2]int{r, c}; g.mines[place] && !g.finished[place] {
			if g.held[rightButton] {
				g.release(rightButton)
			}
			g.moveTo(r, c)
			g.press(rightButton)
		}
		g.finished[[2]int{r, c}] = true
	}
	g.moveTo(row, col)
	if !g.held[rightButton] && g.random.IntN(2) == 0 {
		g.press(middleButton)
		g.release(middleButton)
		return
	}
	g.press(leftButton)
	if !g.held[rightButton] {
		g.press(rightButton)
	}
	first := []int{leftButton, rightButton}[g.random.IntN(2)]
	g.release(first)
	g.anyMine()
	g.release(leftButton + rightButton - first)
}

func TestTerminalWinsWholeGamesInOneBurst(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		size := minesweeper.Size{Rows: 16, Cols: 30, Mines: 99}
		g := &fastGame{random: rand.New(rand.NewPCG(seed, 0)), size: size, mines: map[[2]int]bool{}, finished: map[[2]int]bool{}}
		layout := []byte(strings.Repeat("0", size.Cells()))
		for _, i := range g.random.Perm(size.Cells())[:size.Mines] {
			layout[i], g.mines[[2]int{i / size.Cols, i % size.Cols}] = '*', true
		}
		s := startTerminal(t, "--board", "expert", "--", string(layout))
		s.waitFor("q quit")
		g.left, g.top = s.waitFor(strings.Repeat("· ", size.Cols-1))
		for _, i := range g.random.Perm(size.Cells()) {
			if place := [2]int{i / size.Cols, i % size.Cols}; !g.mines[place] && !g.finished[place] {
				g.open(place[0], place[1])
				g.chord(place[0], place[1])
			}
		}
		s.send(g.String())
		s.waitFor("YOU WIN")
	}
}
