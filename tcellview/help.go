package tcellview

import (
	"image"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/tcellview/internal/frame"
)

// A help is the dialog that explains the devices in use and the front end's keys.
type help struct {
	box
	text string
	top  int
}

func (h *help) draw(canvas *core.Canvas) image.Point {
	width, column := frame.Clamp(canvas.Width-boxColumns, 1, 74), 0
	lines := strings.Split(h.text, "\n")
	for _, line := range lines {
		if keys, _, found := strings.Cut(line, "\t"); found {
			column = max(column, frame.TextWidth(keys)+2)
		}
	}
	page, y := &core.Canvas{}, 0
	for _, line := range lines {
		x := 0
		if keys, meaning, found := strings.Cut(line, "\t"); found {
			page.Text(0, y, keys, frame.Strong)
			x, line = column, meaning
			if column > width/2 {
				x, y = 2, y+1
			}
		}
		y = frame.Paragraph(page, x, y, width-x, line, frame.Plain)
	}
	h.open(canvas, "Help", width, y)
	h.top = frame.Clamp(h.top, 0, y-h.inside.Height)
	canvas.Copy(h.inside, page, 0, h.top)
	if h.top+h.inside.Height < y {
		canvas.Text(h.inside.X, h.inside.Y+h.inside.Height, " more below ", frame.Strong)
	}
	return frame.NoCaret
}

func (h *help) hints(upDown string) []string { return []string{upDown + "\tscroll", "Esc\tclose"} }

func (h *help) press(key *tcell.EventKey) outcome {
	rows := directions[keyName(key)].Y + pageKeys[key.Key()]*max(h.inside.Height, 1)
	h.scrollBy(rows)
	return outcome{closed: rows == 0}
}

func (h *help) click(int, int) outcome { return dismissed }
func (h *help) scrollBy(rows int)      { h.top += rows }
