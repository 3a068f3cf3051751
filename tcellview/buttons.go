package tcellview

import (
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core/text"
)

// A terminal says which button was released, and whether one is down during a
// move, but tcell drops both. So a reportingTty sends each report's code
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

	// releaseLost stands for the buttons of an event which says that those that
	// were held came up unseen, as when the pointer has left the window.
	releaseLost = tcell.Button8
)

var (
	mouseReport   = text.Pattern(`^\x1b\[<(\d{1,3});-?\d+;-?\d+([Mm])$`)
	buttonsByCode = map[rune]tcell.ButtonMask{0: tcell.ButtonPrimary, 1: tcell.ButtonMiddle, 2: tcell.ButtonSecondary}
)

// A reportingTty is a terminal that announces the code of each mouse report,
// picks out the answers to questions, and respells keys (sequences.go).
type reportingTty struct {
	tcell.Tty
	sequence []byte // the input from the last escape on, if it may yet be a report
	unread   []byte
	lastRead time.Time
	answers  answers
	// interrupted is set once a Ctrl+C has been read.
	interrupted atomic.Bool
}

func (t *reportingTty) Read(p []byte) (int, error) {
	if len(t.unread) == 0 {
		n, err := t.Tty.Read(p)
		if err != nil {
			return n, err
		}
		if len(t.sequence) == 1 && time.Since(t.lastRead) > escapeGap {
			t.sequence = nil
		}
		t.lastRead = time.Now()
		input := spellLoneAlt(p[:n])
		if n < len(p) && t.answers.flowing() { // a full read may end within an answer
			input = spellEscapes(input)
		}
		for _, b := range input {
			t.take(b)
		}
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

// take holds no escape back, since a lone escape is a key. A report is thus known
// only at its last byte: it is spoiled there, and repeated after its code.
func (t *reportingTty) take(b byte) {
	const longest = 128
	if (b == escape || b == '\a') && stringAnswer().Match(t.sequence) {
		t.answers.hear(string(t.sequence))
	}
	if b == escape || len(t.sequence) > longest {
		t.sequence = t.sequence[:0]
	}
	t.sequence = append(t.sequence, b)
	if controlAnswer().Match(t.sequence) {
		t.answers.hear(string(t.sequence))
		t.unread = append(t.unread, noKey...)
		return
	}
	parts := mouseReport().FindSubmatch(t.sequence)
	if parts == nil {
		spelled := respell(t.sequence)
		if b == 0x03 || strings.HasSuffix(spelled, "\x1b[99;5u") {
			t.interrupted.Store(true)
		}
		t.unread = append(t.unread, spelled...)
		return
	}
	code, _ := strconv.Atoi(string(parts[1])) // it is digits
	code %= releaseBit
	if b == 'm' {
		code |= releaseBit
	}
	t.unread = fmt.Appendf(t.unread, "z\x1b[%du%s", firstCodeKey+code, t.sequence)
}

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
		if event.Buttons()&^clickButtons == 0 {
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
		events = append(events, tcell.NewEventMouse(x, y, releaseLost, 0))
	}
	return append(events, tcell.NewEventMouse(x, y, t.held, event.Modifiers()))
}

// newScreen is tcell.NewScreen on a reportingTty, where there can be one.
func newScreen() (tcell.Screen, error) {
	tty, err := tcell.NewDevTty()
	if err != nil {
		return tcell.NewScreen()
	}
	reporting := &reportingTty{Tty: tty}
	screen, err := tcell.NewTerminfoScreenFromTty(reporting)
	if err != nil {
		return tcell.NewScreen()
	}
	// If the queue is full, the loop is about to wake anyway.
	reporting.answers.wake = func() { _ = screen.PostEvent(tcell.NewEventInterrupt(nil)) }
	return screen, nil
}
