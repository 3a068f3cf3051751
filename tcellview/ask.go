package tcellview

import (
	"fmt"
	"image"
	"slices"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/tcellview/internal/frame"
)

// A menu is the dialog for a core.Menu.
type menu struct {
	box
	*core.Menu
	selected, top int
}

func newMenu(m *core.Menu) *menu {
	return &menu{Menu: m, selected: max(slices.IndexFunc(m.Choices, func(c core.Choice) bool { return c.Current }), 0)}
}

func (m *menu) draw(canvas *core.Canvas) image.Point {
	lines, width := make([]string, len(m.Choices)), 0
	for i, choice := range m.Choices {
		digit, mark := " ", " "
		if i < 9 {
			digit = fmt.Sprint(i + 1)
		}
		if choice.Current {
			mark = canvas.Look.Pick("•", "*")
		}
		lines[i] = fmt.Sprintf(" %s %s %s ", digit, mark, choice.Label)
		width = max(width, frame.TextWidth(lines[i]))
	}
	m.open(canvas, m.Title, width, len(lines))
	m.top = frame.Clamp(frame.Follow(m.top, m.selected, m.inside.Height), 0, len(lines)-m.inside.Height)
	page := &core.Canvas{}
	for y, line := range lines {
		style := core.Style{Reverse: y == m.selected}
		page.Fill(core.Rect{Y: y, Width: width, Height: 1}, ' ', style)
		page.Text(0, y, line, style)
	}
	canvas.Copy(m.inside, page, 0, m.top)
	return frame.NoCaret
}

func (m *menu) hints(upDown string) []string {
	return []string{upDown + "\tmove", "Enter\tchoose", "Esc\tcancel"}
}

func (m *menu) press(key *tcell.EventKey) outcome {
	switch name := keyName(key); {
	case name == "escape" || name == "q":
		return dismissed
	case name == "enter" || name == "space":
		return m.choose(m.selected)
	case len(name) == 1 && name >= "1" && name <= "9":
		return m.choose(int(name[0] - '1'))
	case len(m.Choices) > 0:
		count := len(m.Choices)
		m.selected = (m.selected + frame.Clamp(directions[name].Y, -1, 1) + count) % count
	}
	return outcome{}
}

func (m *menu) choose(i int) outcome {
	if i >= len(m.Choices) {
		return outcome{}
	}
	return outcome{true, m.Choices[i].Action}
}

func (m *menu) click(x, y int) outcome {
	if m.inside.Contains(x, y) {
		return m.choose(m.top + y - m.inside.Y)
	}
	return m.box.click(x, y)
}

func (m *menu) hover(x, y int) {
	if m.inside.Contains(x, y) {
		m.selected = m.top + y - m.inside.Y
	}
}

func (m *menu) scrollBy(rows int) { m.selected = frame.Clamp(m.selected+rows, 0, len(m.Choices)-1) }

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
