package pad

import (
	"errors"
	"slices"
	"strings"

	"minebus/core"
)

// buttonKeys has the key that works each Button.
var buttonKeys = []string{Left: "left", Right: "right", Up: "up", Down: "down", A: "z", B: "x", Start: "enter"}

// takenKeys is the pad's core.Holding.Only.
var takenKeys = map[string]string{
	"left": "left", "right": "right", "up": "up", "down": "down", "z": "z", "space": "z", "x": "x", "enter": "enter",
}

// AddControl adds the text of a control directive, such as "left,right move", to the pad's options.
func AddControl(options core.Options, control string) error {
	words := strings.Fields(control)
	names := ""
	for len(words) > 0 && (names == "" || strings.HasSuffix(names, ",")) {
		names, words = names+words[0], words[1:]
	}
	if len(words) == 0 {
		return errors.New("a control is buttons and what they do, such as: control left,right move")
	}
	for name := range strings.SplitSeq(names, ",") {
		if _, err := ParseButton(name); err != nil {
			return err
		}
		options[name] = strings.Join(words, " ")
	}
	return nil
}

// controlsOf groups the buttons that have the same label. If none has one, it lists them all.
func controlsOf(labels core.Options) (controls []core.Control) {
	if !slices.ContainsFunc(buttonNames, func(name string) bool { return labels[name] != "" }) {
		return []core.Control{{Keys: buttonKeys[:A]}, {Keys: buttonKeys[A:B]}, {Keys: buttonKeys[B:Start]}, {Keys: buttonKeys[Start:]}}
	}
	for button, name := range buttonNames {
		label, key := labels[name], buttonKeys[button]
		if i := slices.IndexFunc(controls, func(c core.Control) bool { return c.Label == label }); i >= 0 {
			controls[i].Keys = append(controls[i].Keys, key)
		} else if label != "" {
			controls = append(controls, core.Control{Keys: []string{key}, Label: label})
		}
	}
	return controls
}

// InUse reports whether the game has read the pad.
func (d *Device) InUse() bool { return d.polled }

// AddInputs lets the player work the pad from a drawing that has a Grid. The screen calls it.
func (d *Device) AddInputs(inputs *core.Inputs) {
	final := d.next
	for _, event := range d.machine.Queued(Name) {
		final.apply(event)
	}
	inputs.Holding = &core.Holding{
		Hold:    func(key string) core.Event { return keyEvent(HoldVerb, key) },
		Release: func(key string) core.Event { return keyEvent(ReleaseVerb, key) },
		Only:    takenKeys, Controls: d.controls, Tap: d.tap,
	}
	for button, key := range buttonKeys {
		if final.Held.has(Button(button)) {
			inputs.Holding.Down = append(inputs.Holding.Down, key)
		}
	}
	if d.usesMouse && inputs.Grid != nil {
		inputs.Grid.Point = d.point
	}
}

func keyEvent(verb, key string) core.Event {
	button := slices.Index(buttonKeys, takenKeys[key])
	if button < 0 {
		return core.Event{}
	}
	return core.NewEvent(Name, verb, buttonNames[button])
}

func (d *Device) point(row, col int, down []core.Button) core.Action {
	event, after := core.NewEvent(Name, MouseVerb, col, row, core.ButtonBits(down)), d.next
	if after.apply(event); after == d.next && !d.machine.HasQueued(Name) {
		return core.Action{}
	}
	return core.Action{Event: event}
}
