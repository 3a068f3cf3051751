package tcellview

import (
	"github.com/gdamore/tcell/v2"

	"minebus/core"
)

const (
	clickButtons = tcell.ButtonPrimary | tcell.ButtonSecondary | tcell.ButtonMiddle
	wheelRows    = 3
)

var wheelDirections = map[tcell.ButtonMask]point{
	tcell.WheelUp: {0, -1}, tcell.WheelDown: {0, 1}, tcell.WheelLeft: {-1, 0}, tcell.WheelRight: {1, 0},
}

// A press is a click in the making. Terminals report the state of the buttons
// one at a time, so they are gathered until the first release.
type press struct {
	buttons tcell.ButtonMask
	pane    *pane // nil unless it began on a target
	target  target
}

func (p press) button() core.Button {
	switch p.buttons {
	case tcell.ButtonPrimary:
		return core.Left
	case tcell.ButtonSecondary:
		return core.Right
	}
	return core.Middle
}

// holds says how the cursor of a pane should look.
func (p press) holds(on *pane) core.Highlight {
	if p.pane == on && p.target == on.cursor && p.button() != core.Right {
		return core.HeldDown
	}
	return core.UnderCursor
}

func (v *view) useMouse(event *tcell.EventMouse) {
	x, y := event.Position()
	if in := v.inspect(); in != nil && v.dialog == nil && v.inspectMouse(in, event) {
		return
	}
	if by, ok := wheelDirections[event.Buttons()]; ok {
		if event.Modifiers()&tcell.ModShift != 0 {
			by = point{by.y, by.x}
		}
		v.turnWheel(x, y, by)
		return
	}
	if viewer := v.session.Viewer(); viewer != nil && v.dialog == nil && v.scrub(viewer, event) {
		return
	}
	p, t := v.targetAt(x, y)
	if p != nil && p.hasCursor() && t.onGrid == p.cursor.onGrid {
		v.focus, p.cursor = p, t
	}
	held := event.Buttons() & clickButtons
	if held == tcell.ButtonPrimary && event.Modifiers()&(tcell.ModCtrl|tcell.ModAlt) != 0 {
		held = tcell.ButtonSecondary
	}
	switch began := v.press; {
	case held != 0 && began.buttons == 0:
		v.press, v.notice = press{buttons: held, pane: p, target: t}, ""
	case held != 0:
		v.press.buttons |= held
	case began.buttons != 0:
		v.press = press{}
		if v.dialog != nil {
			v.conclude(v.dialog.click(x, y))
		} else if p != nil && p == began.pane && t == began.target {
			v.act(p.click(began.button(), t))
		}
	case v.dialog != nil:
		v.dialog.hover(x, y)
	}
}

// inspectMouse reports whether the debugger has taken the mouse. While the machine
// is stopped, a click on a grid only chooses a cell.
func (v *view) inspectMouse(in *inspector, event *tcell.EventMouse) bool {
	held := event.Buttons()&clickButtons != 0
	pressed := held && !v.inspectorHeld
	v.inspectorHeld = held
	on, err := in.useMouse(event, pressed)
	v.report(err)
	p, t := v.targetAt(event.Position())
	if p == nil || !t.onGrid || !v.session.Paused() || event.Buttons()&^clickButtons != 0 {
		return on
	}
	if pressed {
		in.focus, v.focus, p.cursor = nil, p, t
		v.session.Inform(v.describeCell(in))
	}
	return true
}

func (v *view) targetAt(x, y int) (*pane, target) {
	if p := v.paneAt(x, y); p != nil && v.dialog == nil {
		if t, ok := p.targetAt(x, y); ok {
			return p, t
		}
	}
	return nil, target{}
}

func (v *view) paneAt(x, y int) *pane {
	for _, p := range v.panes {
		if p.area.Contains(x, y) {
			return p
		}
	}
	return nil
}

func (v *view) turnWheel(x, y int, by point) {
	switch p := v.paneAt(x, y); {
	case v.dialog != nil:
		v.dialog.scrollBy(by.y)
	case p == nil:
		v.console.scrollBy(by.y * wheelRows)
	case p.overflow().y == 0:
		p.scrollBy(2*wheelRows*(by.x+by.y), 0)
	default:
		p.scrollBy(2*wheelRows*by.x, wheelRows*by.y)
	}
}
