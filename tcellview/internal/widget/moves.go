package widget

import (
	"image"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/settings"
	"minebus/tcellview/internal/term"
)

// How many cells the cursor goes with Shift, and with Home or End.
const leap, toTheEdge = 5, 1 << 16

// Moves are the actions that move a cursor, wherever it is.
var Moves = []struct {
	Name string
	Keys []string
	by   image.Point
}{
	{"left", []string{"left", "h"}, image.Pt(-1, 0)},
	{"down", []string{"down", "j"}, image.Pt(0, 1)},
	{"up", []string{"up", "k"}, image.Pt(0, -1)},
	{"right", []string{"right", "l"}, image.Pt(1, 0)},
	{"row_start", []string{"home"}, image.Pt(-toTheEdge, 0)},
	{"row_end", []string{"end"}, image.Pt(toTheEdge, 0)},
}

// MoveOf returns how far the key with a name moves a cursor.
func MoveOf(keymap settings.Keymap, name string) image.Point {
	for _, m := range Moves {
		if slices.Contains(keymap.For(m.Name, m.Keys...), name) {
			return m.by
		}
	}
	return image.Point{}
}

// Direction is MoveOf for a dialog or a panel, where no other command competes for the key.
func Direction(keymap settings.Keymap, key *tcell.EventKey) image.Point {
	for _, r := range Readings(key, true) {
		if by := MoveOf(keymap, r.Name); by != (image.Point{}) && key.Key() != tcell.KeyHome && key.Key() != tcell.KeyEnd {
			return by.Mul(r.Stride(key))
		}
	}
	return image.Point{}
}

// A Reading is one name under which a key press is looked up in the bindings.
type Reading struct {
	Name    string
	Lowered bool // it was typed as a capital
}

// Readings lists a key as it was typed and in lower case, and then the same for
// the Latin key in its place.
func Readings(key *tcell.EventKey, anyLayout bool) (list []Reading) {
	names := []string{term.BindingName(key)}
	if anyLayout {
		names = append(names, term.ByPosition(names[0]))
	}
	for _, name := range slices.Compact(names) {
		list = append(list, Reading{name, false})
		if lower := strings.ToLower(name); lower != name {
			list = append(list, Reading{lower, true})
		}
	}
	return list
}

// Stride returns how many steps a move takes.
func (r Reading) Stride(key *tcell.EventKey) int {
	if r.Lowered || key.Key() != tcell.KeyRune && key.Modifiers()&tcell.ModShift != 0 {
		return leap
	}
	return 1
}

// WithAlt begins the name of a key that works only with Alt held.
const WithAlt = "alt+"

// MoveTitle returns the footer's name for the keys of some moves. That is usual, unless
// the settings have unbound one of their arrow keys.
func MoveTitle(keymap settings.Keymap, usual string, names ...string) string {
	var titles []string
	arrows := true
	for _, m := range Moves {
		if keys := keymap.For(m.Name, m.Keys...); slices.Contains(names, m.Name) {
			arrows = arrows && slices.Contains(keys, m.Name)
			for _, key := range keys[:min(len(keys), 1)] {
				titles = append(titles, KeyTitle(key))
			}
		}
	}
	if arrows {
		return usual
	}
	return strings.Join(titles, " ")
}

// UpDownTitle names the keys that move up and down.
func UpDownTitle(keymap settings.Keymap, look core.Look) string {
	return MoveTitle(keymap, look.Pick("↑↓", "Arrows"), "up", "down")
}

// KeyTitle gives a named key its capitals, and leaves a character as it is.
func KeyTitle(name string) string {
	letter, control := strings.CutPrefix(name, "ctrl+")
	switch key, alt := strings.CutPrefix(name, WithAlt); {
	case alt:
		return "Alt+" + KeyTitle(key)
	case control:
		return "Ctrl+" + strings.ToUpper(letter)
	case name == "pgup" || name == "pgdn":
		return "Pg" + KeyTitle(name[2:])
	case len([]rune(name)) < 2:
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}
