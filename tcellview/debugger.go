package tcellview

import (
	"image"

	"github.com/gdamore/tcell/v2"

	"minebus/tcellview/internal/term"
	"minebus/tcellview/internal/widget"
)

const debuggerHelp = "s, n, o\tstep one instruction; over this line; out of this routine\n" +
	"b\tone instruction back\n" +
	"c, C\tcontinue; continue backwards\n" +
	"r\trun to the cursor\n" +
	"i\tback to the last input\n" +
	"w\twho wrote this cell, pixel, word or register?\n" +
	"Space, x\tbreakpoint on the line, or watchpoint on the value\n" +
	"B\tbreakpoint at a label or FILE:LINE\n" +
	"Tab, arrows\tnext panel; move. In the source, Left and Right change file\n" +
	"g\tgo to a label, a line or an address\n" +
	"f, e\tformat of the values; edit one\n" +
	"{pause}\tstop a program that runs\n" +
	"{reload}\twith --watch, start again with the same input\n" +
	"{debug}, Esc\tclose the debugger\n" +
	"{quit}, Ctrl+C\tquit"

func (v *view) debuggerMode() mode {
	hints := []string{"s\tstep", "n\tnext", "b\tback", "c\tgo", "w\twho wrote", "x\tbreak", "{help}\thelp", "{debug}\tclose"}
	takes := func(key string) bool { // its p is the usual pause
		return key == "escape" || key != "p" && v.inspector != nil && v.inspector.Binding(key, image.Point{}) != nil
	}
	return mode{press: v.debuggerKey, takes: takes, useMouse: v.debuggerMouse, hints: hints, help: debuggerHelp}
}

func (v *view) toggleDebugger() {
	if v.session.Debugging() != nil {
		v.session.CloseDebugger()
		return
	}
	if v.session.RunsByFrames() { // which is looked at by pausing, stepping and the prompt
		v.togglePause()
		return
	}
	if !v.mayVoid("to debug") {
		return
	}
	v.session.Advance(v.now())
	if err := v.session.Break(); err != nil {
		v.notice = err.Error()
		return
	}
	v.arrange()
	v.inspector.FocusDevices() // so that w asks about the cell that the player was on
}

func (v *view) debuggerKey(key *tcell.EventKey) {
	name := term.ByPosition(term.BindingName(key))
	switch _, searching := v.session.Search(); {
	case searching:
		v.session.StopSearch()
		v.quit = v.isQuit(key)
	case name == "escape":
		v.toggleDebugger()
	default:
		doFirst(v.inspector.Binding(name, widget.Direction(v.settings.Keys, key)), func() { v.playKey(key) })
	}
}

// debuggerMouse lets a click on a grid only choose a cell while the machine is stopped.
func (v *view) debuggerMouse(event *tcell.EventMouse) {
	x, y := event.Position()
	held := event.Buttons()&term.ClickButtons != 0
	pressed := held && !v.inspectorHeld
	v.inspectorHeld = held
	scroll, _ := term.Wheel(event)
	onPanels := v.inspector.UseMouse(x, y, pressed, scroll.Y)
	t := v.TargetAt(x, y)
	choosing := t.OnGrid && v.session.Paused() && event.Buttons()&^term.ClickButtons == 0
	if !choosing && !onPanels {
		v.playMouse(event)
		return
	}
	v.press.update(event, pointer{taken: true})
	if choosing && pressed {
		v.inspector.FocusDevices()
		v.PointAt(t)
		v.session.Inform(v.inspector.DescribeCell())
	}
}
