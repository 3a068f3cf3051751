package tcellview

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"minebus/core/session"
)

// placeholder finds the name of an action in braces, which stands for its keys.
var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\w+\}`) })

const unbound = "(no key)"

// boundKeys returns the keys of every action at hand, by its name in braces.
func (v *view) boundKeys() map[string][]string {
	bound := map[string][]string{}
	taken := v.bindings()
	add := func(action string, usual []string) {
		name := "{" + action + "}"
		keys := bound[name]
		for _, key := range v.settings.Keys.For(action, usual...) {
			if !slices.Contains(keys, key) && !slices.ContainsFunc(taken, func(b session.Binding) bool { return b.Key == key }) {
				keys = append(keys, key)
			}
		}
		bound[name] = keys
	}
	for _, c := range append(v.deviceCommands(), commands()...) {
		add(c.name, c.keys)
	}
	for _, m := range moves {
		add(m.name, m.keys)
	}
	return bound
}

// spellKeys puts into a text all the keys of each action that it names.
func (v *view) spellKeys(text string) string {
	bound := v.boundKeys()
	return placeholder().ReplaceAllStringFunc(text, func(name string) string {
		keys, known := bound[name]
		if !known {
			return name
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
	bound := v.boundKeys()
	for _, hint := range m.hints {
		written, label, _ := strings.Cut(hint, "\t")
		var titles []string
		for word := range strings.FieldsSeq(written) {
			keys, known := bound[word]
			special := slices.IndexFunc(keys, func(key string) bool { return !isOrdinary(key) })
			switch {
			case !known:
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

// moveHint names the keys that move the cursor.
func (v *view) moveHint() string {
	for _, m := range moves[:4] { // each is named after its arrow
		if !slices.Contains(v.settings.Keys.For(m.name, m.keys...), m.name) {
			return "{left} {up} {down} {right}\tmove"
		}
	}
	return v.Look.Pick("←↑↓→", "Arrows") + "\tmove"
}

// keyTitle gives a named key its capitals, and leaves a character as it is.
func keyTitle(name string) string {
	letter, control := strings.CutPrefix(name, "ctrl+")
	switch {
	case control:
		return "Ctrl+" + strings.ToUpper(letter)
	case name == "pgup" || name == "pgdn":
		return "Pg" + keyTitle(name[2:])
	case len([]rune(name)) < 2:
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}
