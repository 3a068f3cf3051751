package frame

import (
	"bytes"
	"image"
	"slices"

	"minebus/core"
)

// A Console shows the console's transcript and the line being typed.
type Console struct {
	Machine *core.Machine
	HasRead bool // the program has asked for input at some time
	Area    core.Rect
	place   placement
	// bottom is how much of the stream lies above the pane's lower edge when it
	// is scrolled back. At 0 the pane follows the output.
	bottom uint64
}

func (c *Console) transcript() ([]byte, uint64) {
	if c.Machine.Console() == nil {
		return nil, 0
	}
	if shared, ok := c.Machine.Console().(interface{ Shown() ([]byte, uint64) }); ok {
		return shared.Shown() // another device shows the rest
	}
	return c.Machine.Console().Transcript()
}

// Reading reports whether the program waits for the console.
func (c *Console) Reading() bool {
	if c.Machine.Console() == nil || c.Machine.Halted() != nil {
		return false
	}
	_, reading := c.Machine.Console().Reading()
	return reading
}

func (c *Console) inUse() bool {
	all, _ := c.transcript()
	return c.Reading() || len(all) > 0
}

// lastLine is what the footer shows of a console that has no room.
func (c *Console) lastLine(width int) string {
	all, _ := c.transcript()
	all = bytes.TrimRight(all, "\n")
	last := lastRows(all, width, 1)[0]
	return Printable(all[last.start:last.end])
}

// textArea leaves out the rule that parts the console from the devices.
func (c *Console) textArea() core.Rect {
	area := c.Area
	if c.place == beside || c.place == below {
		area.X, area.Width = area.X+2, max(area.Width-2, 0)
	}
	return area
}

// visible returns the transcript down to the lower edge of the pane.
func (c *Console) visible() []byte {
	all, dropped := c.transcript()
	if c.bottom == 0 {
		return all
	}
	return all[:min(max(c.bottom, dropped)-dropped, uint64(len(all)))]
}

// Follow shows the end of the output again.
func (c *Console) Follow() { c.bottom = 0 }

// scrollBy moves the view down by some rows, or up if they are negative.
func (c *Console) scrollBy(rows int) {
	all, dropped := c.transcript()
	area, end := c.textArea(), len(c.visible())
	if area.Height == 0 {
		return
	}
	if rows < 0 {
		above := lastRows(bytes.TrimSuffix(all[:end], []byte("\n")), area.Width, area.Height-rows)
		if len(above) > area.Height {
			end = above[area.Height].start
		}
	}
	for ; rows > 0; rows-- {
		end = rowEnd(all, end, area.Width)
	}
	c.bottom = dropped + uint64(end)
	if end == len(all) {
		c.bottom = 0
	}
}

// draw paints the pane, and returns the place of the caret.
func (c *Console) draw(canvas *core.Canvas, controls Controls) image.Point {
	area := c.textArea()
	if area.Width == 0 || area.Height == 0 {
		return NoCaret
	}
	typing := controls.Typing && c.bottom == 0 && c.Reading()
	all := c.visible()
	if !typing {
		all = bytes.TrimSuffix(all, []byte("\n"))
	}
	rows, caretAt := lastRows(all, area.Width, area.Height), -1
	if typing {
		// The space at the end gives the caret a place.
		all = slices.Concat(all[rows[0].start:], []byte(controls.BeforeCaret+controls.AfterCaret+" "))
		rows, caretAt = wrap(all, 0, area.Width), len(all)-1-len(controls.AfterCaret)
		caretRow := slices.IndexFunc(rows, func(r row) bool { return caretAt < r.end })
		rows = rows[Clamp(len(rows)-area.Height, 0, caretRow):]
	}

	page, caret := &core.Canvas{}, NoCaret
	for y, r := range rows {
		// Next to a device, only the latest line should catch the eye.
		style := core.Style{Dim: c.place != alone && c.bottom == 0 && bytes.IndexByte(all[r.start:], '\n') >= 0}
		page.Text(0, y, Printable(all[r.start:r.end]), style)
		if caretAt >= r.start && caretAt < r.end {
			caret = image.Point{area.X + min(TextWidth(string(all[r.start:caretAt])), area.Width-1), area.Y + y}
		}
	}
	canvas.Copy(area, page, 0, 0)
	for y := 0; y < area.Height && c.place != alone; y++ {
		canvas.Text(c.Area.X, area.Y+y, canvas.Look.Pick("│", "|"), Quiet)
	}
	return caret
}
