package tcellview

import (
	"cmp"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/settings"
	"minebus/core/text"
)

// placeholder finds the name of an action in braces, which stands for its keys.
var placeholder = text.Pattern(`\{\w+\}`)

const unbound = "(no key)"

// withAlt begins the name of a key that works only with Alt held.
const withAlt = "alt+"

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
			case !m.text && isOrdinary(key) && (owned && owner != c.name || m.takes != nil && m.takes(key)):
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
	for _, move := range moves {
		add(command{name: move.name, keys: move.keys})
	}
	for _, c := range v.commands {
		if lost := add(c); len(lost) > 0 && len(bound[c.name]) == 0 {
			bound[c.name] = []string{withAlt + lost[0]}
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
			titles[i] = keyTitle(key)
		}
		return cmp.Or(strings.Join(titles, ", "), unbound)
	})
}

// spellHints gives each action in the hints of a mode one key that works there.
func (v *view) spellHints(m mode) (hints []string) {
	bound := v.boundKeys(m)
	for _, hint := range m.hints {
		written, label, _ := strings.Cut(hint, "\t")
		var titles []string
		for word := range strings.FieldsSeq(written) {
			name, isPlaceholder := actionIn(word)
			keys, known := bound[name]
			special := slices.IndexFunc(keys, func(key string) bool { return !isOrdinary(key) })
			switch {
			case word == cursorKeys:
				titles = append(titles, v.cursorTitles(bound)...)
			case !isPlaceholder || !known:
				titles = append(titles, word)
			case len(keys) == 0:
			case m.text && special < 0:
				titles = append(titles, "Alt+"+keyTitle(keys[0]))
			case m.text:
				titles = append(titles, keyTitle(keys[special]))
			default:
				titles = append(titles, keyTitle(keys[0]))
			}
		}
		if len(titles) > 0 {
			hints = append(hints, strings.Join(titles, " ")+"\t"+label)
		}
	}
	return hints
}

// cursorKeys stands in a hint for the keys that move the cursor.
const cursorKeys = "{cursor}"

func (v *view) cursorTitles(bound map[string][]string) (titles []string) {
	arrows := true
	for _, name := range []string{"left", "up", "down", "right"} { // each is named after its arrow
		keys := bound[name]
		arrows = arrows && slices.Contains(keys, name)
		if len(keys) > 0 {
			titles = append(titles, keyTitle(keys[0]))
		}
	}
	if arrows {
		return []string{v.Look.Pick("←↑↓→", "Arrows")}
	}
	return titles
}

// moveTitle names the keys of some moves where nothing competes for them: as usual,
// unless the settings have taken an arrow away.
func moveTitle(keymap settings.Keymap, usual string, names ...string) string {
	var titles []string
	arrows := true
	for _, m := range moves {
		if keys := keymap.For(m.name, m.keys...); slices.Contains(names, m.name) {
			arrows = arrows && slices.Contains(keys, m.name)
			for _, key := range keys[:min(len(keys), 1)] {
				titles = append(titles, keyTitle(key))
			}
		}
	}
	if arrows {
		return usual
	}
	return strings.Join(titles, " ")
}

func upDownTitle(keymap settings.Keymap, look core.Look) string {
	return moveTitle(keymap, look.Pick("↑↓", "Arrows"), "up", "down")
}

// keyTitle gives a named key its capitals, and leaves a character as it is.
func keyTitle(name string) string {
	letter, control := strings.CutPrefix(name, "ctrl+")
	switch key, alt := strings.CutPrefix(name, withAlt); {
	case alt:
		return "Alt+" + keyTitle(key)
	case control:
		return "Ctrl+" + strings.ToUpper(letter)
	case name == "pgup" || name == "pgdn":
		return "Pg" + keyTitle(name[2:])
	case len([]rune(name)) < 2:
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}
