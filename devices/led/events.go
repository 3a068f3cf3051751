package led

import (
	"fmt"

	"minebus/core"
)

const (
	holdVerb    = "hold"
	releaseVerb = "release"
	mouseVerb   = "mouse"
	wheelVerb   = "wheel"
)

// Verbs implements core.Receiver.
func (d *device) Verbs() []core.Verb {
	key := []core.Param{{Name: "key", Kind: core.Text}}
	return []core.Verb{
		{Name: holdVerb, Params: key},
		{Name: releaseVerb, Params: key},
		{Name: mouseVerb, Params: core.Integers("x", "y", "buttons")},
		{Name: wheelVerb, Params: core.Integers("x", "y")},
	}
}

// Ready implements core.Receiver. Keys and the mouse never wait for the program.
func (d *device) Ready() bool { return true }

// Screen implements core.Screener.
func (d *device) Screen(event core.Event) error {
	const mostNotches = 1000
	if event.Verb == holdVerb || event.Verb == releaseVerb {
		_, err := keyCode(event.Text(0))
		return err
	}
	switch x, y := event.Int(0), event.Int(1); {
	case event.Verb == wheelVerb:
		if min(x, y) < -mostNotches || max(x, y) > mostNotches {
			return fmt.Errorf("the wheel turns by at most %d notches at a time", mostNotches)
		}
	case (min(x, y) < 0 || max(x, y) >= screenSide) && (x != -1 || y != -1):
		return fmt.Errorf("%d, %d is off the display: x and y are 0 to %d, or both -1 for outside", x, y, screenSide-1)
	case event.Int(2)&^allButtons != 0:
		return fmt.Errorf("the buttons are a sum of left 1, right 2 and middle 4, which %d is not", event.Int(2))
	}
	return nil
}

// Deliver implements core.Receiver.
func (d *device) Deliver(event core.Event) error {
	if err := d.Screen(event); err != nil {
		return err
	}
	d.attention = core.Attention{}
	switch event.Verb {
	case mouseVerb:
		d.Mouse.move(int32(event.Int(0)), int32(event.Int(1)), int32(event.Int(2)))
	case wheelVerb:
		d.Mouse.turn(int32(event.Int(0)), int32(event.Int(1)))
	case holdVerb:
		d.hold(codeOf(event))
	case releaseVerb:
		d.Keys.release(codeOf(event))
	}
	return nil
}

// codeOf returns the key of an event that Screen has passed.
func codeOf(event core.Event) uint32 {
	code, _ := keyCode(event.Text(0))
	return code
}

// hold serves both kinds of keypad until it is known which the program wants.
func (d *device) hold(code uint32) {
	if !d.hasKeyLatch() {
		d.Keys.hold(code)
	}
	if latchCode, known := latchCodes[code]; known && d.Decided < classic {
		d.LastKey, d.Control = latchCode, d.Control|keyReady
		d.updateInterrupt()
	}
}
