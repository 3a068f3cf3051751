package tcellview

import (
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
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

// isEnter also takes a line feed, which is how some terminals paste a line end.
func isEnter(key *tcell.EventKey) bool {
	return key.Key() == tcell.KeyEnter || key.Key() == tcell.KeyCtrlJ
}
