package tcellview

import (
	"cmp"
	"image"
	"strings"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/launch"
	"minebus/core/text"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/widget"
)

func sizeOf(area core.Rect) image.Point { return image.Pt(area.Width, area.Height) }

// pictureArea returns the inside of the preview's box, which a small screen has no room for.
func pictureArea(width, height int) core.Rect {
	if width < 60 || height < 14 {
		return core.Rect{}
	}
	x := frame.Clamp(width*3/10, 26, 40) + 3
	return core.Rect{X: x, Y: 1, Width: width - x - 2, Height: height - 5}
}

func accent(look core.Look) core.Style {
	if look.Mono {
		return core.Style{Bold: true, Reverse: true}
	}
	return core.Style{Fore: core.RGB(0xffffff), Back: core.RGB(0x005faf), Bold: true}
}

func (l *launcher) draw(canvas *core.Canvas) image.Point {
	picture := pictureArea(canvas.Width, canvas.Height)
	l.picture, l.wanted, l.drawn = picture, previewRequest{Size: sizeOf(picture), Look: canvas.Look}, true
	l.list = core.Rect{X: 1, Y: 2, Width: canvas.Width - 2, Height: max(canvas.Height-6, 1)}
	if picture.Width > 0 {
		l.list.Width = picture.X - 3
	}
	canvas.Text(canvas.Text(2, 0, "minebus", frame.Strong), 0, "  choose a game", frame.Quiet)
	l.drawList(canvas)
	if len(l.titles) > 0 {
		l.drawTitle(canvas, l.titles[l.selected])
	}
	if l.last != nil {
		last := "Last played: " + games.Title(l.last.Program) + ", " + l.last.When.Local().Format("2 Jan 15:04")
		canvas.Text(2, canvas.Height-2, frame.Shorten(text.Safe(last), canvas.Width-4, canvas.Look), frame.Quiet)
	}
	var caret image.Point
	l.buttons, caret = l.host.drawButtons(canvas, l.actions(), l.dialog, frame.NoCaret)
	return caret
}

// The list has a heading before the built-ins, and a gap and a heading before the cartridges.
const builtInRow, cartridgeRows = 1, 2

func (l *launcher) rowOf(title int) int {
	if title >= l.builtIns {
		return title + builtInRow + cartridgeRows
	}
	return title + builtInRow
}

// titleAt returns -1 where there is none.
func (l *launcher) titleAt(x, y int) int {
	for i := range l.titles {
		if l.list.Contains(x, y) && l.rowOf(i) == l.top+y-l.list.Y {
			return i
		}
	}
	return -1
}

func (l *launcher) inSight() (list []launch.Title) {
	for i, title := range l.titles {
		if row := l.rowOf(i) - l.top; row >= 0 && row < l.list.Height {
			list = append(list, title)
		}
	}
	return list
}

// best returns a title's best score, and what it was set with.
func (l *launcher) best(title launch.Title) (figure, detail string) {
	made := l.previews[title.Program]
	figure, detail, _ = strings.Cut(cmp.Or(l.bests[made.Cartridge], l.bests[made.Name]), "\t")
	return figure, detail
}

func (l *launcher) drawList(canvas *core.Canvas) {
	page, width, cartridges := &core.Canvas{}, l.list.Width, l.rowOf(l.builtIns)
	page.Text(1, 0, "BUILT IN", frame.Quiet)
	page.Text(width-5, 0, "BEST", frame.Quiet)
	page.Text(1, cartridges-1, "CARTRIDGES", frame.Quiet)
	if len(l.titles) == l.builtIns {
		frame.Paragraph(page, 1, cartridges, max(width-2, 1), "None here. Make one:\nminebus new game NAME", frame.Quiet)
	}
	for i, title := range l.titles {
		y, style := l.rowOf(i), frame.Plain
		if i == l.selected {
			style = accent(canvas.Look)
		}
		best, _ := l.best(title)
		page.Fill(core.Rect{Y: y, Width: width, Height: 1}, ' ', style)
		page.Text(1, y, frame.Shorten(text.Safe(title.Name), max(width-len(best)-3, 2), canvas.Look), style)
		page.Text(width-len(best)-1, y, best, style)
	}
	row := l.rowOf(l.selected)
	l.top = frame.Follow(min(l.top, row-builtInRow), row, l.list.Height)
	canvas.Copy(l.list, page, 0, l.top)
	if _, height := page.Size(); l.top+l.list.Height < height {
		canvas.Text(2, l.list.Y+l.list.Height, "more below", frame.Quiet)
	}
}

func (l *launcher) drawTitle(canvas *core.Canvas, title launch.Title) {
	canvas.Text(2, canvas.Height-3, frame.Shorten(text.Safe(title.About), max(canvas.Width-4, 2), canvas.Look), frame.Plain)
	at := l.picture
	if at.Width == 0 {
		return
	}
	widget.DrawBorder(canvas, core.Rect{X: at.X - 1, Y: at.Y - 1, Width: at.Width + 2, Height: at.Height + 2}, frame.Shorten(text.Safe(title.Name), at.Width-4, canvas.Look))
	if best, detail := l.best(title); best != "" {
		label := " " + strings.TrimSuffix("best "+best+", "+detail, ", ") + " "
		canvas.Text(max(at.X+at.Width-frame.TextWidth(label)-1, at.X), at.Y+at.Height, label, frame.Strong)
	}
	l.previews[title.Program].draw(canvas, at)
}
