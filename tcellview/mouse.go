package tcellview

import (
	"image"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/tcellview/internal/frame"
)

const clickButtons = tcell.ButtonPrimary | tcell.ButtonSecondary | tcell.ButtonMiddle

var wheelDirections = map[tcell.ButtonMask]image.Point{
	tcell.WheelUp: {0, -1}, tcell.WheelDown: {0, 1}, tcell.WheelLeft: {-1, 0}, tcell.WheelRight: {1, 0},
}

// A press is a click in the making. Terminals report the state of the buttons
// one at a time, so they are gathered until the first release.
type press struct {
	buttons tcell.ButtonMask
	target  frame.Target // where it began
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

// track follows the buttons, and returns the press that an event ends, if any.
func (v *view) track(event *tcell.EventMouse, on frame.Target) (ended press) {
	held := event.Buttons() & clickButtons
	if held == tcell.ButtonPrimary && event.Modifiers()&(tcell.ModCtrl|tcell.ModAlt) != 0 {
		held = tcell.ButtonSecondary
	}
	switch {
	case held == 0:
		ended, v.press = v.press, press{}
	case v.press.buttons == 0:
		v.press, v.notice = press{held, on}, ""
	default:
		v.press.buttons |= held
	}
	return ended
}

// wheel returns the way that the wheel has turned, which is sideways with Shift.
func wheel(event *tcell.EventMouse) (by image.Point, turned bool) {
	by, turned = wheelDirections[event.Buttons()]
	if event.Modifiers()&tcell.ModShift != 0 {
		by = image.Pt(by.Y, by.X)
	}
	return by, turned
}

// playMouse gives the mouse to the devices, the console and a recording's timeline.
func (v *view) playMouse(event *tcell.EventMouse) {
	x, y := event.Position()
	if by, turned := wheel(event); turned {
		v.TurnWheel(x, y, by)
		return
	}
	viewer, bar := v.session.Viewer(), v.Timeline
	v.scrubbing = viewer != nil && event.Buttons() == tcell.ButtonPrimary && (v.scrubbing || bar.Contains(x, y))
	if v.scrubbing {
		viewer.Seek(float64(x-bar.X) / float64(max(bar.Width-1, 1)))
		return
	}
	t := v.TargetAt(x, y)
	v.PointAt(t)
	ended := v.track(event, t)
	if t.Pane != nil && t == ended.target {
		v.act(t.Click(ended.button()))
	}
}

func (v *view) dialogMouse(event *tcell.EventMouse) {
	if by, turned := wheel(event); turned {
		v.dialog.scrollBy(by.Y)
		return
	}
	ended := v.track(event, frame.Target{})
	if ended.buttons != 0 {
		v.conclude(v.dialog.click(event.Position()))
	} else if v.press.buttons == 0 {
		v.dialog.hover(event.Position())
	}
}
