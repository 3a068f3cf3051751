package tcellview

import (
	"image"
	"slices"

	"github.com/gdamore/tcell/v2"

	"minebus/tcellview/internal/term"
	"minebus/tcellview/internal/widget"
)

func (v *view) pressKey(key *tcell.EventKey) {
	v.notice, v.news, v.stale = "", "", true
	if v.session.Debugging() != nil {
		v.session.Inform("")
	}
	defer v.dropConfirmation(v.unconfirmed)
	if v.session.Rewinding() && !slices.Contains(v.boundKeys(mode{text: true})["hold_rewind"], term.BindingName(key)) {
		v.stopRewind()
	}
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
	if v.ConsoleOnly() && (key.Key() == tcell.KeyRune || term.KeyName(key) == "enter") {
		typeAhead = func() { v.typeKey(key) }
	}
	doFirst(v.companionKey(key), v.shortcut(key), v.bindingOf(key), typeAhead)
}

// bindingOf is the one place that maps a key to its action, unless a companion has it: a device's, else the
// cursor's, else the front end's.
func (v *view) bindingOf(key *tcell.EventKey) binding {
	mayBeText := v.ConsoleOnly() && key.Key() == tcell.KeyRune
	for _, r := range widget.Readings(key, !mayBeText) {
		device, own := v.find(v.deviceCommands(), r.Name), v.find(v.commands, r.Name)
		switch by := widget.MoveOf(v.settings.Keys, r.Name); {
		case by != image.Point{} && !mayBeText && (device == nil || r.Lowered):
			return func() { v.Move(by.Mul(r.Stride(key))) }
		case device != nil:
			return device
		case own != nil && !r.Lowered:
			return own
		}
	}
	return nil
}

// shortcut binds the keys that work even while the program takes the ordinary ones.
func (v *view) shortcut(key *tcell.EventKey) binding {
	if term.KeyName(key) != "" && key.Modifiers()&tcell.ModAlt == 0 {
		return nil
	}
	if do := v.companionKey(key); do != nil {
		return do
	}
	if do := v.find(v.commands, term.BindingName(key)); do != nil {
		return do
	}
	return v.find(v.commands, term.ByPosition(term.BindingName(key)))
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
	return slices.Contains(keys, term.BindingName(key)) || slices.Contains(keys, term.ByPosition(term.BindingName(key)))
}
