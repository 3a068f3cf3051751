package tcellview

import (
	"github.com/gdamore/tcell/v2"

	"minebus/core"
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

func (q *question) draw(frame *core.Canvas) point {
	width := clamp(frame.Width-boxColumns, 1, 50)
	page, y := &core.Canvas{}, 0
	write := func(paragraph string, style core.Style) {
		for _, line := range wrapText(paragraph, width) {
			page.Text(0, y, line, style)
			y++
		}
	}
	write(q.Prompt, plainStyle)
	field := y
	y++
	if q.problem != "" {
		write(q.problem, alertStyle(frame.Look))
	}

	const prompt = "> "
	column := textWidth(prompt + q.line.before)
	shift := max(column-width+1, 0)
	page.Text(-shift, field, prompt, strongStyle)
	page.Text(len(prompt)-shift, field, q.line.String(), core.Style{Bold: true, Reverse: q.untouched})

	q.open(frame, "", width, y)
	top := max(field-q.inside.Height+1, 0)
	frame.Copy(q.inside, page, 0, top)
	return point{q.inside.X + column - shift, q.inside.Y + field - top}
}

func (q *question) hints(core.Look) []hint { return []hint{{"Enter", "accept"}, {"Esc", "cancel"}} }

func (q *question) press(key *tcell.EventKey) outcome {
	switch {
	case key.Key() == tcell.KeyEscape:
		return dismissed
	case isEnter(key):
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
