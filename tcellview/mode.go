package tcellview

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/session"
	"minebus/tcellview/internal/term"
	"minebus/tcellview/internal/widget"
)

// A mode is what input means at present, and how that is explained.
type mode struct {
	text     bool // ordinary keys are text for a dialog or the program, and not commands
	console  bool // and that text goes to the console
	press    func(*tcell.EventKey)
	useMouse func(*tcell.EventMouse)
	takes    func(key string) bool // whether press keeps a key from the devices and the commands; may be nil
	holder   *core.Canvas          // of the device that gets held keys, or nil
	hints    []string              // as in frame.Controls
	help     string
}

const (
	cursorHelp   = "{left}; {right}\tmove across; with Shift, five at a time\n{up}; {down}\tmove up and down\n"
	debuggerLine = "{debug}\tthe debugger\n"
	commonHelp   = "{page_up}, {page_down}, wheel\tscroll\n" +
		"{pause}\tpause\n{faster}; {slower}\tfaster; slower\n" +
		"{stats}\tstatistics\n" +
		"{browse}\tbrowse your games\n" +
		"{menu}\tthe menu of games\n" +
		debuggerLine +
		"{switch_theme}\tlight or dark colours\n" +
		"{mute}\tsound off or on\n" +
		"Ctrl+Z\tsuspend\n" +
		"{quit}, Ctrl+C\tquit"
	consoleHelp = "While the program takes the keys, hold Alt for these commands, or use their function keys. Ctrl+D ends the console's input."
)

// mode is the one place that decides which mode is active.
func (v *view) mode() mode {
	switch driver := v.session.Driver(); {
	case v.session.Problem() != nil: // nothing is on show that input could act on
		press := func(key *tcell.EventKey) { v.quit = v.isQuit(key) }
		return mode{press: press, useMouse: func(*tcell.EventMouse) {}, hints: []string{"{quit}\tquit"}}
	case v.dialog != nil:
		press := func(key *tcell.EventKey) { v.conclude(v.dialog.Press(key)) }
		return mode{text: true, press: press, useMouse: v.dialogMouse, hints: v.dialog.Hints(widget.UpDownTitle(v.settings.Keys, v.Look))}
	case v.prompting():
		return v.promptMode()
	case v.session.Debugging() != nil:
		return v.lendKeys(v.debuggerMode())
	case driver == session.ByRecording:
		return v.listCompanions(v.viewerMode())
	case driver == session.ByScript:
		return v.listCompanions(v.playMode(append(v.withMenu([]string{"{pause}\tpause", "{step}\tstep", "{faster} {slower}\tspeed"}), "{help}\thelp", "{quit}\tquit"), "{step}\tone move of the script\n"))
	}
	keys := endingHelp + "{undo}\tundo the last move\n" + slotHelp
	if v.playsRealTime() {
		keys = rewindHelp + keys
	}
	if v.session.RunsByFrames() {
		m := v.listCompanions(v.lendKeys(v.playMode(v.framesHints(), framesHelp+keys)))
		m.help = strings.Replace(m.help, debuggerLine, "", 1)
		return m
	}
	return v.listCompanions(v.lendKeys(v.playMode(v.playHints(), keys)))
}

// lendKeys gives the ordinary keys of a mode to the program, while it runs and wants them.
func (v *view) lendKeys(m mode) mode {
	typist := slices.IndexFunc(v.Panes, takesKeys)
	var give func(*tcell.EventKey)
	switch {
	case v.session.Paused() || v.session.Driver() == session.ByRecording || v.session.Machine().Halted() != nil:
		return m
	case v.Console.Reading(), v.InputIsConsole() && (v.Console.HasRead || len(v.typedAhead) > 0):
		m.console, m.hints, give = true, []string{"Enter\tsend", "Ctrl+D\tend input", "{page_up}\tscroll"}, v.typeKey
	case typist >= 0 && takesFewKeys(v.Panes[typist].Canvas):
		return v.shareKeys(m, v.Panes[typist].Canvas)
	case typist >= 0:
		if canvas := v.Panes[typist].Canvas; canvas.Holding != nil {
			m.holder = canvas
		}
		m.hints = v.typistHints()
		give = func(key *tcell.EventKey) {
			if name := term.KeyName(key); name != "" {
				v.giveKey(v.Panes[typist].Canvas, name)
			} else {
				v.playKey(key)
			}
		}
	default:
		return m
	}
	m.text, m.hints = true, append(v.withMenu(v.withDebugger(m.hints)), "{help}\thelp", "Ctrl+C\tquit")
	m.press = func(key *tcell.EventKey) { doFirst(v.shortcut(key), v.playerKey(key), func() { give(key) }) }
	return m
}

