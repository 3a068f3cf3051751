package widget

import (
	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/settings"
)

// A chooser is a menu whose choice goes to a function, and not to a device.
type chooser struct {
	*menu
	chosen func(string)
}

// NewChooser returns a dialog that shows a note above some choices, and calls chosen with one of them.
func NewChooser(title, note string, choices []string, keys settings.Keymap, chosen func(string)) Dialog {
	var page core.Page
	for _, label := range choices {
		page.Choices = append(page.Choices, core.Choice{Label: label, Action: core.Action{Event: core.Event{Verb: label}}})
	}
	return chooser{&menu{title: title, note: note, pages: []core.Page{page}, keys: keys}, chosen}
}

func (c chooser) Press(key *tcell.EventKey) Outcome { return c.conclude(c.menu.Press(key)) }
func (c chooser) Click(x, y int) Outcome            { return c.conclude(c.menu.Click(x, y)) }

func (c chooser) conclude(o Outcome) Outcome {
	if label := o.Action.Event.Verb; label != "" {
		c.chosen(label)
	}
	return Outcome{Closed: o.Closed}
}
