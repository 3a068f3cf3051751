// Package inspector is the debugger's panels, and what can be done in them.
package inspector

import (
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/debug"
	"minebus/core/session"
	"minebus/tcellview/internal/frame"
)

// An Inspector is the debugger's share of the screen: the source, and under it
// as many of the other panels as fit.
type Inspector struct {
	*debug.Debugger
	session   *session.Session
	machine   *core.Machine
	devices   *frame.Composer
	askPerson func(*core.Question)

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
	draw(in *Inspector, c *core.Canvas, focused bool)
	move(in *Inspector, dx, dy int)
	click(in *Inspector, x, y int)
	// target returns what the cursor is on, if that can be watched or edited.
	target() (debug.Target, bool)
}

// panelHeight is the height of each lower panel, with its title.
const panelHeight = 10

// New inspects a session whose debugger is on show, beside its devices. It
// calls ask to put a question to the person.
func New(s *session.Session, devices *frame.Composer, ask func(*core.Question)) *Inspector {
	in := &Inspector{Debugger: s.Debugging(), session: s, machine: s.Machine(), devices: devices, askPerson: ask}
	in.focus, in.source.files = &in.source, map[int][]string{}
	in.memory = memoryPanel{unit: wordSize, cursor: firstData(in.machine.Program())}
	for i, source := range in.machine.Program().Sources {
		in.source.files[i] = strings.Split(strings.TrimSuffix(source.Text, "\n"), "\n")
	}
	return in
}

func (in *Inspector) lower() []panel { return []panel{&in.registers, &in.memory, &in.calls} }

// Arrange gives the panels their places in an area.
func (in *Inspector) Arrange(area core.Rect) {
	const shortestSource = 14
	lower := in.lower()
	across := frame.Clamp((area.Width+1)/(frame.SidebarWidth+1), 1, len(lower))
	down := frame.Clamp((area.Height-shortestSource)/panelHeight, 1, (len(lower)+across-1)/across)
	shown, height := min(across*down, len(lower)), min(panelHeight, area.Height/2)
	for i, p := range lower {
		if p == in.focus {
			in.first = frame.Clamp(in.first, i-shown+1, i)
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

// Draw paints the panels.
func (in *Inspector) Draw(canvas *core.Canvas) {
	in.tabs = map[panel]core.Rect{}
	for p, area := range in.areas {
		page := &core.Canvas{Width: area.Width, Height: max(area.Height-1, 0), Look: canvas.Look}
		p.draw(in, page, p == in.focus)
		canvas.Copy(core.Rect{X: area.X, Y: area.Y + 1, Width: area.Width, Height: page.Height}, page, 0, 0)
		in.drawTitle(canvas, p, area)
	}
	trail := &core.Canvas{}
	trail.Text(0, 0, in.callTrail(canvas.Look), frame.Quiet)
	canvas.Copy(in.trail, trail, 0, 0)
}

// drawTitle also has a tab for each panel that is out of sight.
func (in *Inspector) drawTitle(canvas *core.Canvas, p panel, area core.Rect) {
	line, style := &core.Canvas{}, core.Style{Bold: true, Reverse: p == in.focus}
	line.Text(0, 0, strings.Repeat(canvas.Look.Pick("─", "-"), area.Width), frame.Quiet)
	x := line.Text(1, 0, " "+p.title()+" ", style)
	for _, other := range in.lower() {
		if _, shown := in.areas[other]; !shown && p == in.lower()[in.first] {
			name, _, _ := strings.Cut(other.title(), ":")
			in.tabs[other] = core.Rect{X: area.X + x + 1, Y: area.Y, Width: len(name) + 2, Height: 1}
			x = line.Text(x+1, 0, " "+name+" ", frame.Quiet)
		}
	}
	canvas.Copy(core.Rect{X: area.X, Y: area.Y, Width: area.Width, Height: min(area.Height, 1)}, line, 0, 0)
}

// focusNext goes through the panels and then, if they have a cursor, the devices.
func (in *Inspector) focusNext(by int) {
	order := append([]panel{&in.source}, in.lower()...)
	if in.devices.Focus != nil {
		order = append(order, nil)
	}
	at := max(slices.Index(order, in.focus), 0)
	in.focus = order[(at+by+len(order))%len(order)]
}

// FocusDevices gives the focus to the devices, if they have a cursor.
func (in *Inspector) FocusDevices() {
	if in.devices.Focus != nil {
		in.focus = nil
	}
}

// UseMouse takes a press or some notches of the wheel, and reports whether the
// mouse is on the panels.
func (in *Inspector) UseMouse(x, y int, pressed bool, notches int) (on bool) {
	for p, tab := range in.tabs {
		if pressed && tab.Contains(x, y) {
			in.focus = p
			return true
		}
	}
	for p, area := range in.areas {
		if !area.Contains(x, y) {
			continue
		}
		if notches != 0 {
			p.move(in, 0, notches*frame.WheelRows)
		} else if pressed {
			in.focus = p
			if y > area.Y {
				p.click(in, x-area.X, y-area.Y-1)
			}
		}
		return true
	}
	return false
}