// typistHints are for a program that takes the ordinary keys.
func (v *view) typistHints() []string {
	if v.session.GameOver() {
		return slices.Concat(v.againHints(), v.endingHints(), v.rewindHints())
	}
	hints := slices.Concat(v.programHints(), v.rewindHints(), []string{"{pause}\tpause"})
	if !v.builtIn {
		hints = append(hints, "{slower} {faster}\tspeed")
	}
	return hints
}

// takesFewKeys reports whether a device leaves enough keys for the commands to do without Alt.
func takesFewKeys(canvas *core.Canvas) bool {
	return canvas.Holding != nil && canvas.Holding.Only != nil
}

// shareKeys gives a device the keys that it holds, and leaves the others to a mode.
func (v *view) shareKeys(m mode, canvas *core.Canvas) mode {
	others := m.press
	m.holder, m.takes = canvas, func(key string) bool { return holds(canvas.Holding, key) }
	m.help = strings.TrimSuffix(m.help, "\n\n"+consoleHelp)
	m.press = func(key *tcell.EventKey) {
		switch name := term.KeyName(key); {
		case name == "enter" && v.offersNextGame():
			v.nextGame()
		case m.takes(name):
			doFirst(v.shortcut(key), func() { v.giveKey(canvas, name) })
		default:
			others(key)
		}
	}
	return m
}

// playMode shows the devices. Its help has theirs, and a line for whoever plays.
func (v *view) playMode(hints []string, keys string) mode {
	if len(v.Panes) > 1 {
		keys = "{next_device}\tnext device\n" + keys
	}
	if v.Focus != nil {
		keys = cursorHelp + keys
	}
	paragraphs := v.programHelp()
	for _, p := range v.Panes {
		if device := p.Canvas.Holding; device != nil && len(device.Controls) > 0 {
			paragraphs = append(paragraphs, controlHelp(device))
		}
		paragraphs = append(paragraphs, p.Canvas.Help...)
	}
	text := strings.Join(append(paragraphs, keys+commonHelp, consoleHelp), "\n\n")
	return mode{press: v.playKey, useMouse: v.playMouse, hints: hints, help: text}
}

func (v *view) withMenu(hints []string) []string {
	if v.canLaunch() {
		return append(hints, "{menu}\tmenu")
	}
	return hints
}

// withDebugger adds the debugger's key, for a program that the person may have written.
func (v *view) withDebugger(hints []string) []string {
	if v.builtIn || v.session.RunsByFrames() {
		return hints
	}
	return append(hints, "{debug}\tdebug")
}

// playHints are in order of use to the player, since the key line shows only the first.
func (v *view) playHints() (hints []string) {
	if v.session.Paused() {
		hints = append(hints, "{pause}\tgo on")
	}
	switch {
	case v.session.GameOver():
		hints = slices.Concat(hints, v.againHints(), v.endingHints(), v.rewindHints())
	case v.Focus != nil && !v.deviceTakesArrows():
		hints = append(hints, cursorKeys+"\tmove")
	}
	hints = slices.Concat(hints, v.deviceHints(), v.controlHints())
	if !v.session.GameOver() {
		hints = append(hints, v.rewindHints()...)
	}
	hints = v.withDebugger(hints)
	if v.ConsoleOnly() {
		hints = append(hints, "{page_up}\tscroll")
	} else {
		hints = append(hints, "{undo}\tundo")
	}
	return append(v.withMenu(hints), "{help}\thelp", "{quit}\tquit")
}

// deviceTakesArrows reports whether the arrows play the game, so that the player has no need of the cursor.
func (v *view) deviceTakesArrows() bool {
	commands := v.deviceCommands()
	for _, arrow := range arrowKeys {
		if !slices.ContainsFunc(commands, func(c command) bool { return slices.Contains(v.keysOf(c), arrow) }) {
			return false
		}
	}
	return true
}

