package tcellview

import (
	"bytes"
	"slices"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
)

// A consolePane shows the console's transcript and the line being typed.
type consolePane struct {
	machine *core.Machine
	area    core.Rect
	place   placement
	line    editor
	// typedAhead are the keys that no read has taken yet.
	typedAhead []*tcell.EventKey
	hasRead    bool
	// bottom is how much of the stream lies above the pane's lower edge when it
	// is scrolled back. At 0 the pane follows the output.
	bottom uint64
}

func (c *consolePane) transcript() ([]byte, uint64) {
	if c.machine.Console() == nil {
		return nil, 0
	}
	return c.machine.Console().Transcript()
}

func (c *consolePane) reading() bool {
	if c.machine.Console() == nil || c.machine.Halted() != nil {
		return false
	}
	_, reading := c.machine.Console().Reading()
	c.hasRead = c.hasRead || reading
	return reading
}

func (c *consolePane) inUse() bool {
	all, _ := c.transcript()
	return c.reading() || len(all) > 0
}

// lastLine is what the footer shows of a console that has no room.
func (c *consolePane) lastLine(width int) string {
	all, _ := c.transcript()
	all = bytes.TrimRight(all, "\n")
	last := lastRows(all, width, 1)[0]
	return printable(all[last.start:last.end])
}

// textArea leaves out the rule that parts the console from the devices.
func (c *consolePane) textArea() core.Rect {
	area := c.area
	if c.place == beside || c.place == below {
		area.X, area.Width = area.X+2, max(area.Width-2, 0)
	}
	return area
}

// visible returns the transcript down to the lower edge of the pane.
func (c *consolePane) visible() []byte {
	all, dropped := c.transcript()
	if c.bottom == 0 {
		return all
	}
	return all[:min(max(c.bottom, dropped)-dropped, uint64(len(all)))]
}

// scrollBy moves the view down by some rows, or up if they are negative.
func (c *consolePane) scrollBy(rows int) {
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
	if c.bottom = dropped + uint64(end); end == len(all) {
		c.bottom = 0
	}
}

// draw paints the pane, and returns the place of the caret.
func (c *consolePane) draw(frame *core.Canvas, typing bool) point {
	area := c.textArea()
	if area.Width == 0 || area.Height == 0 {
		return noCaret
	}
	typing = typing && c.bottom == 0 && c.reading()
	all := c.visible()
	if !typing {
		all = bytes.TrimSuffix(all, []byte("\n"))
	}
	rows, caretAt := lastRows(all, area.Width, area.Height), -1
	if typing {
		// The space at the end gives the caret a place.
		all = slices.Concat(all[rows[0].start:], []byte(c.line.String()+" "))
		rows, caretAt = wrap(all, 0, area.Width), len(all)-1-len(c.line.after)
		caretRow := slices.IndexFunc(rows, func(r row) bool { return caretAt < r.end })
		rows = rows[clamp(len(rows)-area.Height, 0, caretRow):]
	}

	page, caret := &core.Canvas{}, noCaret
	for y, r := range rows {
		// Next to a device, only the latest line should catch the eye.
		style := plainStyle
		if c.place != alone && c.bottom == 0 && bytes.IndexByte(all[r.start:], '\n') >= 0 {
			style = quietStyle
		}
		page.Text(0, y, printable(all[r.start:r.end]), style)
		if caretAt >= r.start && caretAt < r.end {
			caret = point{area.X + min(textWidth(string(all[r.start:caretAt])), area.Width-1), area.Y + y}
		}
	}
	frame.Copy(area, page, 0, 0)
	for y := 0; y < area.Height && c.place != alone; y++ {
		frame.Text(c.area.X, area.Y+y, frame.Look.Pick("│", "|"), quietStyle)
	}
	return caret
}

// wantsTypedAhead reports whether a read is waiting for keys that are here already.
func (c *consolePane) wantsTypedAhead() bool {
	return len(c.typedAhead) > 0 && c.reading() && len(c.machine.Queued(c.machine.Console().Name())) == 0
}

// typeKey keeps a key until a read takes it, since only that read can tell
// whether it is part of a line or an answer by itself.
func (v *view) typeKey(key *tcell.EventKey) {
	v.console.typedAhead = append(v.console.typedAhead, key)
	v.console.bottom = 0
	v.feedConsole()
}

// feedConsole gives keys to the program's reads, for a few milliseconds at most.
func (v *view) feedConsole() {
	c := &v.console
	for begun := time.Now(); c.wantsTypedAhead() && !v.session.Paused() && time.Since(begun) < inputSlice; {
		key := c.typedAhead[0]
		c.typedAhead = c.typedAhead[1:]
		v.answerRead(key)
	}
}

func (v *view) answerRead(key *tcell.EventKey) {
	console, line := v.session.Machine().Console(), &v.console.line
	send := func(text string) {
		if text != "" {
			v.send(core.NewEvent(console.Name(), core.ConsoleSend, text))
		}
	}
	switch mode, _ := console.Reading(); {
	case isEnter(key):
		send(line.take() + "\n")
	case key.Key() == tcell.KeyCtrlD:
		send(line.take())
		if v.session.Machine().Halted() == nil {
			v.send(core.NewEvent(console.Name(), core.ConsoleClose))
		}
	case mode == core.ReadCharacter:
		line.press(key)
		send(line.take())
	default:
		line.press(key)
	}
}
