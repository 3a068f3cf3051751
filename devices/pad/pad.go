// Package pad is the game pad of Lua games: seven buttons and the mouse.
//
// A game reads it once a frame. After a button goes down, the pad takes no
// further event until a frame has begun. So each press is seen by exactly one
// frame, in order, however short it was.
package pad

import (
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/text"
)

// Name is the name of the device.
const Name = "pad"

// The verbs of its events. The first three take the name of a button.
const (
	PressVerb   = "press" // holds the button for one frame
	HoldVerb    = "hold"
	ReleaseVerb = "release"
	MouseVerb   = "mouse" // takes x, y and a sum of left 1, right 2 and middle 4
)

// Plugin adds the pad.
func Plugin(c *load.Catalogue) {
	c.Devices = append(c.Devices, load.DeviceType{
		Name: Name, About: "the buttons and mouse of a Lua game; an option such as a=jump labels a button", New: New,
	})
}

// A Button is a button of the pad. The digest holds these numbers.
type Button uint8

// The buttons.
const (
	Left Button = iota
	Right
	Up
	Down
	A
	B
	Start
)

var buttonNames = []string{Left: "left", Right: "right", Up: "up", Down: "down", A: "a", B: "b", Start: "start"}

// ParseButton returns the button that has a name.
func ParseButton(name string) (Button, error) {
	if i := slices.Index(buttonNames, name); i >= 0 {
		return Button(i), nil
	}
	return 0, fmt.Errorf("%q is not a button%s", name, text.Hint(name, buttonNames))
}

// A buttonSet has a bit for each Button.
type buttonSet uint8

func (s buttonSet) has(b Button) bool { return s>>b&1 != 0 }

// An input is the state of the buttons and the mouse.
type input struct {
	Held, Pressed buttonSet
	X, Y          int32 // both are -1 while the mouse is outside
	MouseButtons  uint8
}

// apply changes the input by an event that Screen has passed.
func (in *input) apply(event core.Event) {
	if event.Verb == MouseVerb {
		in.X, in.Y, in.MouseButtons = int32(event.Int(0)), int32(event.Int(1)), uint8(event.Int(2))
		return
	}
	button, _ := ParseButton(event.Text(0))
	switch bit := buttonSet(1) << button; event.Verb {
	case PressVerb:
		in.Pressed |= bit
	case HoldVerb:
		in.Pressed |= bit &^ in.Held
		in.Held |= bit
	case ReleaseVerb:
		in.Held &^= bit
	}
}

type state struct {
	frame input // what the current frame sees
	next  input // what the next frame will see
	// The rest changes nothing that the game can see, and is outside the digest.
	awaitsFrame       bool // an event has come since the frame began
	polled, usesMouse bool
}

// A Device is the pad.
type Device struct {
	machine  *core.Machine
	controls []core.Control
	tap      time.Duration // see core.Holding
	state
}

// New is the core.Factory of the pad.
func New(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	const longestTap = 2000
	if err := spec.Options.Allow(append([]string{"tap"}, buttonNames...)...); err != nil {
		return nil, err
	}
	tap, err := spec.Options.Number("tap", 0)
	if err != nil || tap > longestTap {
		return nil, fmt.Errorf("tap must be a number of milliseconds up to %d, not %q", longestTap, spec.Options["tap"])
	}
	idle := input{X: -1, Y: -1}
	return &Device{machine: m, controls: controlsOf(spec.Options), tap: time.Duration(tap) * time.Millisecond, state: state{frame: idle, next: idle}}, nil
}

// BeginFrame shows the game the events that have come. The processor calls it before each update.
func (d *Device) BeginFrame() {
	d.frame, d.next.Pressed, d.awaitsFrame = d.next, 0, false
}

// Held reports whether a button is down in this frame.
func (d *Device) Held(b Button) bool {
	d.polled = true
	return (d.frame.Held | d.frame.Pressed).has(b)
}

// Pressed reports whether a button went down for this frame.
func (d *Device) Pressed(b Button) bool {
	d.polled = true
	return d.frame.Pressed.has(b)
}

// Mouse returns the pixel under the mouse and a sum of its buttons that are down.
// A front end sends the mouse only once this has been called.
func (d *Device) Mouse() (x, y, buttons int, inside bool) {
	d.polled, d.usesMouse = true, true
	return int(d.frame.X), int(d.frame.Y), int(d.frame.MouseButtons), d.frame.X >= 0
}

// AnyDown reports whether this frame sees any button down, of the pad or of the mouse.
func (d *Device) AnyDown() bool {
	return d.frame.Held|d.frame.Pressed != 0 || d.frame.MouseButtons != 0
}

// Name implements core.Device.
func (d *Device) Name() string { return Name }

// Snapshot implements core.Device.
func (d *Device) Snapshot() any { return d.state }

// Restore implements core.Device.
func (d *Device) Restore(snapshot any) { d.state = snapshot.(state) }

// AppendState implements core.Device.
func (d *Device) AppendState(b []byte) []byte {
	b, _ = binary.Append(b, binary.LittleEndian, [...]input{d.frame, d.next}) // the size is fixed
	return b
}

// Verbs implements core.Receiver.
func (d *Device) Verbs() []core.Verb {
	button := []core.Param{{Name: "button", Kind: core.Text}}
	return []core.Verb{
		{Name: PressVerb, Params: button},
		{Name: HoldVerb, Params: button},
		{Name: ReleaseVerb, Params: button},
		{Name: MouseVerb, Params: core.Integers("x", "y", "buttons")},
	}
}

// Ready implements core.Receiver.
func (d *Device) Ready() bool {
	return d.next.Pressed == 0 && d.next.MouseButtons == d.frame.MouseButtons
}

// Screen implements core.Screener.
func (d *Device) Screen(event core.Event) error {
	const allMouseButtons = 7
	if event.Verb != MouseVerb {
		_, err := ParseButton(event.Text(0))
		return err
	}
	width, height := d.screenSize()
	x, y, buttons := event.Int(0), event.Int(1), event.Int(2)
	inside := x >= 0 && x < int64(width) && y >= 0 && y < int64(height)
	if !inside && (x != -1 || y != -1) {
		return fmt.Errorf("%d, %d is off the screen of %dx%d pixels: count from 0, or give -1, -1 for outside", x, y, width, height)
	}
	if buttons&^allMouseButtons != 0 {
		return fmt.Errorf("the buttons are a sum of left 1, right 2 and middle 4, which %d is not", buttons)
	}
	return nil
}

func (d *Device) screenSize() (width, height int) {
	device, _ := d.machine.Device("screen") // without one, the mouse is always outside
	if screen, ok := device.(interface{ Size() (int, int) }); ok {
		return screen.Size()
	}
	return 0, 0
}

// Deliver implements core.Receiver.
func (d *Device) Deliver(event core.Event) error {
	if err := d.Screen(event); err != nil {
		return err
	}
	d.next.apply(event)
	d.awaitsFrame = true
	return nil
}

// WantsInput implements core.Waiter. It is true between frames once every event
// has been seen, so each event that a script sends runs one frame.
func (d *Device) WantsInput() bool {
	return d.machine.Pausing() && !d.awaitsFrame && !d.machine.HasQueued(Name)
}
