package minesweeper

import (
	"errors"
	"fmt"
	"slices"

	"minebus/core"
	"minebus/core/text"
)

// Other programs' games have clicks that this hardware has no word for. These
// verbs let an import come to the same board with the same number of clicks.
const (
	tallyVerb   = "tally"   // a click that counts, and that the program does not get
	uncoverVerb = "uncover" // a left click that the program gets, and that does not count
)

// buttonNames are in the order of core.Button.
var buttonNames = []string{"left", "right", "middle"}

// TallyEvent counts a click and does nothing else. It may be off the board.
func TallyEvent(button core.Button, row, col int) core.Event {
	return core.NewEvent(Name, tallyVerb, buttonNames[button-core.Left], row, col)
}

// TallyOf returns the button and the cell of a TallyEvent, or button 0 for any other event.
func TallyOf(event core.Event) (button core.Button, row, col int) {
	if event.Device != Name || event.Verb != tallyVerb || len(event.Args) != 3 {
		return 0, 0, 0
	}
	name, _ := event.Args[0].(string)
	r, _ := event.Args[1].(int64)
	c, _ := event.Args[2].(int64)
	return core.Left + core.Button(slices.Index(buttonNames, name)), int(r), int(c)
}

// UncoverEvent opens a cell as part of the click before it.
func UncoverEvent(row, col int) core.Event { return core.NewEvent(Name, uncoverVerb, row, col) }

// IsUncover reports whether an event is an UncoverEvent.
func IsUncover(event core.Event) bool { return event.Device == Name && event.Verb == uncoverVerb }

var errNothingToExtend = errors.New("uncover is part of an earlier click, and this game has not begun")

func checkButton(name string) error {
	if slices.Contains(buttonNames, name) {
		return nil
	}
	return fmt.Errorf("%q is not a button%s", name, text.Hint(name, buttonNames))
}
