package keyboard

import (
	"minebus/core"
)

// The codes that the display obeys, in the low byte of a word.
const moveCursor, clearWindow = 7, 12

// MARS's window is as large as its user drags it. This one suits most of a screen.
const windowCols, windowRows = 100, 40

// A window is the display from the first code on. Before that, the console serves.
// No program can read it, so it is outside the digest.
type window struct {
	cells      [windowRows][windowCols]byte
	col, row   int
	isGrid     bool // characters overwrite, and nothing scrolls
	cols, rows int  // the most that it has used, so that it keeps its place when cleared
}

func (w *window) take(word uint32) {
	switch character := byte(word); character {
	case clearWindow:
		clear(w.cells[:])
		w.col, w.row = 0, 0
	case moveCursor:
		if !w.isGrid {
			clear(w.cells[:])
		}
		w.isGrid, w.col, w.row = true, min(int(word>>20), windowCols-1), min(int(word>>8&0xfff), windowRows-1)
	case '\n':
		w.nextRow()
	case '\t':
		w.col = min(w.col+8-w.col%8, windowCols-1)
	case '\r':
	default:
		w.cells[w.row][w.col] = character
		w.cols, w.rows = max(w.cols, w.col+1), max(w.rows, w.row+1)
		if w.col < windowCols-1 {
			w.col++
		} else {
			w.nextRow()
		}
	}
}

func (w *window) nextRow() {
	switch {
	case w.row < windowRows-1:
		w.col, w.row = 0, w.row+1
	case !w.isGrid:
		copy(w.cells[:], w.cells[1:])
		w.cells[w.row], w.col = [windowCols]byte{}, 0
	}
}

func (w *window) draw(c *core.Canvas) {
	rows := w.cells[:w.rows]
	if !w.isGrid && c.Height > 0 { // appended text is read at its end
		top := max(min(w.row+1, w.rows)-c.Height, 0)
		rows = rows[top:min(top+c.Height, w.rows)]
	}
	for y, row := range rows {
		for x, character := range row[:w.cols] {
			c.Set(x, y, ' ', core.Style{})
			if character > ' ' {
				c.Text(x, y, c.Look.Pick(string(rune(character)), string(rune(min(character, '~')))), core.Style{})
			}
		}
	}
}

func (w *window) clone() *window {
	if w == nil {
		return nil
	}
	copied := *w
	return &copied
}

// A sharedConsole can leave it to another device to show some of its output.
type sharedConsole interface {
	Hide(count uint64)
	PrintHidden(text []byte)
}

// display shows a word that was sent. Characters are always the console's output too.
func (d *device) display(word uint32) {
	isCode := byte(word) == moveCursor || byte(word) == clearWindow
	console := d.machine.Console()
	shared, isShared := console.(sharedConsole)
	if isCode && d.window == nil {
		d.window = &window{}
		if isShared {
			shared.Hide(d.printed)
		}
	}
	if d.window != nil {
		d.window.take(word)
	}
	switch {
	case isCode || console == nil:
	case isShared && d.window != nil:
		shared.PrintHidden([]byte{byte(word)})
	default:
		d.printed++
		console.Print([]byte{byte(word)})
	}
}
