package tcellview

import (
	"fmt"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/session"
)

const viewerHelp = "Space\tplay or pause\n" +
	"Left, Right\tone event back or forward; with Shift, ten\n" +
	"0 to 9, Home, End\tgo to that part; or click or drag on the timeline\n" +
	"Enter\ttake over from here, in a new recording"

func viewerHints(look core.Look, paused bool) []hint {
	action := "pause"
	if paused {
		action = "play"
	}
	return []hint{{"Space", action}, {look.Pick("←→", "Arrows"), "step"}, {"+ -", "speed"}, {"Enter", "take over"}, {"d", "debug"}, {"0-9", "seek"}, {"?", "help"}, {"q", "quit"}}
}

// viewerKey does what a key does to a recording, and reports whether it is such a key.
func (v *view) viewerKey(viewer *session.Viewer, key *tcell.EventKey) bool {
	const stride = 10
	events := 1
	if key.Modifiers()&tcell.ModShift != 0 && key.Key() != tcell.KeyRune {
		events = stride
	}
	switch name := keyName(key); {
	case name == "space" && viewer.Progress().Ended:
		viewer.Seek(0)
		v.setPaused(false)
	case name == "space":
		v.setPaused(!v.session.Paused())
	case name == "right" || name == "l" || name == ".":
		viewer.Step(events)
	case name == "left" || name == "h" || name == ",":
		viewer.Step(-events)
	case key.Key() == tcell.KeyHome:
		viewer.Seek(0)
	case key.Key() == tcell.KeyEnd:
		viewer.Seek(1)
	case len(name) == 1 && name >= "0" && name <= "9":
		viewer.Seek(float64(name[0]-'0') / 10)
	case name == "enter":
		viewer.TakeOver()
	default:
		return false
	}
	return true
}

// drawTimeline paints the row that shows where the viewer is.
func (v *view) drawTimeline(frame *core.Canvas, y int, progress session.Progress) {
	sign := v.look.Pick("▶", ">")
	if v.session.Paused() || progress.Ended {
		sign = v.look.Pick("‖", "=")
	}
	length, events := minutes(progress.Length), fmt.Sprint(progress.Events)
	x := frame.Text(1, y, fmt.Sprintf("%s %*s/%s ", sign, len(length), minutes(progress.Elapsed), length), strongStyle)
	count := fmt.Sprintf(" event %*d/%s ", len(events), progress.Event, events)
	v.timeline = core.Rect{X: x, Y: y, Width: max(frame.Width-x-len(count), 0), Height: 1}
	frame.Text(x+v.timeline.Width, y, count, strongStyle)
	knob := int(float64(v.timeline.Width-1) * float64(progress.Elapsed) / float64(max(progress.Length, 1)))
	for i := range v.timeline.Width {
		switch {
		case i < knob:
			frame.Text(x+i, y, v.look.Pick("━", "="), plainStyle)
		case i == knob:
			frame.Text(x+i, y, v.look.Pick("●", "O"), strongStyle)
		default:
			frame.Text(x+i, y, v.look.Pick("─", "-"), quietStyle)
		}
	}
}

func minutes(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}

// scrub seeks with the mouse, and reports whether the mouse is busy with that.
func (v *view) scrub(viewer *session.Viewer, event *tcell.EventMouse) bool {
	x, y := event.Position()
	v.scrubbing = event.Buttons() == tcell.ButtonPrimary && (v.scrubbing || v.timeline.Contains(x, y))
	if v.scrubbing {
		viewer.Seek(float64(x-v.timeline.X) / float64(max(v.timeline.Width-1, 1)))
	}
	return v.scrubbing
}

// followEvents puts the cursor on the last click of a recording or a script, and
// reports whether there is one.
func (v *view) followEvents() bool {
	event, ok := v.session.LastEvent()
	for _, p := range v.panes {
		if t, found := p.locate(event); ok && found {
			if v.focus = p; t != p.cursor {
				p.cursor = t
				p.revealCursor()
			}
			return true
		}
	}
	return false
}

// locate returns the target that sends an event.
func (p *pane) locate(event core.Event) (target, bool) {
	if grid := p.canvas.Grid; grid != nil {
		if grid.Locate == nil {
			return target{}, false
		}
		row, col, ok := grid.Locate(event)
		return target{onGrid: true, row: row, col: col}, ok && row < grid.Rows && col < grid.Cols
	}
	for i, hotspot := range p.canvas.Hotspots {
		if hotspot.Left.Event.Equal(event) || hotspot.Right.Event.Equal(event) {
			return target{hotspot: i}, true
		}
	}
	return target{}, false
}
