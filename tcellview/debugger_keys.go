package tcellview

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/debug"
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
	"p, F6\tstop a program that runs\n" +
	"F5\twith --watch, start again with the same input\n" +
	"d, F2, Esc\tclose the debugger"

var debuggerHints = []hint{
	{"s", "step"}, {"n", "next"}, {"b", "back"}, {"c", "go"}, {"w", "who wrote"}, {"x", "break"}, {"Tab", "panel"}, {"?", "help"}, {"d", "close"},
}

// inspect returns the debugger's screen while it is open, and otherwise nil.
func (v *view) inspect() *inspector {
	d := v.session.Debugging()
	if d == nil {
		return nil
	}
	if v.inspector == nil || v.inspector.Debugger != d {
		v.inspector = newInspector(d, v.session.Machine())
	}
	return v.inspector
}

func (v *view) toggleDebugger() {
	if v.inspect() != nil {
		v.session.CloseDebugger()
		return
	}
	v.session.Advance(v.now())
	if err := v.session.Break(); err != nil {
		v.report(err)
	} else if v.arrange(); v.focus != nil {
		v.inspect().focus = nil // so that w asks about the cell that the player was on
	}
}

func (v *view) report(err error) {
	if err != nil {
		v.notice = err.Error()
	}
}

// debuggerKey does what a key does in the debugger, and reports whether it is such a key.
func (v *view) debuggerKey(in *inspector, key *tcell.EventKey) bool {
	name := keyName(key)
	if in.Searching() {
		in.Stop()
		return name != "q"
	}
	if move := v.motion(in, name); move != nil {
		v.report(v.session.Break())
		v.report(move())
		return true
	}
	switch by, isDirection := directions[name]; {
	case name == "escape":
		v.toggleDebugger()
	case name == "p":
		v.report(v.session.Break())
	case name == "tab":
		in.focusNext(1, v.focus != nil)
	case key.Key() == tcell.KeyBacktab:
		in.focusNext(-1, v.focus != nil)
	case name == "x" || in.focus != nil && (name == "space" || name == "enter"):
		v.report(v.togglePoint(in))
	case name == "B":
		v.ask("Breakpoint at a label, a line or FILE:LINE", in.Break)
	case name == "g":
		v.ask("Go to a label, a line, FILE:LINE, an address or a $register", in.goTo)
	case name == "e":
		v.report(v.edit(in))
	case in.focus == nil:
		return false
	case name == "f":
		v.session.Inform(in.nextFormat())
	case isDirection:
		in.focus.move(in, by.x, by.y)
	case key.Key() == tcell.KeyPgUp:
		in.focus.move(in, 0, 1-in.areas[in.focus].Height)
	case key.Key() == tcell.KeyPgDn:
		in.focus.move(in, 0, in.areas[in.focus].Height-1)
	default:
		return false
	}
	return true
}

// motion returns what moves the machine for a key, or nil.
func (v *view) motion(in *inspector, name string) func() error {
	forwards := func(hurry bool, aim func() error) func() error {
		return func() error {
			err := aim()
			if err == nil {
				v.session.Go(hurry)
			}
			return err
		}
	}
	sure := func(move func()) func() error { return func() error { move(); return nil } }
	return map[string]func() error{
		"s": forwards(true, sure(in.Step)),
		"n": forwards(true, sure(in.Next)),
		"o": forwards(true, in.Out),
		"r": forwards(false, func() error { return in.RunTo(in.source.cursor) }),
		"c": forwards(false, sure(in.Continue)),
		"b": sure(in.Back),
		"C": sure(in.ContinueBack),
		"i": sure(in.BackToInput),
		"w": func() error {
			target, err := v.selection(in)
			if err != nil {
				return err
			}
			return in.WhoWrote(target)
		},
	}[name]
}

// selection returns the value that the cursor is on.
func (v *view) selection(in *inspector) (debug.Target, error) {
	if in.focus != nil {
		if target, ok := in.focus.target(); ok {
			return target, nil
		}
	}
	if p := v.focus; p != nil && p.cursor.onGrid && p.canvas.Grid.Memory != nil {
		return debug.Target{Range: p.canvas.Grid.Memory(p.cursor.row, p.cursor.col)}, nil
	}
	return debug.Target{}, errors.New("first put the cursor on a cell, a register or a word, with Tab or a click")
}

func (v *view) togglePoint(in *inspector) error {
	if in.focus == &in.source || in.focus == &in.calls {
		return in.ToggleBreakpoint(in.source.cursor)
	}
	target, err := v.selection(in)
	if err != nil {
		return err
	}
	if err := in.ToggleWatchpoint(target); err != nil {
		return err
	}
	if in.Watches(target) {
		v.session.Inform("Watching " + in.Describe(target))
	} else {
		v.session.Inform("No longer watching " + in.Describe(target))
	}
	return nil
}

func (v *view) edit(in *inspector) error {
	target, err := v.selection(in)
	if err != nil {
		return err
	}
	v.report(v.session.Break())
	v.ask("New value of "+in.Describe(target)+": a number, a label or a 'c'haracter", func(written string) error {
		value, err := in.Value(written)
		if number, notReal := strconv.ParseFloat(strings.TrimSpace(written), 32); err != nil && notReal == nil {
			value, err = math.Float32bits(float32(number)), nil
		}
		if err != nil {
			return err
		}
		return in.Edit(target, value)
	})
	return nil
}

func (v *view) ask(prompt string, answer func(string) error) {
	v.dialog = newQuestion(&core.Question{Prompt: prompt, Answer: func(text string) (core.Event, error) {
		return core.Event{}, answer(text)
	}})
}

// goTo shows a place in the source if it is one, and otherwise in memory.
func (in *inspector) goTo(place string) error {
	at, err := in.Locate(place)
	if err == nil {
		in.focus, in.source.cursor = &in.source, at
		return nil
	}
	address, notAnAddress := in.Value(place)
	if notAnAddress != nil {
		return err
	}
	in.focus, in.memory.cursor = &in.memory, address&^(in.memory.unit()-1)
	return nil
}

func (in *inspector) nextFormat() string {
	if in.focus == &in.memory {
		return "Memory in " + in.memory.nextFormat()
	}
	in.registers.format = (in.registers.format + 1) % formats
	return "Registers in " + in.registers.format.String()
}
