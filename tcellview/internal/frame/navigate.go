package frame

import (
	"image"
	"slices"

	"minebus/core"
)

// WheelRows is how far one notch of the mouse wheel scrolls.
const WheelRows = 3

func (c *Composer) paneAt(x, y int) *Pane {
	if i := slices.IndexFunc(c.Panes, func(p *Pane) bool { return p.area.Contains(x, y) }); i >= 0 {
		return c.Panes[i]
	}
	return nil
}

// TargetAt returns what lies at a place on the screen.
func (c *Composer) TargetAt(x, y int) Target {
	p := c.paneAt(x, y)
	if p == nil {
		return Target{}
	}
	x, y = x-p.area.X, y-p.area.Y
	if at := p.offset(); y >= p.pinned() {
		x, y = x+at.X, y+at.Y
	}
	if i := slices.IndexFunc(p.Canvas.Hotspots, func(h core.Hotspot) bool { return h.Contains(x, y) }); i >= 0 {
		return Target{Pane: p, hotspot: i}
	}
	if grid := p.Canvas.Grid; grid != nil {
		if row, col, ok := grid.CellAt(x, y); ok {
			return Target{Pane: p, OnGrid: true, Row: row, Col: col}
		}
	}
	return Target{}
}

// Click returns what a button does on the target.
func (t Target) Click(button core.Button) core.Action {
	switch canvas := t.Pane.Canvas; {
	case t.OnGrid && canvas.Grid.Click != nil:
		return canvas.Grid.Click(button, t.Row, t.Col)
	case t.OnGrid || t.hotspot >= len(canvas.Hotspots) || button == core.Middle:
		return core.Action{}
	case button == core.Right:
		return canvas.Hotspots[t.hotspot].Right
	default:
		return canvas.Hotspots[t.hotspot].Left
	}
}

// PointAt puts the cursor on a target, if it can go there.
func (c *Composer) PointAt(t Target) {
	if p := t.Pane; p != nil && p.hasCursor() && t.OnGrid == p.Cursor.OnGrid {
		c.Focus, p.Cursor = p, t
	}
}

// FocusNext takes the cursor to the next pane that has a use for it.
func (c *Composer) FocusNext() {
	first := slices.Index(c.Panes, c.Focus) + 1
	for i := range c.Panes {
		if p := c.Panes[(first+i)%len(c.Panes)]; p.hasCursor() {
			c.Focus = p
			return
		}
	}
}

// Move moves the cursor, or scrolls if there is none.
func (c *Composer) Move(by image.Point) {
	switch {
	case c.Focus != nil:
		c.Focus.moveCursor(by.X, by.Y)
	case c.ConsoleOnly():
		c.Console.scrollBy(by.Y)
	default:
		for _, p := range c.Panes {
			p.scrollBy(2*by.X, by.Y)
		}
	}
}

// TurnPage pages through a board that is too tall, if the keys move its cursor,
// or else through the prints or the console.
func (c *Composer) TurnPage(direction int, cursor bool) {
	if p := c.Focus; cursor && p != nil && p.overflow().Y > 0 {
		p.moveCursor(0, direction*max((p.area.Height-p.pinned())/max(p.cursorRect().Height, 1), 1))
		return
	}
	consoleFirst := c.typingAtConsole() || c.ConsoleOnly() && c.Console.place != hidden
	if height := c.prints.area.Height; height > 0 && !consoleFirst {
		c.prints.scrollBy(direction * max(height-1, 1))
		return
	}
	c.Console.scrollBy(direction * max(c.Console.Area.Height-1, 1))
}

// TurnWheel scrolls what lies at a place on the screen.
func (c *Composer) TurnWheel(x, y int, by image.Point) {
	switch p := c.paneAt(x, y); {
	case c.prints.area.Contains(x, y):
		c.prints.scrollBy(by.Y * min(WheelRows, c.prints.area.Height))
	case p == nil:
		c.Console.scrollBy(by.Y * WheelRows)
	case p.overflow().Y == 0:
		p.scrollBy(2*WheelRows*(by.X+by.Y), 0)
	default:
		p.scrollBy(2*WheelRows*by.X, WheelRows*by.Y)
	}
}

// followEvents puts the cursor on the last click of a recording or a script, and
// reports whether there is one.
func (c *Composer) followEvents() bool {
	event, ok := c.session.LastEvent()
	for _, p := range c.Panes {
		if t, found := p.locate(event); ok && found {
			c.Focus = p
			if t != p.Cursor {
				p.Cursor = t
				p.RevealCursor()
			}
			return true
		}
	}
	return false
}

// locate returns the target that sends an event.
func (p *Pane) locate(event core.Event) (Target, bool) {
	grid := p.Canvas.Grid
	if grid != nil && grid.Locate != nil {
		row, col, ok := grid.Locate(event)
		return Target{Pane: p, OnGrid: true, Row: row, Col: col}, ok && row < grid.Rows && col < grid.Cols
	}
	i := slices.IndexFunc(p.Canvas.Hotspots, func(h core.Hotspot) bool { return h.Left.Event.Equal(event) || h.Right.Event.Equal(event) })
	return Target{Pane: p, hotspot: i}, grid == nil && i >= 0
}
