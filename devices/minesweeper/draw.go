package minesweeper

import (
	"fmt"
	"slices"
	"time"

	"minebus/core"
)

// The header is a row of counters and buttons, and a row for the result.
const headerRows, headerWidth = 2, 32

// Draw implements core.Drawer.
func (d *Device) Draw(c *core.Canvas) {
	b := newBoard(c, d.size, slices.Clone(d.Cells()), d.State())
	b.paint()
	d.drawHeader(b)
	c.Pinned = headerRows
	c.Grid = &core.Grid{
		Rect: b.area, Rows: d.size.Rows, Cols: d.size.Cols,
		Click: b.click,
		Locate: func(event core.Event) (int, int, bool) {
			button, row, col := ClickOf(event)
			return row, col, button != 0
		},
		Mark:      b.mark,
		Highlight: b.highlight,
		Memory:    func(row, col int) core.Range { return core.Range{Base: d.address(row, col), Size: 1} },
	}
	c.Keys, c.Help = keys(d.size), help(c.Look)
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
		bar, caption, message = b.palette.won, b.palette.won, fmt.Sprintf("YOU WIN in %.2f s", elapsed.Seconds())
	case Lost:
		bar, caption, message = b.palette.lost, b.palette.lost, "BOOM! You lose"
	}
	c.Fill(core.Rect{Width: width, Height: headerRows}, ' ', bar)
	c.Text(max(width-len(message), 0)/2, 1, message, caption)

	seconds := int(elapsed.Seconds())
	clock := fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	end := c.Text(1, 0, fmt.Sprintf("%c %d", symbol(Flag, c.Look), d.MinesLeft()), bar)
	c.Text(max(width-len(clock)-1, end+1), 0, clock, bar)

	// The keys do the same as the buttons, which can go when there is no room.
	const reset, size, counterWidth = " Reset ", " Size ", 6
	if x := (width - len(reset+" "+size)) / 2; x >= counterWidth {
		x = b.paintButton(x, reset, core.Action{Event: ResetEvent()})
		b.paintButton(x+1, size, sizeMenu(d.size))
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
