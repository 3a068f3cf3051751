package deal_test

import (
	"fmt"
	"hash/crc32"
	"slices"
	"testing"

	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/internal/deal"
)

func board(cols, rows, mines int) minesweeper.Size {
	return minesweeper.Size{Rows: rows, Cols: cols, Mines: mines}
}

var expert = board(30, 16, 99)

// checkOpening wants the right number of mines, and the fewest around the click.
func checkOpening(t *testing.T, size minesweeper.Size, mines []bool, first int) {
	t.Helper()
	g := newReferee(size, mines)
	count := len(slices.DeleteFunc(slices.Clone(mines), func(mine bool) bool { return !mine }))
	want := max(size.Mines-(size.Cells()-1-len(g.around[first])), 0)
	if count != size.Mines || mines[first] || g.number(first) != want {
		t.Errorf("%s from cell %d: %d mines, %d around the click, one under it: %t", size, first, count, g.number(first), mines[first])
	}
}

func TestAnOpeningIsAsNearToBlankAsThereIsRoomFor(t *testing.T) {
	for mines := 1; mines < 20; mines++ {
		for first := range 20 {
			size := board(5, 4, mines)
			checkOpening(t, size, deal.Opening(size, first/5, first%5, uint64(mines)), first)
		}
	}
}

func TestAnOpeningSpreadsMinesEvenly(t *testing.T) {
	hits := make([]int, 25)
	for seed := range uint64(3000) {
		for cell, mine := range deal.Opening(board(5, 5, 7), 0, 0, seed) {
			if mine {
				hits[cell]++
			}
		}
	}
	// Each of 21 cells expects 1,000, with a standard deviation of 26.
	if slices.Sort(hits); hits[3] != 0 || hits[4] < 900 || hits[24] > 1100 {
		t.Errorf("mines by cell, sorted: %v", hits)
	}
}

func TestNoGuessIsNeeded(t *testing.T) {
	for size, games := range map[minesweeper.Size]int{
		board(9, 9, 10): 30, board(9, 9, 30): 5, expert: 12, board(30, 20, 130): 3, board(60, 36, 540): 2, board(128, 128, 3000): 1, board(3, 3, 8): 4,
	} {
		for seed := range games {
			first := []int{0, size.Cells() - 1, size.Cols / 2, seed * 7919 % size.Cells()}[seed%4]
			mines, found := deal.NoGuess(size, first/size.Cols, first%size.Cols, uint64(seed))
			checkOpening(t, size, mines, first)
			if !found || !newReferee(size, mines).clears(first) {
				t.Errorf("%s with seed %d needs a guess; found is %t", size, seed, found)
			}
		}
	}
}

// The referee is complete as well as sound, so the two must agree on which plain
// openings need no guess. NoGuess may pass over none of those, however hard.
func TestNoGuessKeepsEveryOpeningThatLogicClears(t *testing.T) {
	size, kept := board(8, 8, 14), 0
	for seed := range uint64(150) {
		plain := deal.Opening(size, 3, 3, seed)
		mines, _ := deal.NoGuess(size, 3, 3, seed)
		clears := newReferee(size, plain).clears(3*8 + 3)
		if clears != slices.Equal(mines, plain) {
			t.Errorf("seed %d: logic clears the opening: %t", seed, clears)
		}
		if clears {
			kept++
		}
	}
	if kept < 20 || kept > 130 {
		t.Errorf("%d of 150 were kept, which tests only one side", kept)
	}
}

func TestNoGuessFallsBackOnAnOpening(t *testing.T) {
	size := board(2, 2, 1)
	if mines, found := deal.NoGuess(size, 0, 0, 1); found || !slices.Equal(mines, deal.Opening(size, 0, 0, 1)) {
		t.Errorf("got %v, found is %t", mines, found)
	}
}

// The daily board is dealt by NoGuess. If these change, then players with
// different releases get different boards on the same day.
func TestLayoutsNeverChange(t *testing.T) {
	for size, want := range map[minesweeper.Size]uint32{
		board(9, 9, 10): 0x1999f18a, expert: 0xb52bf251, board(60, 36, 540): 0x940d4d62,
	} {
		mines, _ := deal.NoGuess(size, 4, 4, 20261225)
		if got := crc32.ChecksumIEEE(fmt.Append(nil, mines)); got != want {
			t.Errorf("%s: got %#x, want %#x", size, got, want)
		}
	}
}
