package tcellview

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/debug"
)

// An inspector is the debugger's share of the screen: the source, and under it
// as many of the other panels as fit.
type inspector struct {
	*debug.Debugger
	machine *core.Machine

	source    sourcePanel
	registers registerPanel
	memory    memoryPanel
	calls     callPanel

	focus panel // nil when the devices have it
	first int   // the first of the lower panels that is on show
	areas map[panel]core.Rect
	tabs  map[panel]core.Rect
	trail core.Rect
}

// A panel is a list with a cursor.
type panel interface {
	title() string
	// draw paints it on a canvas of its own, with a cursor if it has the focus.
	draw(in *inspector, c *core.Canvas, focused bool)
	move(in *inspector, dx, dy int)
	click(in *inspector, x, y int) error
	// target returns what the cursor is on, if that can be watched or edited.
	target() (debug.Target, bool)
}

// A panel is this wide and, unless it is the source, this high with its title.
const panelWidth, panelHeight = 47, 10

func newInspector(d *debug.Debugger, m *core.Machine) *inspector {
	in := &inspector{Debugger: d, machine: m}
	in.focus, in.memory.cursor = &in.source, firstData(m.Program())
	return in
}

func (in *inspector) lower() []panel { return []panel{&in.registers, &in.memory, &in.calls} }

// arrange gives the panels their places in an area.
func (in *inspector) arrange(area core.Rect) {
	const shortestSource = 14
	lower := in.lower()
	across := clamp((area.Width+1)/(panelWidth+1), 1, len(lower))
	down := clamp((area.Height-shortestSource)/panelHeight, 1, (len(lower)+across-1)/across)
	shown, height := min(across*down, len(lower)), min(panelHeight, area.Height/2)
	for i, p := range lower {
		if p == in.focus {
			in.first = clamp(in.first, i-shown+1, i)
		}
	}
	in.first = min(in.first, len(lower)-shown)
	top := area.Y + area.Height - down*height
	in.areas = map[panel]core.Rect{&in.source: {X: area.X, Y: area.Y, Width: area.Width, Height: max(top-area.Y-1, 0)}}
	in.trail = core.Rect{X: area.X, Y: top - 1, Width: area.Width, Height: 1}
	width := (area.Width + 1) / across
	for i, p := range lower[in.first:][:shown] {
		in.areas[p] = core.Rect{X: area.X + i%across*width, Y: top + i/across*height, Width: width - 1, Height: height}
	}
}

func (in *inspector) draw(frame *core.Canvas) {
	in.tabs = map[panel]core.Rect{}
	for p, area := range in.areas {
		page := &core.Canvas{Width: area.Width, Height: max(area.Height-1, 0), Look: frame.Look}
		p.draw(in, page, p == in.focus)
		frame.Copy(core.Rect{X: area.X, Y: area.Y + 1, Width: area.Width, Height: page.Height}, page, 0, 0)
		in.drawTitle(frame, p, area)
	}
	trail := &core.Canvas{}
	trail.Text(0, 0, in.callTrail(frame.Look), quietStyle)
	frame.Copy(in.trail, trail, 0, 0)
}

// drawTitle also has a tab for each panel that is out of sight.
func (in *inspector) drawTitle(frame *core.Canvas, p panel, area core.Rect) {
	line, style := &core.Canvas{}, strongStyle
	if p == in.focus {
		style = core.Style{Bold: true, Reverse: true}
	}
	line.Text(0, 0, strings.Repeat(frame.Look.Pick("─", "-"), area.Width), quietStyle)
	x := line.Text(1, 0, " "+p.title()+" ", style)
	for _, other := range in.lower() {
		if _, shown := in.areas[other]; !shown && p == in.lower()[in.first] {
			name, _, _ := strings.Cut(other.title(), ":")
			in.tabs[other] = core.Rect{X: area.X + x + 1, Y: area.Y, Width: len(name) + 2, Height: 1}
			x = line.Text(x+1, 0, " "+name+" ", quietStyle)
		}
	}
	frame.Copy(core.Rect{X: area.X, Y: area.Y, Width: area.Width, Height: min(area.Height, 1)}, line, 0, 0)
}

// focusNext goes through the panels and then, if they are on show, the devices.
func (in *inspector) focusNext(by int, devices bool) {
	order := append([]panel{&in.source}, in.lower()...)
	if devices {
		order = append(order, nil)
	}
	at := max(slices.Index(order, in.focus), 0)
	in.focus = order[(at+by+len(order))%len(order)]
}

// useMouse reports whether the mouse is on the panels.
func (in *inspector) useMouse(event *tcell.EventMouse, pressed bool) (on bool, err error) {
	x, y := event.Position()
	for p, tab := range in.tabs {
		if pressed && tab.Contains(x, y) {
			in.focus = p
			return true, nil
		}
	}
	for p, area := range in.areas {
		if !area.Contains(x, y) {
			continue
		}
		if by, turned := wheelDirections[event.Buttons()]; turned {
			p.move(in, 0, by.y*wheelRows)
		} else if pressed {
			if in.focus = p; y > area.Y {
				err = p.click(in, x-area.X, y-area.Y-1)
			}
		}
		return true, err
	}
	return false, nil
}

// follow returns the first line to show, so that the cursor's stays in a window.
func follow(top, cursor, height int) int { return max(clamp(top, cursor-height+1, cursor), 0) }
