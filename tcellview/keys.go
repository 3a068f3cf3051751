package tcellview

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
)

// keyNames takes a line feed as Enter, since some terminals paste a line end so.
var keyNames = map[tcell.Key]string{
	tcell.KeyEnter: "enter", tcell.KeyCtrlJ: "enter", tcell.KeyTab: "tab", tcell.KeyBackspace: "backspace", tcell.KeyEscape: "escape",
	tcell.KeyUp: "up", tcell.KeyDown: "down", tcell.KeyLeft: "left", tcell.KeyRight: "right",
}

var ordinaryNames = append(slices.Collect(maps.Values(keyNames)), "space")

var pageKeys = map[tcell.Key]int{tcell.KeyPgUp: -1, tcell.KeyPgDn: 1}

// keyName returns the name that core.Key has for an ordinary key, or "".
func keyName(key *tcell.EventKey) string {
	switch {
	case key.Key() != tcell.KeyRune:
		return keyNames[key.Key()]
	case key.Rune() == ' ':
		return "space"
	}
	return string(key.Rune())
}

// bindingName returns the name that a settings.Keymap has for any key.
func bindingName(key *tcell.EventKey) string {
	return cmp.Or(keyName(key), strings.Replace(strings.ToLower(tcell.KeyNames[key.Key()]), "-", "+", 1))
}

// isOrdinary reports whether a program can be given the key with a name.
func isOrdinary(name string) bool {
	return utf8.RuneCountInString(name) == 1 || slices.Contains(ordinaryNames, name)
}

// A reading is one way to understand a key.
type reading struct {
	name    string
	lowered bool // it was typed as a capital
}

// readings lists a key as it was typed and in lower case, and then the same for
// the Latin key in its place.
func readings(key *tcell.EventKey, anyLayout bool) (list []reading) {
	names := []string{bindingName(key)}
	if anyLayout {
		names = append(names, byPosition(names[0]))
	}
	for _, name := range slices.Compact(names) {
		list = append(list, reading{name, false})
		if lower := strings.ToLower(name); lower != name {
			list = append(list, reading{lower, true})
		}
	}
	return list
}

// stride returns how many steps a move takes.
func (r reading) stride(key *tcell.EventKey) int {
	if r.lowered || key.Key() != tcell.KeyRune && key.Modifiers()&tcell.ModShift != 0 {
		return leap
	}
	return 1
}

func (v *view) pressKey(key *tcell.EventKey) {
	v.notice, v.news, v.stale = "", "", true
	if v.session.Debugging() != nil {
		v.session.Inform("")
	}
	defer v.dropConfirmation(v.unconfirmed)
	switch active := v.mode(); {
	case key.Key() == tcell.KeyCtrlC:
		v.quit = true
		v.host.end(nil)
	case v.pasteToConsole:
		v.typeKey(key)
	case v.pasting && !active.text: // pasted text must not play moves
	case key.Key() == tcell.KeyCtrlZ:
		v.suspend()
	case key.Key() == tcell.KeyCtrlL:
		v.display.refresh()
	default:
		active.press(key)
	}
}

// A binding is what a key does, or nil if it does nothing.
type binding func()

func doFirst(bindings ...binding) {
	if i := slices.IndexFunc(bindings, func(b binding) bool { return b != nil }); i >= 0 {
		bindings[i]()
	}
}

// playKey does what a key is bound to. A key that is free is typed ahead, if the
// program has only a console.
func (v *view) playKey(key *tcell.EventKey) {
	var typeAhead binding
	if v.ConsoleOnly() && (key.Key() == tcell.KeyRune || keyName(key) == "enter") {
		typeAhead = func() { v.typeKey(key) }
	}
	doFirst(v.companionKey(key), v.shortcut(key), v.bindingOf(key), typeAhead)
}

// bindingOf is the one place that maps a key to its action, unless a companion has it: a device's, else the
// cursor's, else the front end's.
func (v *view) bindingOf(key *tcell.EventKey) binding {
	mayBeText := v.ConsoleOnly() && key.Key() == tcell.KeyRune
	for _, r := range readings(key, !mayBeText) {
		device, own := v.find(v.deviceCommands(), r.name), v.find(v.commands, r.name)
		switch by := moveOf(v.settings.Keys, r.name); {
		case by != image.Point{} && !mayBeText && (device == nil || r.lowered):
			return func() { v.Move(by.Mul(r.stride(key))) }
		case device != nil:
			return device
		case own != nil && !r.lowered:
			return own
		}
	}
	return nil
}

// shortcut binds the keys that work even while the program takes the ordinary ones.
func (v *view) shortcut(key *tcell.EventKey) binding {
	if keyName(key) != "" && key.Modifiers()&tcell.ModAlt == 0 {
		return nil
	}
	if do := v.companionKey(key); do != nil {
		return do
	}
	if do := v.find(v.commands, bindingName(key)); do != nil {
		return do
	}
	return v.find(v.commands, byPosition(bindingName(key)))
}

// find binds a key to the first of some commands that has it.
func (v *view) find(list []command, key string) binding {
	for _, c := range list {
		if key != "" && slices.Contains(v.keysOf(c), key) && c.isValid(v) {
			return func() { c.do(v) }
		}
	}
	return nil
}

// isQuit reports whether a key quits, for the moments when no other does anything.
func (v *view) isQuit(key *tcell.EventKey) bool {
	keys := v.boundKeys(mode{text: true})["quit"]
	return slices.Contains(keys, bindingName(key)) || slices.Contains(keys, byPosition(bindingName(key)))
}
