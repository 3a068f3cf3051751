package tcellview

import (
	"fmt"
	"slices"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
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

func (m *menu) draw(frame *core.Canvas) point {
	lines, width := make([]string, len(m.Choices)), 0
	for i, choice := range m.Choices {
		digit, mark := " ", " "
		if i < 9 {
			digit = fmt.Sprint(i + 1)
		}
		if choice.Current {
			mark = frame.Look.Pick("•", "*")
		}
		lines[i] = fmt.Sprintf(" %s %s %s ", digit, mark, choice.Label)
		width = max(width, textWidth(lines[i]))
	}
	m.open(frame, m.Title, width, len(lines))
	m.top = clamp(clamp(m.top, m.selected-m.inside.Height+1, m.selected), 0, len(lines)-m.inside.Height)
	page := &core.Canvas{}
	for y, line := range lines {
		style := core.Style{Reverse: y == m.selected}
		page.Fill(core.Rect{Y: y, Width: width, Height: 1}, ' ', style)
		page.Text(0, y, line, style)
	}
	frame.Copy(m.inside, page, 0, m.top)
	return noCaret
}

func (m *menu) hints(look core.Look) []hint {
	return []hint{{look.Pick("↑↓", "Arrows"), "move"}, {"Enter", "choose"}, {"Esc", "cancel"}}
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
		m.selected = (m.selected + clamp(directions[name].y, -1, 1) + count) % count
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

func (m *menu) scrollBy(rows int) { m.selected = clamp(m.selected+rows, 0, len(m.Choices)-1) }
