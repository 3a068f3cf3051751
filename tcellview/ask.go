package tcellview

import (
	"image"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/tcellview/internal/frame"
)

// A question is the dialog for a core.Question.
type question struct {
	box
	*core.Question
	line editor
	// untouched makes the first character typed replace the initial text.
	untouched bool
	problem   string
}

func newQuestion(q *core.Question) *question {
	return &question{Question: q, line: editor{before: q.Initial}, untouched: true}
}

func (q *question) draw(canvas *core.Canvas) image.Point {
	width := frame.Clamp(canvas.Width-boxColumns, 1, 50)
	page := &core.Canvas{}
	field := frame.Paragraph(page, 0, 0, width, q.Prompt, frame.Plain)
	y := field + 1
	if q.problem != "" {
		y = frame.Paragraph(page, 0, y, width, q.problem, frame.Alert(canvas.Look))
	}

	const prompt = "> "
	column := frame.TextWidth(prompt + q.line.before)
	shift := max(column-width+1, 0)
	page.Text(-shift, field, prompt, frame.Strong)
	page.Text(len(prompt)-shift, field, q.line.String(), core.Style{Bold: true, Reverse: q.untouched})

	q.open(canvas, "", width, y)
	top := max(field-q.inside.Height+1, 0)
	canvas.Copy(q.inside, page, 0, top)
	return image.Point{q.inside.X + column - shift, q.inside.Y + field - top}
}

func (q *question) hints(string) []string { return []string{"Enter\taccept", "Esc\tcancel"} }

func (q *question) press(key *tcell.EventKey) outcome {
	switch {
	case key.Key() == tcell.KeyEscape:
		return dismissed
	case keyName(key) == "enter":
		event, err := q.Answer(q.line.String())
		if err == nil {
			return outcome{true, core.Action{Event: event}}
		}
		q.problem = err.Error()
	case key.Key() != tcell.KeyTab:
		if q.untouched && key.Key() == tcell.KeyRune {
			q.line = editor{}
		}
		q.line.press(key)
	}
	q.untouched = false
	return outcome{}
}
