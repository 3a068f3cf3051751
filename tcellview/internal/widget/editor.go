package widget

import (
	"image"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/tcellview/internal/frame"
)

// An Editor is a line being typed, in two parts that meet at the caret.
type Editor struct{ Before, After string }

// String returns the whole line.
func (e *Editor) String() string { return e.Before + e.After }

// Take returns the line and empties it.
func (e *Editor) Take() string {
	line := e.String()
	*e = Editor{}
	return line
}

// Press edits the line as a shell's prompt would, and ignores other keys.
func (e *Editor) Press(key *tcell.EventKey) {
	_, behind := utf8.DecodeLastRuneInString(e.Before)
	_, ahead := utf8.DecodeRuneInString(e.After)
	previous := len(e.Before) - behind
	switch key.Key() {
	case tcell.KeyRune:
		e.Before += string(key.Rune())
	case tcell.KeyTab:
		e.Before += "\t"
	case tcell.KeyBackspace, tcell.KeyCtrlH:
		e.Before = e.Before[:previous]
	case tcell.KeyDelete:
		e.After = e.After[ahead:]
	case tcell.KeyLeft, tcell.KeyCtrlB:
		*e = Editor{e.Before[:previous], e.Before[previous:] + e.After}
	case tcell.KeyRight, tcell.KeyCtrlF:
		*e = Editor{e.Before + e.After[:ahead], e.After[ahead:]}
	case tcell.KeyHome, tcell.KeyCtrlA:
		*e = Editor{After: e.String()}
	case tcell.KeyEnd, tcell.KeyCtrlE:
		*e = Editor{Before: e.String()}
	case tcell.KeyCtrlU:
		e.Before = ""
	case tcell.KeyCtrlK:
		e.After = ""
	case tcell.KeyCtrlW:
		e.Before = e.Before[:strings.LastIndexByte(strings.TrimRight(e.Before, " "), ' ')+1]
	}
}

// Draw paints a prompt and the line in the top row of an area, scrolled sideways
// to keep the caret in sight. It returns the position of the caret.
func (e *Editor) Draw(canvas *core.Canvas, area core.Rect, prompt string, style core.Style) image.Point {
	column := frame.TextWidth(prompt + e.Before)
	hidden := max(column-area.Width+1, 0)
	row := &core.Canvas{Width: area.Width, Height: 1}
	row.Text(row.Text(-hidden, 0, prompt, frame.Strong), 0, e.String(), style)
	area.Height = 1
	canvas.Copy(area, row, 0, 0)
	return image.Pt(area.X+column-hidden, area.Y)
}
