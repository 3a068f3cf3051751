package tcellview

import (
	"image"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/tcellview/internal/frame"
)

// A statistics is the dialog with the table of the person's games.
type statistics struct {
	help  // for its keys and scrolling
	lines []string
	left  int
}

func (v *view) showStatistics() {
	lines, err := v.session.Statistics(v.Look)
	if err != nil {
		v.notice = "Some games could not be read: " + err.Error()
	}
	v.dialog = &statistics{help: help{keys: v.settings.Keys}, lines: lines}
}

func (s *statistics) draw(canvas *core.Canvas) image.Point {
	page := &core.Canvas{}
	for y, line := range s.lines {
		page.Text(0, y, line, core.Style{Bold: strings.HasPrefix(line, "Board ")})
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
	return s.help.press(key)
}
