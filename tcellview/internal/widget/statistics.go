package widget

import (
	"image"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/settings"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/term"
)

// A statistics is the dialog with the table of the person's games.
type statistics struct {
	help  // for its keys and scrolling
	lines []string
	left  int

	choices  []int // the lines that stand for a game, in order
	selected int   // among the choices
	watch    func(line int)
}

// NewStatistics returns the dialog for a table. Choosing one of the lines in choices calls watch.
func NewStatistics(lines []string, choices []int, keys settings.Keymap, watch func(line int)) Dialog {
	return &statistics{help: help{keys: keys}, lines: lines, choices: choices, watch: watch}
}

func (s *statistics) Draw(canvas *core.Canvas) image.Point {
	page := &core.Canvas{}
	for y, line := range s.lines {
		page.Text(0, y, line, core.Style{Bold: strings.HasPrefix(line, "Board ") || strings.HasPrefix(line, "Top ten "), Reverse: len(s.choices) > 0 && y == s.choices[s.selected]})
	}
	width, height := page.Size()
	s.open(canvas, "Statistics", width, height)
	s.left = frame.Clamp(s.left, 0, width-s.inside.Width)
	s.showPage(canvas, page, s.left, height)
	return frame.NoCaret
}

func (s *statistics) Press(key *tcell.EventKey) Outcome {
	if columns := Direction(s.keys, key).X; columns != 0 {
		s.left += columns * leap
		return Outcome{}
	}
	rows := Direction(s.keys, key).Y
	switch next := frame.Clamp(s.selected+rows, 0, len(s.choices)-1); {
	case len(s.choices) > 0 && term.KeyName(key) == "enter":
		s.watch(s.choices[s.selected])
	case next != s.selected:
		s.selected, s.top = next, frame.Follow(s.top, s.choices[next], s.inside.Height)
	default: // past the first or the last, the table scrolls on
		return s.help.Press(key)
	}
	return Outcome{}
}

func (s *statistics) Hints(upDown string) []string {
	if len(s.choices) == 0 {
		return s.help.Hints(upDown)
	}
	return []string{upDown + "\tmove", "Enter\twatch the game", "Esc\tclose"}
}

// choiceAt returns -1 where there is none.
func (s *statistics) choiceAt(x, y int) int {
	if !s.inside.Contains(x, y) {
		return -1
	}
	return slices.Index(s.choices, s.top+y-s.inside.Y)
}

func (s *statistics) Hover(x, y int) {
	if i := s.choiceAt(x, y); i >= 0 {
		s.selected = i
	}
}

func (s *statistics) Click(x, y int) Outcome {
	i := s.choiceAt(x, y)
	if i < 0 {
		return dismissed
	}
	s.selected = i
	s.watch(s.choices[i])
	return Outcome{}
}
