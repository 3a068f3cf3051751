package term

import (
	"image"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core/text"
)

// A terminal says which button was released, and whether one is down during a
// move, but tcell drops both. So a TTY sends each report's code
// through tcell as a private key, just ahead of the report, and a buttonTracker
// joins the two again. They share one stream, and so cannot get out of step.

const (
	escape = 0x1b
	// escapeGap is a little less than tcell waits before it takes an escape for the key.
	escapeGap = 45 * time.Millisecond

	// The bits of a code: the first are xterm's, and the last is ours.
	buttonBits = 0xc3
	noButton   = 0x03
	movedBit   = 0x20
	releaseBit = 0x100

	// firstCodeKey is in a private plane of Unicode, which no keyboard types.
	firstCodeKey = 0x10f000

	// ReleaseLost is the button mask of an event which says that the held buttons
	// were released unseen, as when the pointer has left the window.
	ReleaseLost = tcell.Button8
)

var (
	mouseReport   = text.Pattern(`^\x1b\[<(\d{1,3});-?\d+;-?\d+([Mm])$`)
	buttonsByCode = map[rune]tcell.ButtonMask{0: tcell.ButtonPrimary, 1: tcell.ButtonMiddle, 2: tcell.ButtonSecondary}
)

// A buttonTracker makes each mouse event carry all the buttons that are down.
type buttonTracker struct {
	held      tcell.ButtonMask
	code      rune // of the next event
	announced bool
}

// translate returns the events that one of tcell's stands for.
func (t *buttonTracker) translate(event tcell.Event) []tcell.Event {
	switch event := event.(type) {
	case nil:
		return nil
	case *tcell.EventKey:
		if code := event.Rune() - firstCodeKey; code >= 0 && code < 2*releaseBit {
			t.code, t.announced = code, true
			return nil
		}
	case *tcell.EventMouse:
		if event.Buttons()&^ClickButtons == 0 {
			return t.translateMouse(event)
		}
		t.announced = false
	}
	return []tcell.Event{event}
}

func (t *buttonTracker) translateMouse(event *tcell.EventMouse) (events []tcell.Event) {
	x, y := event.Position()
	button, unnamed := buttonsByCode[t.code&buttonBits], t.code&buttonBits == noButton
	lost := false
	switch {
	case !t.announced && event.Buttons() == 0: // some Windows terminals wrap their reports
		t.held = 0
	case !t.announced:
		t.held |= event.Buttons()
	case t.code&movedBit != 0 && unnamed:
		lost, t.held = t.held != 0, 0
	case t.code&movedBit != 0 && t.code&releaseBit == 0: // a drag names only one of its buttons
	case unnamed:
		t.held = 0
	case t.code&releaseBit != 0:
		t.held &^= button
	case t.held&button != 0:
		lost, t.held = true, button
	default:
		t.held |= button
	}
	t.announced = false
	if lost {
		events = append(events, tcell.NewEventMouse(x, y, ReleaseLost, 0))
	}
	return append(events, tcell.NewEventMouse(x, y, t.held, event.Modifiers()))
}

// ClickButtons are the buttons of a mouse, without its wheel.
const ClickButtons = tcell.ButtonPrimary | tcell.ButtonSecondary | tcell.ButtonMiddle

var wheelDirections = map[tcell.ButtonMask]image.Point{
	tcell.WheelUp: {0, -1}, tcell.WheelDown: {0, 1}, tcell.WheelLeft: {-1, 0}, tcell.WheelRight: {1, 0},
}

// Wheel returns the way that the wheel has turned, which is sideways with Shift.
func Wheel(event *tcell.EventMouse) (by image.Point, turned bool) {
	by, turned = wheelDirections[event.Buttons()]
	if event.Modifiers()&tcell.ModShift != 0 {
		by = image.Pt(by.Y, by.X)
	}
	return by, turned
}
