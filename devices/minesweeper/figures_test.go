package minesweeper

import (
	"slices"
	"strings"
	"testing"
)

// strip is two equal rows, each with a mine in the sixth of seven columns.
var strip = Size{Rows: 2, Cols: 7, Mines: 2}

func stripCells(rows string) (cells []byte) {
	for _, r := range strings.ReplaceAll(rows, "/", "") {
		cells = append(cells, map[rune]byte{'.': Closed, '2': 2, '_': Blank, 'F': Flag}[r])
	}
	return cells
}

func TestSolvedBBBV(t *testing.T) {
	mines := make([]bool, strip.Cells())
	mines[5], mines[12] = true, true
	for rows, want := range map[string][2]int{ // as shown during the game, and exactly
		"......./.......": {0, 0},
		"......2/.......": {1, 1},
		"....2../.......": {1, 0}, // the same, although this number borders the opening
		"____2../____2..": {1, 1},
		"F___2../____2..": {1, 0},
		"____2.2/____2.2": {3, 3},
	} {
		cells := stripCells(rows)
		solved, total := strip.bbbv(mines, cells)
		if got := [2]int{strip.apparentBBBV(cells), solved}; got != want || total != 3 {
			t.Errorf("%s: got %v of %d, want %v of 3", rows, got, total, want)
		}
	}
}

func TestFigures(t *testing.T) {
	lost := figures{solved: 30, total: 120, clicks: 40, seconds: 20}
	if seconds, known := lost.projected(); !known || seconds != 80 {
		t.Errorf("heading for %g s, known is %t", seconds, known)
	}
	for _, test := range []struct{ got, want []string }{
		{lost.labels(false), []string{"3BV 30/120", "3BV/s 1.50", "Clicks 40", "Eff 75%"}},
		{figures{}.labels(false), []string{"3BV 0", "3BV/s -", "Clicks 0", "Eff 0%"}},
		{figures{solved: 1, clicks: 1, seconds: 0.001}.labels(true), []string{"3BV 1", "3BV/s 1.00", "Clicks 1", "Eff 100%"}},
	} {
		if !slices.Equal(test.got, test.want) {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
