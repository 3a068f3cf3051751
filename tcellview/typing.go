package tcellview

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/tcellview/internal/term"
)

// wantsTypedAhead reports whether a read is waiting for keys that are here already.
func (v *view) wantsTypedAhead() bool {
	m := v.Console.Machine
	return len(v.typedAhead) > 0 && !v.session.Paused() && v.Console.Reading() && !m.HasQueued(m.Console().Name())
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
	case term.KeyName(key) == "enter":
		send(line.Take() + "\n")
	case key.Key() == tcell.KeyCtrlD:
		send(line.Take())
		if v.session.Machine().Halted() == nil {
			v.send(core.NewEvent(console.Name(), core.ConsoleClose))
		}
	case mode == core.ReadCharacter:
		line.Press(key)
		send(line.Take())
	default:
		line.Press(key)
	}
}
