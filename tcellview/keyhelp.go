package tcellview

import (
	"cmp"
	"slices"
	"strings"

	"minebus/core/text"
	"minebus/tcellview/internal/term"
	"minebus/tcellview/internal/widget"
)

// placeholder finds the name of an action in braces, which stands for its keys.
var placeholder = text.Pattern(`\{\w+\}`)

const unbound = "(no key)"

// mostHints is how many the key line usually shows. The help has all the keys.
const mostHints = 8

// actionIn returns the name in a placeholder.
func actionIn(word string) (name string, isPlaceholder bool) {
	name = strings.Trim(word, "{}")
	return name, len(name) == len(word)-2
}

// boundKeys returns the keys that reach each action in a mode, by its name.
// It hands them out in the order in which a pressed key is offered around.
func (v *view) boundKeys(m mode) map[string][]string {
	const usualKeys = 56 // this runs for every frame, and growing the maps would be most of it
	bound, owners := make(map[string][]string, usualKeys), make(map[string]string, usualKeys)
	taken := v.companionKeys()
	add := func(c command) (lost []string) {
		keys := bound[c.name]
		for _, key := range v.keysOf(c) {
			owner, owned := owners[key]
			switch {
			case slices.Contains(taken, key), slices.Contains(keys, key):
			case !m.text && term.IsOrdinary(key) && (owned && owner != c.name || m.takes != nil && m.takes(key)):
				lost = append(lost, key)
			default:
				keys = append(keys, key)
				if c.isValid(v) {
					owners[key] = c.name
				}
			}
		}
		bound[c.name] = keys
		return lost
	}
	for _, c := range v.deviceCommands() {
		add(c)
	}
	for _, move := range widget.Moves {
		add(command{name: move.Name, keys: move.Keys})
	}
	for _, c := range v.commands {
		if lost := add(c); len(lost) > 0 && len(bound[c.name]) == 0 {
			bound[c.name] = []string{widget.WithAlt + lost[0]}
		}
	}
	return bound
}

func (v *view) companionKeys() (keys []string) {
	for _, b := range v.bindings() {
		keys = append(keys, b.Key)
	}
	return keys
}

// spellKeys puts into a text all the keys of each action that it names.
func (v *view) spellKeys(written string) string {
	bound := v.boundKeys(v.mode())
	return placeholder().ReplaceAllStringFunc(written, func(word string) string {
		name, _ := actionIn(word)
		keys, known := bound[name]
		if !known {
			return word
		}
		titles := make([]string, len(keys))
		for i, key := range keys {
			titles[i] = widget.KeyTitle(key)
		}
		return cmp.Or(strings.Join(titles, ", "), unbound)
	})
}

// spellHints gives each action in the hints of a mode one key that works there. If there
// are too many hints, it keeps the first ones and the last two, which are help and a way out.
// Rewind follows a game's own controls, and is kept however many they are.
func (v *view) spellHints(m mode) (hints []string) {
	bound, first := v.boundKeys(m), mostHints-2
	for _, hint := range m.hints {
		written, label, _ := strings.Cut(hint, "\t")
		var titles []string
		for word := range strings.FieldsSeq(written) {
			name, isPlaceholder := actionIn(word)
			keys, known := bound[name]
			special := slices.IndexFunc(keys, func(key string) bool { return !term.IsOrdinary(key) })
			switch {
			case word == cursorKeys:
				titles = append(titles, v.cursorTitles(bound)...)
			case !isPlaceholder || !known:
				titles = append(titles, word)
			case len(keys) == 0:
			case v.builtIn && slices.Contains(playerCommands, name):
				titles = append(titles, widget.KeyTitle(keys[0]))
			case m.text && special < 0:
				titles = append(titles, "Alt+"+widget.KeyTitle(keys[0]))
			case m.text:
				titles = append(titles, widget.KeyTitle(keys[special]))
			default:
				titles = append(titles, widget.KeyTitle(keys[0]))
			}
		}
		if len(titles) > 0 {
			hints = append(hints, strings.Join(titles, " ")+"\t"+label)
		}
		if hint == rewindHint {
			first = max(first, len(hints))
		}
	}
	if len(hints)-2 > first {
		return slices.Delete(hints, first, len(hints)-2)
	}
	return hints
}

// cursorKeys stands in a hint for the keys that move the cursor.
const cursorKeys = "{cursor}"

// arrowKeys are also the names of the actions that move the cursor.
var arrowKeys = []string{"left", "up", "down", "right"}

func (v *view) cursorTitles(bound map[string][]string) (titles []string) {
	arrows := true
	for _, name := range arrowKeys {
		keys := bound[name]
		arrows = arrows && slices.Contains(keys, name)
		if len(keys) > 0 {
			titles = append(titles, widget.KeyTitle(keys[0]))
		}
	}
	if arrows {
		return []string{v.Look.Pick("←↑↓→", "Arrows")}
	}
	return titles
}
