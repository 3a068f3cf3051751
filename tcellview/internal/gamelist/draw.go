package gamelist

import (
	"minebus/core"
	"minebus/tcellview/internal/frame"
)

var (
	titles = [columns]string{"Date", "Program", "Board", "Mode", "Result", "Time/score"}
	// The program's width is the least; it takes what the others leave.
	widths = [columns]int{16, 11, 12, 7, 11, 12}
)

const gap, widestProgram = 2, 40

// Draw paints the headings and the rows in an area at the left edge.
func (l *List) Draw(canvas *core.Canvas, area core.Rect) {
	top := area.Y
	l.area = core.Rect{Y: top + 1, Width: area.Width, Height: max(area.Height-1, 0)}
	l.placeHeadings(area.Width, top)
	headings := titles
	arrows := []rune(canvas.Look.Pick("▾▴", "v^"))
	if l.reversed {
		arrows = arrows[1:]
	}
	headings[l.column] += " " + string(arrows[0])
	l.drawRow(canvas, top, headings, core.Style{Bold: true, Underline: true})

	l.top = frame.Clamp(frame.Follow(l.top, l.selected, l.area.Height), 0, len(l.shown)-l.area.Height)
	for i := l.top; i < min(l.top+l.area.Height, len(l.shown)); i++ {
		game, selected := l.shown[i].game, i == l.selected
		l.drawRow(canvas, l.area.Y+i-l.top, l.shown[i].cells, core.Style{Reverse: selected, Bold: game.Result == core.Won && game.NotCounted == "", Dim: game.Result == "" && !selected})
	}
}

func (l *List) placeHeadings(room, y int) {
	sizes := widths
	for _, width := range widths {
		room -= width + gap
	}
	sizes[program] = frame.Clamp(sizes[program]+room, sizes[program], widestProgram)
	x := 1
	for i, width := range sizes {
		l.headings[i] = core.Rect{X: x, Y: y, Width: width, Height: 1}
		x += width + gap
	}
}

func (l *List) drawRow(canvas *core.Canvas, y int, cells [columns]string, style core.Style) {
	canvas.Fill(core.Rect{Y: y, Width: l.area.Width, Height: 1}, ' ', style)
	for i, cell := range cells {
		place := l.headings[i]
		cell = frame.Shorten(cell, place.Width, canvas.Look)
		if i == figure {
			place.X += place.Width - frame.TextWidth(cell)
		}
		canvas.Text(place.X, y, cell, style)
	}
}
