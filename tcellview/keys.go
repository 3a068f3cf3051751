package tcellview

import (
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
)

// A keyOwner is who gets the ordinary keys.
type keyOwner int

const (
	commandKeys keyOwner = iota // the devices' own keys, the cursor and the commands
	dialogKeys
	consoleKeys
	typingKeys // a device with core.Inputs.Typing
)

func (v *view) keyOwner() keyOwner {
	switch {
	case v.dialog != nil:
		return dialogKeys
	case v.session.Paused() || v.session.Problem() != nil || v.session.Directed() || v.session.Viewer() != nil || v.session.Machine().Halted() != nil:
		return commandKeys
	case v.console.reading(), v.plain() && (v.console.hasRead || len(v.console.typedAhead) > 0):
		return consoleKeys
	case v.typist() != nil:
		return typingKeys
	}
	return commandKeys
}

func (v *view) typist() func(string) core.Action {
	for _, p := range v.panes {
		if p.canvas.Typing != nil {
			return p.canvas.Typing
		}
	}
	return nil
}

var keyNames = map[tcell.Key]string{
	tcell.KeyEnter: "enter", tcell.KeyCtrlJ: "enter", tcell.KeyTab: "tab", tcell.KeyBackspace: "backspace", tcell.KeyEscape: "escape",
	tcell.KeyUp: "up", tcell.KeyDown: "down", tcell.KeyLeft: "left", tcell.KeyRight: "right",
}

// functionKeys give commands even while the program takes the ordinary keys.
var functionKeys = map[tcell.Key]string{tcell.KeyF1: "?", tcell.KeyF2: "d", tcell.KeyF5: "F5", tcell.KeyF6: "p", tcell.KeyF7: "-", tcell.KeyF8: "+"}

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

func (v *view) pressKey(key *tcell.EventKey) {
	v.notice, v.stale = "", true
	if v.inspect() != nil {
		v.session.Inform("")
	}
	owner, name := v.keyOwner(), keyName(key)
	switch {
	case key.Key() == tcell.KeyCtrlC:
		v.quit = true
	case v.pasteToConsole:
		v.typeKey(key)
	case v.pasting && owner == commandKeys: // pasted text must not play moves
	case key.Key() == tcell.KeyCtrlZ:
		v.suspend()
	case key.Key() == tcell.KeyCtrlL:
		v.display.screen.Sync()
	case v.session.Problem() != nil: // nothing is on show that a key could act on
		v.quit = strings.EqualFold(name, "q")
	case owner == dialogKeys:
		v.conclude(v.dialog.press(key))
	case owner == commandKeys && v.inspect() != nil && v.debuggerKey(v.inspect(), key):
	case v.session.Viewer() != nil && v.inspect() == nil && v.viewerKey(v.session.Viewer(), key):
	case key.Key() == tcell.KeyPgUp:
		v.turnPage(-1)
	case key.Key() == tcell.KeyPgDn:
		v.turnPage(1)
	case v.command(functionKeys[key.Key()]):
	case key.Modifiers()&tcell.ModAlt != 0 && v.command(name):
	case owner == consoleKeys:
		v.typeKey(key)
	case owner == typingKeys && name != "":
		v.act(v.typist()(name))
	case v.deviceKey(name), v.moveCursor(key), v.command(name), v.deviceKey(strings.ToLower(name)):
	case v.plain() && (key.Key() == tcell.KeyRune || isEnter(key)):
		v.typeKey(key)
	}
}

// command does one of the front end's own commands, if the key is one.
func (v *view) command(name string) bool {
	switch name {
	case "q", "Q":
		v.quit = true
	case "?":
		v.dialog = v.newHelp()
	case "d":
		v.toggleDebugger()
	case "F5":
		v.session.Reload(true)
	case "p":
		if v.inspect() != nil {
			v.report(v.session.Break())
		} else {
			v.setPaused(!v.session.Paused())
		}
	case "u":
		v.session.Undo()
	case ".":
		v.session.StepScript()
		return v.session.Directed()
	case "+", "=":
		v.changeSpeed(1)
	case "-":
		v.changeSpeed(-1)
	case "t":
		v.look.Light = !v.look.Light
		return !v.plain()
	case "tab":
		v.focusNext()
	default:
		return false
	}
	return true
}

func (v *view) changeSpeed(steps int) {
	v.session.Advance(v.now()) // the time until now passed at the old speed
	v.session.ChangeSpeed(steps)
}

// deviceKey gives a key to the first device that wants it, starting at the cursor.
func (v *view) deviceKey(name string) bool {
	for _, p := range append([]*pane{v.focus}, v.panes...) {
		if p == nil {
			continue
		}
		for _, key := range p.canvas.Keys {
			switch {
			case key.Name != name || name == "":
			case key.Button == 0:
				v.act(key.Action)
				return true
			case p == v.focus:
				v.clickAtCursor(key.Button)
				return true
			}
		}
	}
	if v.focus != nil && (name == "space" || name == "enter") {
		v.clickAtCursor(core.Left)
		return true
	}
	return false
}

func (v *view) clickAtCursor(button core.Button) {
	v.focus.revealCursor()
	v.act(v.focus.click(button, v.focus.cursor))
}

// How many cells the cursor goes with Shift, and with Home or End.
const leap, toTheEdge = 5, 1 << 16

var directions = map[string]point{
	"left": {-1, 0}, "down": {0, 1}, "up": {0, -1}, "right": {1, 0},
	"h": {-1, 0}, "j": {0, 1}, "k": {0, -1}, "l": {1, 0},
	"H": {-leap, 0}, "J": {0, leap}, "K": {0, -leap}, "L": {leap, 0},
}

// moveCursor moves the cursor, or scrolls if there is none, if the key is a direction.
func (v *view) moveCursor(key *tcell.EventKey) bool {
	by, ok := directions[keyName(key)]
	switch {
	case key.Key() == tcell.KeyHome:
		by = point{-toTheEdge, 0}
	case key.Key() == tcell.KeyEnd:
		by = point{toTheEdge, 0}
	case !ok, v.plain() && key.Key() == tcell.KeyRune:
		return false
	case key.Key() != tcell.KeyRune && key.Modifiers()&tcell.ModShift != 0:
		by = point{by.x * leap, by.y * leap}
	}
	switch {
	case v.focus != nil:
		v.focus.moveCursor(by.x, by.y)
	case v.plain():
		v.console.scrollBy(by.y)
	default:
		for _, p := range v.panes {
			p.scrollBy(2*by.x, by.y)
		}
	}
	return true
}

// turnPage pages through a board that is too tall, or else through the console.
func (v *view) turnPage(direction int) {
	if p := v.focus; p != nil && p.overflow().y > 0 && v.keyOwner() == commandKeys {
		p.moveCursor(0, direction*max((p.area.Height-p.pinned())/max(p.cursorRect().Height, 1), 1))
		return
	}
	v.console.scrollBy(direction * max(v.console.area.Height-1, 1))
}
