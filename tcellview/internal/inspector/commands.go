package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"minebus/core"
	"minebus/core/debug"
)

// Binding returns what a key does in the debugger, or nil. The key has a name
// and, if it is a direction, a way that it moves.
func (in *Inspector) Binding(name string, by image.Point) func() {
	const hurried, paced = true, false
	bindings := map[string]func(){
		"s":       in.forwards(hurried, infallible(in.Step)),
		"n":       in.forwards(hurried, infallible(in.Next)),
		"o":       in.forwards(hurried, in.Out),
		"r":       in.forwards(paced, func() error { return in.RunTo(in.source.cursor) }),
		"c":       in.forwards(paced, infallible(in.Continue)),
		"b":       in.stopped(infallible(in.Back)),
		"C":       in.stopped(infallible(in.ContinueBack)),
		"i":       in.stopped(infallible(in.BackToInput)),
		"w":       in.stopped(func() error { return in.withSelection(in.WhoWrote) }),
		"p":       func() { in.report(in.session.Break()) },
		"x":       in.togglePoint,
		"B":       func() { in.ask("Breakpoint at a label, a line or FILE:LINE, perhaps with if CONDITION", in.Break) },
		"g":       func() { in.ask("Go to a label, a line, FILE:LINE, an address or a $register", in.goTo) },
		"e":       func() { in.report(in.withSelection(in.askValue)) },
		"tab":     func() { in.focusNext(1) },
		"backtab": func() { in.focusNext(-1) },
	}
	if p := in.focus; p != nil {
		bindings["space"], bindings["enter"], bindings["f"] = in.togglePoint, in.togglePoint, in.nextFormat
		bindings["pgup"] = func() { p.move(in, 0, 1-in.areas[p].Height) }
		bindings["pgdn"] = func() { p.move(in, 0, in.areas[p].Height-1) }
		if by != (image.Point{}) {
			return func() { p.move(in, by.X, by.Y) }
		}
	}
	return bindings[name]
}

func infallible(move func()) func() error { return func() error { move(); return nil } }

// stopped makes a move begin from a machine that stands still.
func (in *Inspector) stopped(move func() error) func() {
	return func() {
		in.report(in.session.Break())
		in.report(move())
	}
}

func (in *Inspector) forwards(hurry bool, aim func() error) func() {
	return in.stopped(func() error {
		err := aim()
		if err == nil {
			in.session.Go(hurry)
		}
		return err
	})
}

func (in *Inspector) report(err error) {
	if err != nil {
		in.session.Notify(err.Error())
	}
}

// withSelection does something to the value that the cursor is on.
func (in *Inspector) withSelection(do func(debug.Target) error) error {
	if in.focus != nil {
		if target, ok := in.focus.target(); ok {
			return do(target)
		}
	}
	if cell, ok := in.cell(); ok {
		return do(debug.Target{Range: cell})
	}
	return errors.New("first put the cursor on a cell, a register or a word, with Tab or a click")
}

// cell returns the memory under the cursor of the devices.
func (in *Inspector) cell() (core.Range, bool) {
	if p := in.devices.Focus; p != nil && p.Cursor.OnGrid && p.Canvas.Grid.Memory != nil {
		return p.Canvas.Grid.Memory(p.Cursor.Row, p.Cursor.Col), true
	}
	return core.Range{}, false
}

func (in *Inspector) togglePoint() {
	if in.focus == &in.source || in.focus == &in.calls {
		in.report(in.ToggleBreakpoint(in.source.cursor))
	} else {
		in.report(in.withSelection(in.toggleWatchpoint))
	}
}

func (in *Inspector) toggleWatchpoint(target debug.Target) error {
	err := in.ToggleWatchpoint(target)
	if err == nil && in.Watches(target) {
		in.session.Inform("Watching " + in.Describe(target))
	} else if err == nil {
		in.session.Inform("No longer watching " + in.Describe(target))
	}
	return err
}

func (in *Inspector) askValue(target debug.Target) error {
	in.ask("New value of "+in.Describe(target)+": a number, a label or a 'c'haracter", func(written string) error {
		value, err := in.Value(written)
		if number, notReal := strconv.ParseFloat(strings.TrimSpace(written), 32); err != nil && notReal == nil {
			value, err = math.Float32bits(float32(number)), nil
		}
		if err != nil {
			return err
		}
		return in.Edit(target, value)
	})
	return in.session.Break()
}

func (in *Inspector) ask(prompt string, answer func(string) error) {
	in.askPerson(&core.Question{Prompt: prompt, Answer: func(text string) (core.Event, error) { return core.Event{}, answer(text) }})
}

// goTo shows a place in the source if it is one, and otherwise in memory.
func (in *Inspector) goTo(place string) error {
	at, err := in.Locate(place)
	if err == nil {
		in.focus, in.source.cursor = &in.source, at
		return nil
	}
	address, notAnAddress := in.Value(place)
	if notAnAddress != nil {
		return err
	}
	in.focus, in.memory.cursor = &in.memory, address&^(in.memory.unit-1)
	return nil
}

func (in *Inspector) nextFormat() {
	if in.focus == &in.memory {
		in.session.Inform("Memory in " + in.memory.nextFormat())
		return
	}
	in.registers.format = (in.registers.format + 1) % formats
	in.session.Inform("Registers in " + in.registers.format.String())
}

// Status says what the machine is doing, or what the cursor is on.
func (in *Inspector) Status() (message, state string) {
	state = fmt.Sprintf("instruction %d", in.machine.Count())
	switch news := cmp.Or(in.session.Information(), in.Reason()); {
	case !in.session.Paused() && in.machine.Waiting() != nil:
		return "Waiting for input; F6 stops", "running"
	case !in.session.Paused():
		return "F6 stops", "running"
	case in.describeLine() != "" && (news == "" || in.source.moved(in)):
		return in.describeLine(), state
	case news != "":
		return news, state
	case in.machine.Halted() != nil:
		return "The program has stopped; b goes back", state
	}
	return in.DescribeCell(), state
}

// describeLine says what the marks on the line under the cursor stand for.
func (in *Inspector) describeLine() string {
	if in.focus != &in.source {
		return ""
	}
	if violation, found := in.ViolationAt(in.source.cursor); found {
		return violation.Message
	}
	if condition := in.Condition(in.source.cursor); condition != "" {
		return "Breakpoint if " + condition
	}
	return ""
}

// DescribeCell says what the cursor of the devices is on, if they have the focus.
func (in *Inspector) DescribeCell() string {
	cell, ok := in.cell()
	if in.focus != nil || !ok {
		return ""
	}
	at, value := in.devices.Focus.Cursor, in.machine.Bus().Peek(cell.Base, int(cell.Size))
	return fmt.Sprintf("row %d, column %d: 0x%08x holds %#x", at.Row, at.Col, cell.Base, value)
}
