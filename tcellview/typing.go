package tcellview

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
)

// An editor is a line being typed, in two parts that meet at the caret.
type editor struct{ before, after string }

func (e *editor) String() string { return e.before + e.after }

// take returns the line and empties it.
func (e *editor) take() string {
	line := e.String()
	*e = editor{}
	return line
}

func (e *editor) press(key *tcell.EventKey) {
	_, behind := utf8.DecodeLastRuneInString(e.before)
	_, ahead := utf8.DecodeRuneInString(e.after)
	previous := len(e.before) - behind
	switch key.Key() {
	case tcell.KeyRune:
		e.before += string(key.Rune())
	case tcell.KeyTab:
		e.before += "\t"
	case tcell.KeyBackspace, tcell.KeyCtrlH:
		e.before = e.before[:previous]
	case tcell.KeyDelete:
		e.after = e.after[ahead:]
	case tcell.KeyLeft, tcell.KeyCtrlB:
		*e = editor{e.before[:previous], e.before[previous:] + e.after}
	case tcell.KeyRight, tcell.KeyCtrlF:
		*e = editor{e.before + e.after[:ahead], e.after[ahead:]}
	case tcell.KeyHome, tcell.KeyCtrlA:
		*e = editor{after: e.String()}
	case tcell.KeyEnd, tcell.KeyCtrlE:
		*e = editor{before: e.String()}
	case tcell.KeyCtrlU:
		e.before = ""
	case tcell.KeyCtrlK:
		e.after = ""
	case tcell.KeyCtrlW:
		e.before = e.before[:strings.LastIndexByte(strings.TrimRight(e.before, " "), ' ')+1]
	}
}

// wantsTypedAhead reports whether a read is waiting for keys that are here already.
func (v *view) wantsTypedAhead() bool {
	m := v.Console.Machine
	return len(v.typedAhead) > 0 && !v.session.Paused() && v.Console.Reading() && len(m.Queued(m.Console().Name())) == 0
}

// typeKey keeps a key until a read takes it, since only that read can tell
// whether it is part of a line or an answer by itself.
func (v *view) typeKey(key *tcell.EventKey) {
	v.typedAhead = append(v.typedAhead, key)
	v.Console.Follow()
	v.feedConsole()
}

// feedConsole gives keys to the program's reads, for a few milliseconds at most.
func (v *view) feedConsole() {
	for begun := time.Now(); v.wantsTypedAhead() && time.Since(begun) < inputSlice; {
		key := v.typedAhead[0]
		v.typedAhead, v.Console.HasRead = v.typedAhead[1:], true
		v.answerRead(key)
	}
}

func (v *view) answerRead(key *tcell.EventKey) {
	console, line := v.session.Machine().Console(), &v.line
	send := func(text string) {
		if text != "" {
			v.send(core.NewEvent(console.Name(), core.ConsoleSend, text))
		}
	}
	switch mode, _ := console.Reading(); {
	case keyName(key) == "enter":
		send(line.take() + "\n")
	case key.Key() == tcell.KeyCtrlD:
		send(line.take())
		if v.session.Machine().Halted() == nil {
			v.send(core.NewEvent(console.Name(), core.ConsoleClose))
		}
	case mode == core.ReadCharacter:
		line.press(key)
		send(line.take())
	default:
		line.press(key)
	}
}
