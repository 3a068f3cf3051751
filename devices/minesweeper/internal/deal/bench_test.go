package deal_test

import (
	"slices"
	"testing"
	"time"

	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/internal/deal"
)

// BenchmarkNoGuess deals from cells all over the board, corners included, and compares
// the mean 3BV with that of plain openings.
func BenchmarkNoGuess(b *testing.B) {
	for _, size := range []minesweeper.Size{
		board(9, 9, 10), board(16, 16, 40), expert, board(30, 20, 130), board(60, 36, 540), board(128, 128, 3000),
		board(2, 2, 1), board(9, 9, 60), board(30, 16, 170), board(30, 16, 240), board(60, 36, 750),
		board(128, 128, 4000), board(128, 128, 5500), board(128, 128, 16000), board(128, 2, 61),
	} {
		b.Run(size.String(), func(b *testing.B) {
			var times []float64
			var found, ours, plain float64
			for seed := 0; b.Loop(); seed++ {
				cell, start := seed*7919%size.Cells(), time.Now()
				mines, ok := deal.NoGuess(size, cell/size.Cols, cell%size.Cols, uint64(seed))
				times = append(times, time.Since(start).Seconds()*1000)
				if ok {
					found++
				}
				ours += bbbv(size, mines)
				plain += bbbv(size, deal.Opening(size, cell/size.Cols, cell%size.Cols, uint64(seed)))
			}
			slices.Sort(times)
			n := float64(len(times))
			for unit, value := range map[string]float64{
				"ns/op": 0, "median-ms": times[len(times)/2], "worst-ms": slices.Max(times),
				"%found": 100 * found / n, "3BV": ours / n, "opening-3BV": plain / n,
			} {
				b.ReportMetric(value, unit)
			}
		})
	}
}

// bbbv counts the clicks that clear a board, blanks first.
func bbbv(size minesweeper.Size, mines []bool) (clicks float64) {
	g := newReferee(size, mines)
	for _, blanks := range []bool{true, false} {
		for cell, mine := range mines {
			if !mine && !g.open[cell] && (g.number(cell) == 0) == blanks {
				g.click(cell)
				clicks++
			}
		}
	}
	return clicks
}
