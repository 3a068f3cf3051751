package minesweeper

import (
	"bytes"
	"fmt"
	"math"

	"minebus/core"
)

// Summary implements core.Summarizer.
func (d *Device) Summary(thorough bool) (core.Summary, bool) {
	if !d.started && d.previous != nil {
		return *d.previous, true
	}
	if !d.InUse() {
		return core.Summary{}, false
	}
	elapsed, _ := d.Elapsed()
	s := core.Summary{Board: d.size.String(), Result: string(d.State()), Seconds: math.Round(elapsed.Seconds()*1000) / 1000, Game: d.games}
	mines, known := d.shownMines()
	if !known && thorough {
		mines, known = d.Mines()
	}
	if !known {
		return s, true
	}
	bbbv := float64(d.size.bbbv(mines))
	s.Measures, s.Remark = map[string]float64{"bbbv": bbbv}, fmt.Sprintf("3BV %g", bbbv)
	if s.Result == core.Won && s.Seconds > 0 {
		s.Measures["bbbv_per_second"] = math.Round(bbbv/s.Seconds*1000) / 1000
		s.Remark += fmt.Sprintf(", %.2f 3BV/s", bbbv/s.Seconds)
	}
	return s, true
}

// shownMines returns which cells are mines, if the display gives that away.
func (d *Device) shownMines() ([]bool, bool) {
	won, cells := d.State() == Won, d.Cells()
	// Some programs leave the flags that were right on a lost board.
	shown := bytes.Count(cells, []byte{Mine}) + bytes.Count(cells, []byte{Exploded})
	mines, count := make([]bool, len(cells)), 0
	for i, cell := range cells {
		mines[i] = cell == Mine || cell == Exploded || won && !IsOpen(cell) || cell == Flag && shown > 0 && shown < d.size.Mines
		if mines[i] {
			count++
		}
	}
	return mines, count == d.size.Mines
}

// Mines returns which cells are mines. If the game is not over, it plays on to
// the end and takes that back, so that it needs to know nothing of the program.
func (d *Device) Mines() (mines []bool, known bool) {
	const patience = 20_000_000
	click := func(event core.Event) bool {
		return d.machine.Send(event) == nil && d.machine.Run(core.UntilInput(patience)) == core.WantsInput
	}
	d.machine.Aside(func() {
		d.machine.Run(core.UntilInput(patience))
		for i := 0; i < d.size.Cells() && d.State() == Playing; i++ {
			row, col := i/d.size.Cols, i%d.size.Cols
			if d.Cell(row, col) == Flag && !click(RightEvent(row, col)) || d.Cell(row, col) == Closed && !click(LeftEvent(row, col)) {
				break
			}
		}
		mines, known = d.shownMines()
	})
	return mines, known
}

// bbbv returns the board's 3BV, the fewest left clicks that clear it: one for
// each blank region, and one for each number that touches none.
func (s Size) bbbv(mines []bool) int {
	blank, cleared := make([]bool, len(mines)), make([]bool, len(mines))
	for i := range mines {
		blank[i] = true
		s.around(i, func(j int) { blank[i] = blank[i] && !mines[j] })
	}
	clicks := 0
	var flood func(i int)
	flood = func(i int) {
		if was := cleared[i]; !was {
			if cleared[i] = true; blank[i] {
				s.around(i, flood)
			}
		}
	}
	for _, wanted := range []bool{true, false} {
		for i := range mines {
			if blank[i] == wanted && !cleared[i] && !mines[i] {
				clicks++
				flood(i)
			}
		}
	}
	return clicks
}

// around visits a cell and its neighbours, by their indexes.
func (s Size) around(i int, visit func(int)) {
	visit(i)
	for row, col := range s.Neighbours(i/s.Cols, i%s.Cols) {
		visit(row*s.Cols + col)
	}
}
