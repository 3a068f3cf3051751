package minesweeper

import (
	"fmt"
	"math"
)

// figures measure a player's pace. 3BV is the fewest left clicks that clear a
// board: one for each blank region, and one for each number that touches none.
type figures struct {
	solved  int // of the 3BV
	total   int // or 0 while the layout is hidden
	clicks  int
	seconds float64
}

func (f figures) perSecond() float64 { return float64(f.solved) / f.seconds }

// efficiency is the 3BV solved for each click, in percent.
func (f figures) efficiency() float64 {
	return math.Round(100 * float64(f.solved) / float64(max(f.clicks, 1)))
}

// projected returns how long the whole board would have taken at this pace.
func (f figures) projected() (seconds float64, known bool) {
	return f.seconds * float64(f.total) / float64(max(f.solved, 1)), f.total > 0 && f.solved > 0 && f.seconds > 0
}

// labels returns the figures for the header, from left to right.
func (f figures) labels(running bool) []string {
	solved, rate := fmt.Sprintf("3BV %d", f.solved), "-"
	if f.total > 0 {
		solved += fmt.Sprintf("/%d", f.total)
	}
	if running {
		f.seconds = max(f.seconds, 1) // the first click takes no time
	}
	if f.seconds > 0 {
		rate = fmt.Sprintf("%.2f", f.perSecond())
	}
	return []string{solved, "3BV/s " + rate, fmt.Sprintf("Clicks %d", f.clicks), fmt.Sprintf("Eff %.0f%%", f.efficiency())}
}

// seconds returns the game's time as it is kept, to the millisecond. Every figure
// derives from this, so that the header agrees with the verdict.
func (d *Device) seconds() float64 {
	elapsed, _ := d.Elapsed()
	return math.Round(elapsed.Seconds()*1000) / 1000
}

// shownFigures returns the figures that follow from the display alone.
func (d *Device) shownFigures() figures {
	f := figures{clicks: d.clicks, seconds: d.seconds()}
	if !d.started {
		return f
	}
	if mines, known := d.shownMines(); known {
		f.solved, f.total = d.size.bbbv(mines, d.Cells())
	} else {
		f.solved = d.size.apparentBBBV(d.Cells())
	}
	return f
}

// bbbv returns the 3BV of a layout, and how much of it a display has solved.
func (s Size) bbbv(mines []bool, cells []byte) (solved, total int) {
	blank := make([]bool, len(mines))
	for i := range mines {
		blank[i] = true
		s.around(i, func(j int) { blank[i] = blank[i] && !mines[j] })
	}
	return s.countClicks(cells, func(i int) bool { return blank[i] }, func(i int) bool { return !mines[i] })
}

// apparentBBBV returns the 3BV of the open cells. A number beside a hidden blank
// counts until that blank is opened, for not counting it would give the blank away.
func (s Size) apparentBBBV(cells []byte) int {
	solved, _ := s.countClicks(cells, func(i int) bool { return cells[i] == Blank }, func(i int) bool { return IsOpen(cells[i]) })
	return solved
}

// countClicks counts the clicks that open every wanted cell, and those of them
// that are done. A blank region is done once all its blanks are open.
func (s Size) countClicks(cells []byte, blank, wanted func(i int) bool) (done, all int) {
	cleared, isDone := make([]bool, len(cells)), false
	var flood func(i int)
	flood = func(i int) {
		if cleared[i] {
			return
		}
		cleared[i] = true
		if blank(i) {
			isDone = isDone && IsOpen(cells[i])
			s.around(i, flood)
		}
	}
	for _, clickable := range []func(int) bool{blank, wanted} {
		for i, cell := range cells {
			if cleared[i] || !clickable(i) {
				continue
			}
			isDone = IsOpen(cell)
			flood(i)
			all++
			if isDone {
				done++
			}
		}
	}
	return done, all
}

// around visits a cell and its neighbours, by their indexes.
func (s Size) around(i int, visit func(int)) {
	visit(i)
	for row, col := range s.Neighbours(i/s.Cols, i%s.Cols) {
		visit(row*s.Cols + col)
	}
}
