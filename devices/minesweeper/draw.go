package minesweeper

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"minebus/core"
	"minebus/core/text"
)

// The header is a row of counters and buttons and a row for the result, and with a
// dealer a row of figures. It is at least this wide, whatever it says.
var plainHeader, dealtHeader = core.Rect{Width: 32, Height: 2}, core.Rect{Width: 52, Height: 3}

// Draw implements core.Drawer.
func (d *Device) Draw(c *core.Canvas) {
	header := plainHeader
	if _, hasDealer := d.Deal(); hasDealer {
		header = dealtHeader
	}
	b := newBoard(c, d.size, slices.Clone(d.Cells()), d.State(), header)
	b.paint()
	d.drawHeader(b)
	c.Pinned = header.Height
	c.Grid = &core.Grid{
		Rect: b.area, Rows: d.size.Rows, Cols: d.size.Cols,
		Click: d.click,
		Locate: func(event core.Event) (int, int, bool) {
			button, row, col := ClickOf(event)
			return row, col, button != 0
		},
		Mark:      b.mark,
		Overlay:   b.overlay,
		Highlight: b.highlight,
		Memory:    func(row, col int) core.Range { return core.Range{Base: d.address(row, col), Size: 1} },
	}
	c.Keys, c.Help = d.keys(), d.help(c.Look)
}

func (d *Device) drawHeader(b *board) {
	c, width := b.canvas, min(b.width, b.canvas.Width)
	elapsed, running := d.Elapsed()
	if running {
		c.RedrawAfter = time.Second - elapsed%time.Second
	}
	bar, caption, message := b.palette.panel, b.palette.caption, d.size.title()
	switch b.state {
	case Won:
		bar, caption, message = b.palette.won, b.palette.won, fmt.Sprintf("YOU WIN in %.2f s", d.seconds())
	case Lost:
		bar, caption, message = b.palette.lost, b.palette.lost, "BOOM! You lose"
	}
	c.Fill(core.Rect{Width: width, Height: plainHeader.Height}, ' ', bar)
	if deal, hasDealer := d.Deal(); hasDealer {
		f := d.shownFigures()
		b.paintFigures(f.labels(running), width)
		if seconds, known := f.projected(); known && b.state == Lost {
			message = fmt.Sprintf("BOOM! Heading for %.1f s", seconds)
		}
		message = fitPhrases(describe(deal, message, b.state), c.Look.Pick(" · ", " - "), width)
	}
	c.Text(max(width-utf8.RuneCountInString(message), 0)/2, 1, message, caption)

	clock := text.Minutes(elapsed)
	end := c.Text(1, 0, fmt.Sprintf("%c %d", symbol(Flag, c.Look), d.MinesLeft()), bar)
	c.Text(max(width-len(clock)-1, end+1), 0, clock, bar)

	// The keys do the same as the buttons, which can go when there is no room.
	const reset, counterWidth = " Reset ", 6
	choose := " Size "
	if d.dealer != nil {
		choose = " Game " // as on the key line
	}
	if x := (width - len(reset+" "+choose)) / 2; x >= counterWidth {
		x = b.paintButton(x, reset, d.restart(ResetEvent()))
		b.paintButton(x+1, choose, d.gameMenu())
	}
}

// describe returns phrases about the game, those that matter most first. The message
// is the result, or the size while there is none.
func describe(deal Deal, message string, state State) []string {
	all := []string{deal.Note, string(deal.Mode), ""}
	if deal.Daily != "" {
		all[1] = "daily " + deal.Daily
	}
	if deal.Loaded { // which no mode has dealt
		all[1] = "practice"
	}
	if deal.Retried {
		all[2] = retried
	}
	if state == Playing {
		return append(all, message)
	}
	return append([]string{message}, all...)
}

// fitPhrases joins the phrases that there is room for, whole.
func fitPhrases(phrases []string, separator string, width int) string {
	var kept []string
	for _, phrase := range phrases {
		if phrase != "" && utf8.RuneCountInString(strings.Join(append(kept, phrase), separator)) <= width {
			kept = append(kept, phrase)
		}
	}
	return strings.Join(kept, separator)
}

// paintFigures gives each figure an equal share of its row, so that one does not
// shift the others as it grows. Those that a narrow row has no room for are left out.
func (b *board) paintFigures(labels []string, width int) {
	const narrowest, widest = 12, 18
	y := plainHeader.Height
	b.canvas.Fill(core.Rect{Y: y, Width: width, Height: 1}, ' ', b.palette.panel)
	labels = labels[:min(len(labels), width/narrowest)]
	share, end := min(width/max(len(labels), 1), widest), 0
	for i, label := range labels {
		x := max((width-share*len(labels))/2+i*share+(share-narrowest)/2+1, end+1)
		if name, value, _ := strings.Cut(label, " "); x+len(label) <= width {
			end = b.canvas.Text(b.canvas.Text(x, y, name, b.palette.caption)+1, y, value, b.palette.panel)
		}
	}
}

func (b *board) paintButton(x int, label string, action core.Action) (end int) {
	area := core.Rect{X: x, Width: len(label), Height: 1}
	b.canvas.Hotspots = append(b.canvas.Hotspots, core.Hotspot{Rect: area, Left: action})
	return b.canvas.Text(x, 0, label, b.palette.button)
}

// title returns the size in words.
func (s Size) title() string {
	if s.Mines == 1 {
		return fmt.Sprintf("%dx%d, 1 mine", s.Cols, s.Rows)
	}
	return fmt.Sprintf("%dx%d, %d mines", s.Cols, s.Rows, s.Mines)
}
