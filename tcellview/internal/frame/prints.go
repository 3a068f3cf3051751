package frame

import (
	"math"

	"minebus/core"
	"minebus/core/session"
)

const (
	// Prints go beside the devices from this width, and take no more than that.
	narrowPrints, widePrints = 28, 72
	// shortPrints is the share of the screen's rows that they get whatever the devices need.
	shortPrints = 10
)

// prints is the place of what a script, a bot or a companion has printed.
type prints struct {
	area   core.Rect
	back   int // how many rows it is scrolled from the end
	lines  int // how many had been printed when it was last drawn
	latest int // how many of those came together, last
}

// shareWithPrints gives the prints what the devices do not need, beside them or
// else below, and returns the rest of the room. The prints' length plays no part,
// so that the devices stay put.
func (c *Composer) shareWithPrints(room core.Rect) core.Rect {
	c.prints.area = core.Rect{}
	if !c.session.HasPrints() {
		return room
	}
	rows := min(c.height/shortPrints, room.Height)
	shared := c.sidebar != nil || c.Prompting || c.typingAtConsole() || c.ConsoleOnly() || c.hasPanels()
	if !shared {
		used := c.drawDevices(core.Rect{Width: room.Width, Height: room.Height})
		if width := min(room.Width-used.Width-2*paneGap, widePrints); width >= narrowPrints {
			width = Clamp(room.Width-roomyConsole-1, narrowPrints, width) // a console may go under the devices
			room.Width -= width + 1
			c.prints.area = core.Rect{X: room.Width, Width: width, Height: room.Height}
			if c.Bare { // a picture is cropped to what is painted
				c.prints.area.Y, c.prints.area.Height = (room.Height-used.Height)/2, used.Height
			}
			return room
		}
		rows = max(rows, min(room.Height-used.Height, room.Height/2))
	} else if c.ConsoleOnly() && c.sidebar == nil && !c.Prompting && !c.typingAtConsole() && !c.hasPanels() {
		rows = max(rows, room.Height/3) // a console scrolls, so it can spare them
	}
	room.Height -= rows
	c.prints.area = core.Rect{X: 1, Y: room.Height, Width: room.Width - 1, Height: rows}
	return room
}

// typingAtConsole reports whether a person needs the console more than the prints.
func (c *Composer) typingAtConsole() bool {
	return c.Console.HasRead && c.session.Driver() == session.ByPerson
}

// rowsBelow returns the rows that they take under the devices.
func (p *prints) rowsBelow() int {
	if p.area.X > 1 {
		return 0
	}
	return p.area.Height
}

func (p *prints) scrollBy(rows int) { p.back = max(p.back-rows, 0) }

// draw paints the last lines that fit, of so many in all. Those before the latest are dim.
func (p *prints) draw(canvas *core.Canvas, lines []string, total int) {
	if p.area.Width <= 0 || p.area.Height <= 0 {
		return
	}
	if total != p.lines {
		p.latest = max(total-p.lines, 1)
		if total < p.lines {
			p.back = 0
		} else if p.back > 0 { // what is being read stays where it is
			p.back += p.latestRows(lines, math.MaxInt)
		}
		p.lines = total
	}
	rows := RowsFromEnd(lines, p.area.Width, p.back+p.area.Height)
	fresh := p.latestRows(lines, len(rows))
	p.back = Clamp(p.back, 0, len(rows)-p.area.Height)
	end := min(p.back+p.area.Height, len(rows))
	for i := p.back; i < end; i++ {
		canvas.Text(p.area.X, p.area.Y+end-1-i, rows[i], core.Style{Dim: i >= fresh})
	}
}

// latestRows counts the rows of the lines that were printed last, stopping once it reaches limit.
func (p *prints) latestRows(lines []string, limit int) int {
	return len(RowsFromEnd(lines[max(len(lines)-p.latest, 0):], p.area.Width, limit))
}
