package tcellview

import (
	"image"
	"slices"

	"minebus/core"
	"minebus/core/session"
	"minebus/tcellview/internal/frame"
)

// A command is something that keys do. The settings file binds keys to it by its name.
type command struct {
	name   string   // "" if its keys are fixed
	label  string   // a device's word for the footer, or ""
	keys   []string // unless others are bound
	clicks bool     // at the cursor
	do     func(*view)
	valid  func(*view) bool // nil if it always is
}

func (c command) isValid(v *view) bool { return c.valid == nil || c.valid(v) }

func (v *view) keysOf(c command) []string {
	if c.name == "" {
		return c.keys
	}
	return v.settings.Keys.For(c.name, c.keys...)
}

// commands lists the front end's own. Their function keys, and the others with Alt,
// work even while the program takes the ordinary keys.
func commands(builtIn bool) []command {
	debugKeys := []string{"d", "f2"}
	if builtIn { // whose players are not there to debug, and d is next to f
		debugKeys = []string{"f2"}
	}
	showsDevices := func(v *view) bool { return !v.ConsoleOnly() }
	return []command{
		{name: "quit", keys: []string{"q", "Q"}, do: func(v *view) { v.quit = true }},
		{name: "help", keys: []string{"?", "f1"}, do: (*view).openHelp},
		{name: "undo", keys: []string{"u"}, do: voiding("to undo", func(v *view) { v.session.Undo() })},
		{name: "save_slot", keys: []string{"f4", "ctrl+s"}, do: (*view).saveSlot},
		{name: "load_slot", keys: []string{"f9", "ctrl+o"}, do: voiding("to load", (*view).loadSlot)},
		{name: "next_slot", keys: []string{"f12", "ctrl+n"}, do: (*view).nextSlot},
		{name: "pause", keys: []string{"p", "f6"}, do: (*view).togglePause},
		{name: "faster", keys: []string{"+", "=", "f8"}, do: func(v *view) { v.changeSpeed(1) }},
		{name: "slower", keys: []string{"-", "f7"}, do: (*view).slowDown},
		{name: "debug", keys: debugKeys, do: (*view).toggleDebugger},
		{name: "reload", keys: []string{"f5"}, do: func(v *view) { v.session.Reload(true) }},
		{name: "switch_theme", keys: []string{"t"}, do: (*view).toggleTheme, valid: showsDevices},
		{name: "mute", keys: []string{"ctrl+t"}, do: (*view).toggleSound},
		{name: "stats", keys: []string{"S", "f3"}, do: (*view).showStatistics, valid: showsDevices},
		{name: "browse", keys: []string{"B"}, do: (*view).browse, valid: (*view).canBrowse},
		{name: "menu", keys: launcherKeys, do: (*view).openLauncher, valid: (*view).canLaunch},
		{name: "step", keys: []string{"."}, do: voiding("to step", (*view).stepForwards), valid: func(v *view) bool { return v.session.Driver() == session.ByScript || v.playsFrames() }},
		{name: "step_back", keys: []string{","}, do: voiding("to step back", func(v *view) { v.stepFrames(-1) }), valid: (*view).playsFrames},
		{name: "rewind", keys: []string{"<"}, do: voiding("to go back", func(v *view) { v.stepFrames(-framesPerJump) }), valid: (*view).playsFrames},
		{name: "advance", keys: []string{">"}, do: voiding("to go forwards", func(v *view) { v.stepFrames(framesPerJump) }), valid: (*view).playsFrames},
		{name: "next_game", keys: []string{"n"}, do: (*view).nextGame, valid: (*view).playsFrames},
		{name: "hold_rewind", keys: []string{"backspace"}, do: voiding("and hold to rewind", (*view).holdRewind), valid: (*view).playsRealTime},
		{name: "clip", keys: []string{"g", "ctrl+p"}, do: (*view).clip, valid: (*view).canClip},
		{name: "watch", keys: []string{"v"}, do: (*view).watchGame, valid: (*view).canWatch},
		{name: "review", keys: []string{"V"}, do: (*view).reviewGame, valid: (*view).canReview},
		{name: "share", keys: []string{"e"}, do: (*view).share, valid: (*view).canShare},
		{name: "prompt", keys: []string{":"}, do: (*view).openPrompt, valid: (*view).hasPrompt},
		{name: "next_device", keys: []string{"tab"}, do: func(v *view) { v.FocusNext() }},
		{name: "page_up", keys: []string{"pgup"}, do: func(v *view) { v.TurnPage(-1, !v.mode().text) }},
		{name: "page_down", keys: []string{"pgdn"}, do: func(v *view) { v.TurnPage(1, !v.mode().text) }},
	}
}

func (v *view) togglePause() {
	if v.session.Debugging() != nil {
		v.inspector.Binding("p", image.Point{})()
		return
	}
	v.setPaused(!v.session.Paused())
}

func (v *view) slowDown() {
	if v.session.SpeedFactor() > 1 || v.mayVoid("to slow down") {
		v.changeSpeed(-1)
	}
}

func (v *view) changeSpeed(steps int) {
	v.session.Advance(v.now()) // the time until now passed at the old speed
	v.session.ChangeSpeed(steps)
}

// deviceCommands lists the keys of the devices, starting at the cursor.
func (v *view) deviceCommands() (list []command) {
	for i, p := range append([]*frame.Pane{v.Focus}, v.Panes...) {
		if p == nil || i > 0 && p == v.Focus {
			continue
		}
		list = slices.Grow(list, len(p.Canvas.Keys))
		for _, key := range p.Canvas.Keys {
			c := command{name: key.Command, label: key.Label, keys: []string{key.Name}, do: func(v *view) { v.act(key.Action) }}
			if c.clicks = key.Button != 0; c.clicks {
				c.do, c.valid = func(v *view) { v.clickAtCursor(key.Button) }, func(v *view) bool { return p == v.Focus }
			}
			list = append(list, c)
		}
	}
	if v.Focus != nil && !slices.ContainsFunc(v.Focus.Canvas.Keys, func(key core.Key) bool { return key.Command != "" && key.Button == core.Left }) {
		list = append(list, command{keys: []string{"space", "enter"}, do: func(v *view) { v.clickAtCursor(core.Left) }})
	}
	return list
}

func (v *view) clickAtCursor(button core.Button) {
	v.Focus.RevealCursor()
	v.act(v.Focus.Cursor.Click(button))
}
