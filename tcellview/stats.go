package tcellview

import (
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/session"
	"minebus/core/settings"
	"minebus/tcellview/internal/frame"
)

// A statistics is the dialog with the table of the person's games.
type statistics struct {
	help  // for its keys and scrolling
	lines []string
	left  int

	best     map[int]session.StoredGame // by line
	choices  []int                      // those lines, in order
	selected int                        // among the choices
	watch    func(session.StoredGame)
}

func (v *view) showStatistics() {
	lines, err := v.session.Statistics(v.Look)
	if err != nil {
		v.notice = "Some games could not be read: " + err.Error()
	}
	var best map[int]session.StoredGame
	if v.host.library != nil {
		best = v.session.BestGames()
	}
	v.dialog = newStatistics(lines, best, v.settings.Keys, v.watchBest)
}

func newStatistics(lines []string, best map[int]session.StoredGame, keys settings.Keymap, watch func(session.StoredGame)) *statistics {
	return &statistics{help: help{keys: keys}, lines: lines, best: best, choices: slices.Sorted(maps.Keys(best)), watch: watch}
}

func (s *statistics) draw(canvas *core.Canvas) image.Point {
	page := &core.Canvas{}
	for y, line := range s.lines {
		page.Text(0, y, line, core.Style{Bold: strings.HasPrefix(line, "Board "), Reverse: len(s.choices) > 0 && y == s.choices[s.selected]})
	}
	width, height := page.Size()
	s.open(canvas, "Statistics", width, height)
	s.left = frame.Clamp(s.left, 0, width-s.inside.Width)
	s.showPage(canvas, page, s.left, height)
	return frame.NoCaret
}

func (s *statistics) press(key *tcell.EventKey) outcome {
	if columns := direction(s.keys, key).X; columns != 0 {
		s.left += columns * leap
		return outcome{}
	}
	rows := direction(s.keys, key).Y
	switch next := frame.Clamp(s.selected+rows, 0, len(s.choices)-1); {
	case len(s.choices) > 0 && keyName(key) == "enter":
		s.watch(s.best[s.choices[s.selected]])
	case next != s.selected:
		s.selected, s.top = next, frame.Follow(s.top, s.choices[next], s.inside.Height)
	default: // past the first or the last, the table scrolls on
		return s.help.press(key)
	}
	return outcome{}
}

func (s *statistics) hints(upDown string) []string {
	if len(s.choices) == 0 {
		return s.help.hints(upDown)
	}
	return []string{upDown + "\tmove", "Enter\twatch the best time", "Esc\tclose"}
}

// choiceAt returns -1 where there is none.
func (s *statistics) choiceAt(x, y int) int {
	if !s.inside.Contains(x, y) {
		return -1
	}
	return slices.Index(s.choices, s.top+y-s.inside.Y)
}

func (s *statistics) hover(x, y int) {
	if i := s.choiceAt(x, y); i >= 0 {
		s.selected = i
	}
}

func (s *statistics) click(x, y int) outcome {
	i := s.choiceAt(x, y)
	if i < 0 {
		return dismissed
	}
	s.selected = i
	s.watch(s.best[s.choices[i]])
	return outcome{}
}