// againAction is the name that a device gives its key for another game.
const againAction = "reset"

func (v *view) againHints() []string {
	if slices.ContainsFunc(v.deviceCommands(), func(c command) bool { return c.name == againAction }) {
		return []string{"{" + againAction + "}\tagain"}
	}
	if v.builtIn { // the arcade games start again at a key
		return []string{"Space\tagain"}
	}
	return nil
}

// deviceHints lists the devices' keys that have a label, and that nothing takes first.
func (v *view) deviceHints() (hints []string) {
	taken := v.companionKeys()
	for _, c := range v.deviceCommands() {
		switch {
		case !c.isValid(v):
			continue
		case c.label == "", v.session.GameOver() && (c.clicks || c.name == againAction):
		case c.name != "":
			hints = append(hints, "{"+c.name+"}\t"+c.label)
		case !slices.Contains(taken, c.keys[0]):
			hints = append(hints, widget.KeyTitle(c.keys[0])+"\t"+c.label)
		}
		taken = append(taken, v.keysOf(c)...)
	}
	return hints
}

const viewerHelp = "Space\tplay or pause\n" +
	"{left}; {right}\tone event back or forward; with Shift, ten\n" +
	"0 to 9, Home, End\tgo to that part; or click or drag on the timeline\n" +
	"[; ]\tthe previous or the next game\n" +
	"Enter\ttake over from here, in a new recording"

func (v *view) viewerMode() mode {
	action := "pause"
	if v.session.Paused() {
		action = "play"
	}
	var hints []string
	taken := v.companionKeys()
	offer := func(hint string, keys ...string) {
		if !slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(taken, key) }) {
			hints = append(hints, hint)
		}
	}
	digits := strings.Split("0123456789", "")
	offer("Space\t"+action, "space")
	offer(widget.MoveTitle(v.settings.Keys, v.Look.Pick("←→", "Arrows"), "left", "right")+"\tstep", "left", "right")
	if v.session.Viewer().Progress().Games > 1 {
		offer("[ ]\tgame", "[", "]")
	}
	offer("Enter\ttake over", "enter")
	if v.canShare() {
		offer("{share}\tshare")
	}
	hints = v.withDebugger(hints)
	offer("{faster} {slower}\tspeed")
	offer("0-9\tseek", digits...)
	takes := func(key string) bool {
		return slices.Contains(digits, key) || slices.Contains(strings.Fields("space enter . , [ ] < >"), key)
	}
	return mode{press: v.viewerKey, takes: takes, useMouse: v.playMouse, hints: append(hints, "{help}\thelp", "{quit}\tquit"), help: viewerHelp + "\n" + shareHelp + commonHelp}
}

func (v *view) viewerKey(key *tcell.EventKey) {
	const stride = 10
	viewer, events := v.session.Viewer(), 1
	_, seeking := v.session.Search()
	if key.Modifiers()&tcell.ModShift != 0 && key.Key() != tcell.KeyRune {
		events = stride
	}
	across := widget.Direction(v.settings.Keys, key).X
	switch name := term.ByPosition(term.KeyName(key)); {
	case name == "escape" && seeking:
		v.session.StopSearch()
	case v.companionKey(key) != nil:
		v.playKey(key)
	case name == "space" && viewer.Progress().Ended:
		viewer.Seek(0)
		v.setPaused(false)
	case name == "space":
		v.setPaused(!v.session.Paused())
	case across > 0 || name == ".":
		viewer.Step(events)
	case across < 0 || name == ",":
		viewer.Step(-events)
	case name == "]" || name == ">":
		viewer.StepGame(1)
	case name == "[" || name == "<":
		viewer.StepGame(-1)
	case key.Key() == tcell.KeyHome:
		viewer.Seek(0)
	case key.Key() == tcell.KeyEnd:
		viewer.Seek(1)
	case len(name) == 1 && name >= "0" && name <= "9":
		viewer.Seek(float64(name[0]-'0') / 10)
	case name == "enter" && v.host.watchOnly:
		v.notice = "This is the recording that you are playing: leave the viewer to go on with it"
	case name == "enter":
		viewer.TakeOver()
	default:
		v.playKey(key)
	}
}
