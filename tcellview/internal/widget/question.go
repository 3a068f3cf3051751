package widget

import (
	"image"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/term"
)

// A question is the dialog for a core.Question.
type question struct {
	box
	*core.Question
	line Editor
	// untouched makes the first character typed replace the initial text.
	untouched bool
	problem   string
}

// NewQuestion returns the dialog that asks a question.
func NewQuestion(q *core.Question) Dialog {
	return &question{Question: q, line: Editor{Before: q.Initial}, untouched: true}
}

func (q *question) Draw(canvas *core.Canvas) image.Point {
	width := frame.Clamp(canvas.Width-boxColumns, 1, 50)
	page := &core.Canvas{}
	field := frame.Paragraph(page, 0, 0, width, q.Prompt, frame.Plain)
	y := field + 1
	if q.problem != "" {
		y = frame.Paragraph(page, 0, y, width, q.problem, frame.Alert(canvas.Look))
	}

	caret := q.line.Draw(page, core.Rect{Y: field, Width: width}, "> ", core.Style{Bold: true, Reverse: q.untouched})

	q.open(canvas, "", width, y)
	top := max(field-q.inside.Height+1, 0)
	canvas.Copy(q.inside, page, 0, top)
	return caret.Add(image.Pt(q.inside.X, q.inside.Y-top))
}

func (q *question) Hints(string) []string { return []string{"Enter\taccept", "Esc\tcancel"} }

func (q *question) Press(key *tcell.EventKey) Outcome {
	switch {
	case key.Key() == tcell.KeyEscape:
		return dismissed
	case term.KeyName(key) == "enter":
		event, err := q.Answer(q.line.String())
		if err == nil {
			return Outcome{true, core.Action{Event: event}}
		}
		q.problem = err.Error()
	case key.Key() != tcell.KeyTab:
		if q.untouched && key.Key() == tcell.KeyRune {
			q.line = Editor{}
		}
		q.line.Press(key)
	}
	q.untouched = false
	return Outcome{}
}
