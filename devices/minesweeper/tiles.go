package minesweeper

import "minebus/core"

// A pitch is the characters that a cell takes, twice as wide as high to look square.
type pitch struct{ width, height int }

var (
	compact = pitch{2, 1}
	// Large tiles have half a row of gap above and a column to the right. No
	// character is shared by two tiles, so a click is never in doubt.
	largePitches = []pitch{{6, 3}, {4, 2}}
)

// A board paints the cells of one drawing.
type board struct {
	canvas  *core.Canvas
	palette *palette
	size    Size
	cells   []byte
	state   State
	pitch   pitch
	area    core.Rect         // of the cells
	width   int               // of the whole panel
	labels  map[[2]int]string // of the marks, which show under the cursor too
}

// newBoard chooses the largest tiles that fit.
func newBoard(c *core.Canvas, size Size, cells []byte, state State, header core.Rect) *board {
	b := &board{canvas: c, palette: paletteFor(c.Look), size: size, cells: cells, state: state, pitch: compact}
	border := 0
	for _, p := range largePitches {
		if !c.Look.ASCII && !c.Look.Mono && size.Cols*p.width+1 <= c.Width && header.Height+size.Rows*p.height+1 <= c.Height {
			b.pitch, border = p, 1
			break
		}
	}
	b.area = core.Rect{Y: header.Height, Width: size.Cols * b.pitch.width, Height: size.Rows * b.pitch.height}
	b.width = max(b.area.Width+border, min(header.Width, c.Width))
	b.area.X = (b.width - b.area.Width + border) / 2
	return b
}

func (b *board) paint() {
	panel := core.Style{Back: b.palette.panel.Back}
	b.canvas.Fill(core.Rect{Y: b.area.Y, Width: b.width, Height: b.area.Height}, ' ', panel)
	if b.pitch != compact {
		b.canvas.Fill(core.Rect{Y: b.area.Y + b.area.Height, Width: b.width, Height: 1}, '▀', core.Style{Fore: panel.Back})
	}
	for row := range b.size.Rows {
		for col := range b.size.Cols {
			b.paintTile(row, col, b.cell(row, col), b.style(row, col))
		}
	}
}

func (b *board) cell(row, col int) byte { return b.cells[row*b.size.Cols+col] }

func (b *board) style(row, col int) core.Style {
	switch cell := b.cell(row, col); {
	case b.state == Won && !IsOpen(cell) && !b.canvas.Look.Mono:
		return b.palette.won
	case b.pitch == compact: // there are no gaps, so a checkerboard parts the cells
		return b.palette.style(cell, (row+col)%2)
	case cell == Closed || cell == Flag:
		style := b.palette.style(cell, 0)
		style.Back = b.palette.tile
		return style
	default:
		return b.palette.style(cell, 0)
	}
}

func (b *board) paintTile(row, col int, cell byte, style core.Style) {
	face := b.paintFace(row, col, style)
	b.canvas.Set(face.X+(face.Width-1)/2, face.Y, symbol(cell, b.canvas.Look), style)
}

// paintFace paints an empty tile, and returns where its text can go.
func (b *board) paintFace(row, col int, style core.Style) core.Rect {
	face := core.Rect{X: b.area.X + col*b.pitch.width, Y: b.area.Y + row*b.pitch.height, Width: b.pitch.width, Height: 1}
	if b.pitch != compact {
		face.Width--
		b.canvas.Fill(face, '▄', core.Style{Fore: style.Back, Back: b.palette.panel.Back})
		face.Y, face.Height = face.Y+1, b.pitch.height-1
	}
	b.canvas.Fill(face, ' ', style)
	return face
}

// highlight implements core.Grid.Highlight.
func (b *board) highlight(row, col int, why core.Highlight) {
	switch cell := b.cell(row, col); {
	case why == core.HeldDown && b.state == Playing && IsOpen(cell):
		b.pressNeighbours(row, col)
		b.paintCursor(row, col)
	case why == core.HeldDown && b.state == Playing && cell == Closed:
		b.paintTile(row, col, Closed, b.palette.button)
	case cell != Exploded: // the cursor would hide what ended the game
		b.paintCursor(row, col)
	}
}

// pressNeighbours shows the cells that a chord is about.
func (b *board) pressNeighbours(row, col int) {
	for r, c := range b.size.Neighbours(row, col) {
		if b.cell(r, c) == Closed {
			b.paintTile(r, c, Closed, b.palette.button)
		}
	}
}

func (b *board) paintCursor(row, col int) {
	cell, look := b.cell(row, col), b.canvas.Look
	style := core.Style{Fore: core.RGB(0), Back: b.palette.cursor, Bold: !look.Basic}
	switch {
	case look.Mono:
		style = core.Style{Reverse: true}
	case cell == Flag && !look.Basic:
		style.Fore = flagOnCursor
	case IsNumber(cell):
		style.Fore = b.palette.onCursor[cell-1]
	}
	b.paintMarked(row, col, style)
}
