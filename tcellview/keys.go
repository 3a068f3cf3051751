package tcellview

import (
	"image"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/session"
	"minebus/tcellview/internal/frame"
)

// keyNames takes a line feed as Enter, since some terminals paste a line end so.
var keyNames = map[tcell.Key]string{
	tcell.KeyEnter: "enter", tcell.KeyCtrlJ: "enter", tcell.KeyTab: "tab", tcell.KeyBackspace: "backspace", tcell.KeyEscape: "escape",
	tcell.KeyUp: "up", tcell.KeyDown: "down", tcell.KeyLeft: "left", tcell.KeyRight: "right",
}

// functionKeys give commands even while the program takes the ordinary keys.
var functionKeys = map[tcell.Key]string{tcell.KeyF1: "?", tcell.KeyF2: "d", tcell.KeyF3: "S", tcell.KeyF5: "F5", tcell.KeyF6: "p", tcell.KeyF7: "-", tcell.KeyF8: "+"}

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

// How many cells the cursor goes with Shift, and with Home or End.
const leap, toTheEdge = 5, 1 << 16

var directions = map[string]image.Point{
	"left": {-1, 0}, "down": {0, 1}, "up": {0, -1}, "right": {1, 0},
	"h": {-1, 0}, "j": {0, 1}, "k": {0, -1}, "l": {1, 0},
	"H": {-leap, 0}, "J": {0, leap}, "K": {0, -leap}, "L": {leap, 0},
}

func (v *view) pressKey(key *tcell.EventKey) {
	v.notice, v.stale = "", true
	if v.session.Debugging() != nil {
		v.session.Inform("")
	}
	switch active := v.mode(); {
	case key.Key() == tcell.KeyCtrlC:
		v.quit = true
	case v.pasteToConsole:
		v.typeKey(key)
	case v.pasting && !active.text: // pasted text must not play moves
	case key.Key() == tcell.KeyCtrlZ:
		v.suspend()
	case key.Key() == tcell.KeyCtrlL:
		v.display.screen.Sync()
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

// playKey offers a key to the devices, the cursor and the commands. What none of
// them wants is typed ahead, if the program has only a console.
func (v *view) playKey(key *tcell.EventKey) {
	name := keyName(key)
	var typeAhead binding
	if v.ConsoleOnly() && (key.Key() == tcell.KeyRune || name == "enter") {
		typeAhead = func() { v.typeKey(key) }
	}
	doFirst(v.shortcut(key), v.deviceKey(name), v.cursorKey(key), v.command(name), v.deviceKey(strings.ToLower(name)), typeAhead)
}

// shortcut binds the keys that work even while the program takes the ordinary ones.
func (v *view) shortcut(key *tcell.EventKey) binding {
	if direction := pageKeys[key.Key()]; direction != 0 {
		return func() { v.TurnPage(direction, !v.mode().text) }
	}
	name := functionKeys[key.Key()]
	if name == "" && key.Modifiers()&tcell.ModAlt != 0 {
		name = keyName(key)
	}
	return v.command(name)
}

// command binds the front end's own commands.
func (v *view) command(name string) binding {
	if (name == "t" || name == "S") && v.ConsoleOnly() || name == "." && v.session.Driver() != session.ByScript {
		return nil
	}
	if name == "p" && v.session.Debugging() != nil {
		return v.inspector.Binding(name, image.Point{})
	}
	quit, faster := func() { v.quit = true }, func() { v.changeSpeed(1) }
	return map[string]binding{
		"q": quit, "Q": quit,
		"+": faster, "=": faster,
		"-":   func() { v.changeSpeed(-1) },
		"?":   func() { v.dialog = &help{text: v.mode().help} },
		"t":   func() { v.Look.Light = !v.Look.Light },
		"F5":  func() { v.session.Reload(true) },
		"d":   v.toggleDebugger,
		"p":   func() { v.setPaused(!v.session.Paused()) },
		"S":   v.showStatistics,
		"u":   v.session.Undo,
		".":   v.session.StepScript,
		"tab": v.FocusNext,
	}[name]
}

func (v *view) changeSpeed(steps int) {
	v.session.Advance(v.now()) // the time until now passed at the old speed
	v.session.ChangeSpeed(steps)
}

// deviceKey binds a key to the first device that wants it, starting at the cursor.
func (v *view) deviceKey(name string) binding {
	for _, p := range append([]*frame.Pane{v.Focus}, v.Panes...) {
		if p == nil {
			continue
		}
		for _, key := range p.Canvas.Keys {
			switch {
			case key.Name != name || name == "":
			case key.Button == 0:
				return func() { v.act(key.Action) }
			case p == v.Focus:
				return func() { v.clickAtCursor(key.Button) }
			}
		}
	}
	if v.Focus != nil && (name == "space" || name == "enter") {
		return func() { v.clickAtCursor(core.Left) }
	}
	return nil
}

func (v *view) clickAtCursor(button core.Button) {
	v.Focus.RevealCursor()
	v.act(v.Focus.Cursor.Click(button))
}

// cursorKey binds the directions.
func (v *view) cursorKey(key *tcell.EventKey) binding {
	by, ok := directions[keyName(key)]
	switch {
	case key.Key() == tcell.KeyHome:
		by = image.Pt(-toTheEdge, 0)
	case key.Key() == tcell.KeyEnd:
		by = image.Pt(toTheEdge, 0)
	case !ok, v.ConsoleOnly() && key.Key() == tcell.KeyRune:
		return nil
	case key.Key() != tcell.KeyRune && key.Modifiers()&tcell.ModShift != 0:
		by = by.Mul(leap)
	}
	return func() { v.Move(by) }
}
