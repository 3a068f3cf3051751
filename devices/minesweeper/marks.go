package minesweeper

import (
	"cmp"

	"minebus/core"
)

// mark implements core.Grid.Mark. It goes when its cell is opened or flagged.
func (b *board) mark(mark core.Mark) {
	if b.size.Contains(mark.Row, mark.Col) && b.cell(mark.Row, mark.Col) == Closed {
		b.overlay(mark)
	}
}

// overlay implements core.Grid.Overlay. A tint keeps the text of an earlier mark.
func (b *board) overlay(mark core.Mark) {
	if !b.size.Contains(mark.Row, mark.Col) {
		return
	}
	cell, style := [2]int{mark.Row, mark.Col}, b.style(mark.Row, mark.Col)
	text := cmp.Or(mark.Text, b.labels[cell])
	if mark.Color != 0 && !b.canvas.Look.Mono {
		style = core.Style{Fore: mark.Color.Contrast(), Back: mark.Color}
	} else if text == "" && b.cell(mark.Row, mark.Col) == Closed {
		text = "<" // in place of the tint
	}
	if b.canvas.Look.Mono {
		style = core.Style{Underline: true} // which tells a mark from an open number
	} else if b.cell(mark.Row, mark.Col) == Closed {
		style.Fore = style.Back.Contrast()
	}
	// Where marks touch, their shade and their weight tell them apart, even without colour.
	if b.pitch == compact && (mark.Row+mark.Col)%2 == 1 && text != "" && mark.Color != 0 && !b.canvas.Look.Mono && !b.canvas.Look.Basic {
		style.Back = shaded(style.Back)
	}
	style.Bold = b.pitch == compact && (mark.Row+mark.Col)%2 == 0 || IsNumber(b.cell(mark.Row, mark.Col))
	if b.labels == nil {
		b.labels = map[[2]int]string{}
	}
	b.labels[cell] = text
	b.paintMarked(mark.Row, mark.Col, style)
}

// paintMarked paints a tile with its label, which never hides what the program shows.
func (b *board) paintMarked(row, col int, style core.Style) {
	cell, text := b.cell(row, col), b.labels[[2]int{row, col}]
	if text == "" {
		b.paintTile(row, col, cell, style)
		return
	}
	face, label := b.paintFace(row, col, style), &core.Canvas{}
	switch shown := symbol(cell, b.canvas.Look); {
	case cell == Closed || IsOpen(cell) && !IsNumber(cell):
	case face.Height > 1:
		b.canvas.Set(face.X+(face.Width-1)/2, face.Y, shown, style)
		face.Y++
	default:
		b.canvas.Set(face.X, face.Y, shown, style)
		face.X, face.Width = face.X+1, face.Width-1
	}
	width := min(label.Text(0, 0, text, style), face.Width)
	b.canvas.Copy(core.Rect{X: face.X + (face.Width-width)/2, Y: face.Y, Width: width, Height: 1}, label, 0, 0)
}

// shaded moves a colour a quarter of the way to black or white, away from its text.
func shaded(color core.Color) core.Color {
	rgb, _ := color.RGB()
	text, _ := color.Contrast().RGB()
	const quarter = 0x3f3f3f
	return core.RGB(rgb - rgb>>2&quarter + ^text&quarter)
}
