package pad_test

import (
	"fmt"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/mips"
)

var catalogue = load.NewCatalogue(mips.Plugin, screen.Plugin, pad.Plugin)

// boot returns a machine on which the test begins the frames.
func boot(t *testing.T) (*core.Machine, *pad.Device) {
	m := consoletest.Boot(t, catalogue, "spin: j spin", 1, screen.Name, pad.Name)
	return m, consoletest.Device[*pad.Device](t, m, pad.Name)
}

func send(t *testing.T, m *core.Machine, events ...core.Event) {
	t.Helper()
	for _, event := range events {
		if err := m.Send(event); err != nil {
			t.Fatal(err)
		}
	}
}

func nextFrame(m *core.Machine, d *pad.Device) {
	m.Run(core.ToCount(m.Count() + 1))
	d.BeginFrame()
}

func TestEachPressIsSeenByOneFrameInOrder(t *testing.T) {
	// A frame is shown as its buttons: in upper case if pressed, in lower case if only held.
	for events, want := range map[string]string{
		"press a":                           "A|||",
		"press a,press a,press b":           "A|A|B|",
		"hold a":                            "A|a|a|a",
		"hold a,hold a":                     "A|a|a|a",
		"hold a,release a":                  "A|||",
		"hold b,release b,hold a,release a": "B|A||",
		"hold a,release a,hold a":           "A|A|a|a",
		"hold a,press b,press a,release a":  "A|aB|A|",
		"release a":                         "|||",
	} {
		m, d := boot(t)
		for event := range strings.SplitSeq(events, ",") {
			verb, button, _ := strings.Cut(event, " ")
			send(t, m, core.NewEvent(pad.Name, verb, button))
		}
		frames := make([]string, 4)
		for i := range frames {
			nextFrame(m, d)
			for _, name := range []string{"a", "b"} {
				if button, _ := pad.ParseButton(name); d.Pressed(button) && d.Held(button) {
					frames[i] += strings.ToUpper(name)
				} else if d.Held(button) {
					frames[i] += name
				}
			}
		}
		if got := strings.Join(frames, "|"); got != want {
			t.Errorf("%s: got %s, want %s", events, got, want)
		}
	}
}

func draw(t *testing.T, m *core.Machine) *core.Canvas {
	c := &core.Canvas{Width: 80, Height: 24}
	consoletest.Device[core.Drawer](t, m, screen.Name).Draw(c)
	return c
}

func TestAClickBetweenTwoFramesIsSeen(t *testing.T) {
	m, d := boot(t)
	if draw(t, m).Grid.Point != nil {
		t.Error("a game that has not asked for the mouse gets it")
	}
	d.Mouse()
	point := draw(t, m).Grid.Point
	if action := point(-1, -1, nil); action.Event.Verb != "" {
		t.Errorf("a mouse that stays outside sends %s", action.Event)
	}
	send(t, m, point(4, 3, []core.Button{core.Middle}).Event)
	send(t, m, point(-1, -1, nil).Event)
	for _, want := range []string{"3 4 4 true", "-1 -1 0 false"} {
		if nextFrame(m, d); fmt.Sprint(d.Mouse()) != want {
			t.Errorf("got %s, want %s", fmt.Sprint(d.Mouse()), want)
		}
	}
}

func TestKeys(t *testing.T) {
	m, _ := boot(t)
	holding := draw(t, m).Holding
	send(t, m, holding.Hold("space"), holding.Hold("left"), holding.Hold("enter"), holding.Release("left"))
	if got := fmt.Sprint(draw(t, m).Holding.Down); got != "[z enter]" {
		t.Errorf("down: %s", got)
	}
	if event := holding.Hold("a"); event.Verb != "" {
		t.Errorf("the key a sends %s", event)
	}
}

func TestControls(t *testing.T) {
	options := core.Options{}
	for _, control := range []string{"a  hard drop", "right, left move"} {
		if err := pad.AddControl(options, control); err != nil {
			t.Fatal(err)
		}
	}
	d, err := pad.New(&core.Machine{}, core.DeviceSpec{Options: options})
	if err != nil {
		t.Fatal(err)
	}
	var inputs core.Inputs
	d.(*pad.Device).AddInputs(&inputs)
	if got := fmt.Sprint(inputs.Holding.Controls); got != "[{[left right] move} {[z] hard drop}]" {
		t.Errorf("got %s", got)
	}
	for _, control := range []string{"", "left", "left,", "z fire", "left,,right move"} {
		if pad.AddControl(options, control) == nil {
			t.Errorf("%q was accepted", control)
		}
	}
}

func TestBadEvents(t *testing.T) {
	m, _ := boot(t)
	for want, event := range map[string]core.Event{
		`"lfet" is not a button`:            core.NewEvent(pad.Name, pad.PressVerb, "lfet"),
		"80, 0 is off the screen of 80x44":  core.NewEvent(pad.Name, pad.MouseVerb, 80, 0, 0),
		"-1, 0 is off the screen":           core.NewEvent(pad.Name, pad.MouseVerb, -1, 0, 0),
		"right 2 and middle 4, which 8 is ": core.NewEvent(pad.Name, pad.MouseVerb, 0, 0, 8),
	} {
		if err := m.Apply(event); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", event, err, want)
		}
	}
}

func TestTapOptionSetsHowLongAPressHolds(t *testing.T) {
	d, err := pad.New(&core.Machine{}, core.DeviceSpec{Options: core.Options{"tap": "120"}})
	if err != nil {
		t.Fatal(err)
	}
	var inputs core.Inputs
	d.(*pad.Device).AddInputs(&inputs)
	if inputs.Holding.Tap.Milliseconds() != 120 || len(inputs.Holding.Controls) == 0 {
		t.Errorf("a tap takes %v, and the controls are %v", inputs.Holding.Tap, inputs.Holding.Controls)
	}
	if _, err := pad.New(&core.Machine{}, core.DeviceSpec{Options: core.Options{"tap": "9000"}}); err == nil {
		t.Error("a tap of nine seconds was accepted")
	}
}
