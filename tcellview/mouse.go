package tcellview

import (
	"cmp"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/chord"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/term"
	"minebus/tcellview/internal/widget"
)

var mouseButtons = []struct {
	mask   tcell.ButtonMask
	button core.Button
}{{tcell.ButtonPrimary, core.Left}, {tcell.ButtonSecondary, core.Right}, {tcell.ButtonMiddle, core.Middle}}

// A press lasts from the first button down until the last is up.
type press struct {
	mouse chord.Mouse
	held  tcell.ButtonMask
	// leftAsRight is set if the left button went down with Ctrl or Alt.
	leftAsRight bool
	began       pointer
	over        frame.Target
}

// A pointer is what the mouse points at.
type pointer struct {
	frame.Target
	inDialog bool
	line     int // of the screen, in a dialog
	// taken is set where nothing is left to click, as when the debugger has the mouse.
	taken bool
}

// slides reports whether a press that began here may click on any cell.
func (p pointer) slides() bool { return !p.inDialog && !p.taken && (p.Pane == nil || p.OnGrid) }

// pressed returns the cell that should look pressed, if any.
func (p *press) pressed() frame.Target {
	if p.mouse.Armed() && p.began.slides() {
		return p.over
	}
	return frame.Target{}
}

// update follows the buttons. It returns the click that an event makes on a
// grid, and the button that it releases; either may be 0.
func (p *press) update(event *tcell.EventMouse, at pointer) (click, released core.Button) {
	if event.Buttons() == term.ReleaseLost {
		*p = press{}
		return 0, 0
	}
	held := event.Buttons() & term.ClickButtons
	if p.held == 0 {
		*p = press{began: at}
	}
	if held&^p.held&tcell.ButtonPrimary != 0 {
		p.leftAsRight = event.Modifiers()&(tcell.ModCtrl|tcell.ModAlt) != 0
	}
	for _, b := range mouseButtons {
		button := b.button
		if button == core.Left && p.leftAsRight {
			button = core.Right
		}
		switch {
		case held&^p.held&b.mask != 0:
			click = cmp.Or(click, p.mouse.Press(button, event.Modifiers()&tcell.ModShift != 0))
		case p.held&^held&b.mask != 0:
			click, released = cmp.Or(click, p.mouse.Release(button)), button
		}
	}
	p.held, p.over = held, at.Target
	return click, released
}

// track follows the buttons, and returns the click that an event makes on what
// is under the pointer, or 0. Only a grid takes one that began elsewhere.
func (p *press) track(event *tcell.EventMouse, at pointer) core.Button {
	click, released := p.update(event, at)
	switch {
	case at.OnGrid && p.began.slides():
		return click
	case at != p.began || released == 0:
		return 0
	}
	p.began = pointer{taken: true} // a second button does not click again
	return released
}

// playMouse gives the mouse to the devices, the console and a recording's timeline.
func (v *view) playMouse(event *tcell.EventMouse) {
	x, y := event.Position()
	if taken := v.followMouse(event); taken {
		return
	}
	if by, turned := term.Wheel(event); turned {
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
	v.dismissNotices(event)
	click := v.press.track(event, pointer{Target: t})
	if t.Pane != nil && click != 0 {
		v.act(t.Click(click))
	}
}

// dismissNotices clears the notice and the news when the first button goes down.
func (v *view) dismissNotices(event *tcell.EventMouse) {
	if v.press.held == 0 && event.Buttons()&term.ClickButtons != 0 {
		v.notice, v.news = "", ""
	}
}

func (v *view) dialogMouse(event *tcell.EventMouse) {
	v.dismissNotices(event)
	v.press.useOnPage(event, v.dialog, v.conclude, nil, nil)
}

// useOnPage gives the mouse to a dialog if one is open, and else to a page's scroll and click.
// A click counts only if the button comes up on the line where it went down.
func (p *press) useOnPage(event *tcell.EventMouse, open widget.Dialog, conclude func(widget.Outcome), scroll func(notches int), click func(x, y int)) {
	if open != nil {
		scroll = open.ScrollBy
	}
	if by, turned := term.Wheel(event); turned {
		scroll(by.Y)
		return
	}
	x, y := event.Position()
	switch button := p.track(event, pointer{inDialog: true, line: y}); {
	case open != nil && button != 0:
		conclude(open.Click(x, y))
	case open != nil && p.held == 0:
		open.Hover(x, y)
	case button == core.Left:
		click(x, y)
	}
}
