package widget

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/settings"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/term"
)

// A menu is the dialog for a core.Menu.
type menu struct {
	box
	title               string
	note                string      // stands above the choices of a menu without tabs
	pages               []core.Page // one without a label, if the menu has none
	keys                settings.Keymap
	page, selected, top int
	tabs                []core.Rect
	list                core.Rect
}

// NewMenu returns the dialog for a menu, with its current choice selected.
func NewMenu(from *core.Menu, keys settings.Keymap) Dialog {
	m := &menu{title: from.Title, pages: from.Pages, keys: keys}
	if len(m.pages) == 0 {
		m.pages = []core.Page{{Choices: from.Choices}}
	}
	m.page = max(slices.IndexFunc(m.pages, func(p core.Page) bool { return p.Current }), 0)
	m.selected = max(slices.IndexFunc(m.choices(), func(c core.Choice) bool { return c.Current }), 0)
	return m
}

func (m *menu) choices() []core.Choice { return m.pages[m.page].Choices }

func (m *menu) Draw(canvas *core.Canvas) image.Point {
	head, width, headRows := m.paintHead(canvas.Width - boxColumns)
	lines := make([]string, len(m.choices()))
	for i, choice := range m.choices() {
		digit, mark := " ", " "
		if i < 9 {
			digit = fmt.Sprint(i + 1)
		}
		if choice.Current && (m.pages[m.page].Current || headRows == 0) {
			mark = canvas.Look.Pick("•", "*")
		}
		lines[i] = fmt.Sprintf(" %s %s %s ", digit, mark, choice.Label)
		width = max(width, frame.TextWidth(lines[i]))
	}
	m.open(canvas, m.title, width, headRows+len(lines))
	above := m.inside
	above.Height = frame.Clamp(m.inside.Height-1, 0, headRows)
	hidden := 0 // columns of the tabs, on a narrow screen
	if len(m.tabs) > 0 {
		hidden = max(m.tabs[m.page].X+m.tabs[m.page].Width-above.Width, 0)
	}
	canvas.Copy(above, head, hidden, 0)
	for i := range m.tabs {
		m.tabs[i].X, m.tabs[i].Y = m.tabs[i].X+above.X-hidden, above.Y
	}

	m.list = core.Rect{X: above.X, Y: above.Y + above.Height, Width: above.Width, Height: m.inside.Height - above.Height}
	m.top = frame.Clamp(frame.Follow(m.top, m.selected, m.list.Height), 0, len(lines)-m.list.Height)
	list := &core.Canvas{}
	for y, line := range lines {
		style := core.Style{Reverse: y == m.selected}
		list.Fill(core.Rect{Y: y, Width: width, Height: 1}, ' ', style)
		list.Text(0, y, line, style)
	}
	canvas.Copy(m.list, list, 0, m.top)
	return frame.NoCaret
}

// paintHead paints what stands above the choices, and notes where in that the tabs are.
func (m *menu) paintHead(room int) (head *core.Canvas, width, rows int) {
	head, m.tabs = &core.Canvas{}, nil
	if m.note != "" {
		width = frame.Clamp(room, 1, widestText)
		for line := range strings.SplitSeq(m.note, "\n") {
			rows = frame.Paragraph(head, 0, rows, width, line, frame.Plain)
		}
		return head, width, rows
	}
	if m.pages[0].Label == "" {
		return head, 0, 0
	}
	x := 0
	for i, page := range m.pages {
		end := head.Text(x, 0, " "+page.Label+" ", core.Style{Bold: i == m.page, Reverse: i == m.page})
		m.tabs = append(m.tabs, core.Rect{X: x, Width: end - x, Height: 1})
		x, width = end+1, max(width, end, frame.TextWidth(page.About)+2)
	}
	head.Text(1, 1, m.pages[m.page].About, frame.Quiet)
	return head, width, 3
}

func (m *menu) Hints(upDown string) []string {
	hints := []string{upDown + "\tmove", fmt.Sprintf("Enter, 1-%d\tchoose", min(len(m.choices()), 9)), "Esc\tcancel"}
	if len(m.pages) > 1 {
		return slices.Insert(hints, 1, MoveTitle(m.keys, "Left, Right", "left", "right")+", Tab\tswitch")
	}
	return hints
}

func (m *menu) Press(key *tcell.EventKey) Outcome {
	by := Direction(m.keys, key)
	switch name := term.ByPosition(term.KeyName(key)); {
	case name == "escape":
		return dismissed
	case name == "enter" || name == "space":
		return m.choose(m.selected)
	case len(name) == 1 && name >= "1" && name <= "9":
		return m.choose(int(name[0] - '1'))
	case name == "q" && by == image.Point{}:
		return dismissed
	case name == "tab":
		by.X = 1
	case key.Key() == tcell.KeyBacktab:
		by.X = -1
	}
	m.page = cycle(m.page, by.X, len(m.pages))
	m.selected = cycle(m.selected, by.Y, max(len(m.choices()), 1))
	return Outcome{}
}

// cycle takes one step in a direction, and goes round at the ends.
func cycle(at, by, count int) int { return (at + frame.Clamp(by, -1, 1) + count) % count }

func (m *menu) choose(i int) Outcome {
	if i >= len(m.choices()) {
		return Outcome{}
	}
	return Outcome{true, m.choices()[i].Action}
}

func (m *menu) Click(x, y int) Outcome {
	if m.list.Contains(x, y) {
		return m.choose(m.top + y - m.list.Y)
	}
	if i := slices.IndexFunc(m.tabs, func(tab core.Rect) bool { return tab.Contains(x, y) }); i >= 0 && m.inside.Contains(x, y) {
		m.page = i
	}
	return m.box.Click(x, y)
}

func (m *menu) Hover(x, y int) {
	if m.list.Contains(x, y) {
		m.selected = m.top + y - m.list.Y
	}
}

func (m *menu) ScrollBy(rows int) { m.selected = frame.Clamp(m.selected+rows, 0, len(m.choices())-1) }
