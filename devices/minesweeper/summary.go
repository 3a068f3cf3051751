package minesweeper

import (
	"bytes"
	"fmt"
	"math"

	"minebus/core"
)

// DailyMode is the mode that a daily board is ranked in.
const DailyMode = "daily"

const retried = "retried"

// Summary implements core.Summarizer.
func (d *Device) Summary(thorough bool) (core.Summary, bool) {
	if !d.started && d.previous != nil {
		return *d.previous, true
	}
	return d.SummaryOnShow(thorough)
}

// SummaryOnShow is Summary for the game on show, even before its first move.
func (d *Device) SummaryOnShow(thorough bool) (core.Summary, bool) {
	if !d.InUse() {
		return core.Summary{}, false
	}
	s := core.Summary{Board: d.size.String(), Result: string(d.State()), Seconds: d.seconds(), Game: d.games}
	s.Mode, s.Daily, s.Void = d.standing()
	s.Practice = d.layout != ""
	mines, known := d.shownMines()
	if !known && thorough {
		mines, known = d.Mines()
	}
	if !known {
		return s, true
	}
	f := figures{clicks: d.clicks, seconds: s.Seconds}
	f.solved, f.total = d.size.bbbv(mines, d.Cells())
	s.Measures, s.Remark = map[string]float64{"bbbv": float64(f.total)}, fmt.Sprintf("3BV %d", f.total)
	if d.started {
		s.Code = Challenge{d.size, mines, d.opening}.Code()
		s.Measures["bbbv_solved"], s.Measures["clicks"], s.Measures["efficiency"] = float64(f.solved), float64(f.clicks), f.efficiency()
	}
	if s.Result == core.Won && s.Seconds > 0 {
		s.Measures["bbbv_per_second"] = math.Round(f.perSecond()*1000) / 1000
		s.Remark += fmt.Sprintf(", %.2f 3BV/s", f.perSecond())
	}
	return s, true
}

// standing returns the mode that a game is ranked in, its date if it is a daily board, and why it cannot count.
func (d *Device) standing() (mode, daily, void string) {
	deal, _ := d.Deal()
	switch {
	case deal.Daily != "":
		mode = DailyMode
	case deal.Mode != Course:
		mode = string(deal.Mode)
	}
	if deal.Retried {
		void = retried
	}
	if deal.Loaded {
		void = core.GivenLayout
	}
	if deal.Code != "" {
		void = core.GivenCode
	}
	if deal.Daily != "" && (!d.started || d.clicks == 0) && d.State() == Won {
		void = "won by its first cell"
	}
	return mode, deal.Daily, void
}

// shownMines returns which cells are mines, if the display gives that away.
func (d *Device) shownMines() ([]bool, bool) {
	won, cells := d.State() == Won, d.Cells()
	// Some programs leave the flags that were right on a lost board.
	shown := bytes.Count(cells, []byte{Mine}) + bytes.Count(cells, []byte{Exploded})
	if !won && shown == 0 {
		return nil, false
	}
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
