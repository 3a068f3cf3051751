package core

import (
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"minebus/core/text"
)

// maxCanvasSide bounds a drawing, so that a stray coordinate cannot eat memory.
const maxCanvasSide = 1024

// A Color is a 24-bit colour, or the terminal's own if it is the zero value.
type Color uint32

// RGB returns the colour 0xRRGGBB.
func RGB(rgb uint32) Color { return Color(1<<24 | rgb&0xffffff) }

// RGB returns the colour as 0xRRGGBB, or false for the terminal's own.
func (c Color) RGB() (uint32, bool) { return uint32(c) & 0xffffff, c != 0 }

// Brightness returns how light the colour looks, from 0 to 255.
func (c Color) Brightness() int {
	rgb, _ := c.RGB()
	return int(3*(rgb>>16)+6*(rgb>>8&0xff)+rgb&0xff) / 10
}

// Contrast returns black or white, whichever can be read on the colour.
func (c Color) Contrast() Color {
	if c.Brightness() > 0x70 {
		return RGB(0x000000)
	}
	return RGB(0xffffff)
}

// A Style is how a cell is painted.
type Style struct {
	Fore, Back                    Color
	Bold, Dim, Reverse, Underline bool
}

// A Cell is one place on a canvas. A Rune of 0 is unpainted, or the second half
// of a wide character.
type Cell struct {
	Rune  rune
	Style Style
}

// A Look says what the terminal can show.
type Look struct {
	Light bool // its background is light
	Mono  bool // it shows no colour
	Basic bool // it shows only 8 or 16 colours
	ASCII bool // it shows nothing but ASCII
}

// Pick returns the first text, or the second if the terminal shows only ASCII.
func (l Look) Pick(unicode, ascii string) string {
	if l.ASCII {
		return ascii
	}
	return unicode
}

// A Rect is a rectangle of cells.
type Rect struct{ X, Y, Width, Height int }

// Contains reports whether a cell lies in the rectangle.
func (r Rect) Contains(x, y int) bool {
	return x >= r.X && x < r.X+r.Width && y >= r.Y && y < r.Y+r.Height
}

// Intersect returns the cells that two rectangles share.
func (r Rect) Intersect(other Rect) Rect {
	x, y := max(r.X, other.X), max(r.Y, other.Y)
	right, bottom := min(r.X+r.Width, other.X+other.Width), min(r.Y+r.Height, other.Y+other.Height)
	return Rect{x, y, max(right-x, 0), max(bottom-y, 0)}
}

// A Canvas is what a Drawer paints on: text cells, counted from 0 at the top
// left, and the ways in which the player can answer. It grows as it is painted,
// and the front end scrolls it if it outgrows its room.
type Canvas struct {
	// Width and Height are the room that there is.
	Width, Height int
	Look          Look
	Inputs

	// Pinned is the number of rows at the top that stay put while the rest scrolls.
	Pinned int
	// RedrawAfter, unless 0, is the virtual time after which the drawing will
	// differ even though the machine does nothing.
	RedrawAfter time.Duration

	rows  [][]Cell
	width int
}

// Set paints one cell. Places off the top or left edge are ignored.
func (c *Canvas) Set(x, y int, r rune, style Style) {
	if x < 0 || y < 0 || x >= maxCanvasSide || y >= maxCanvasSide {
		return
	}
	cell := &c.row(y, x+1)[x]
	cell.Rune, cell.Style = r, style
}

// row returns the first cells of a row, which it grows to have them.
func (c *Canvas) row(y, width int) []Cell {
	if y >= len(c.rows) {
		c.rows = append(c.rows, make([][]Cell, y+1-len(c.rows))...)
	}
	c.width = max(c.width, width)
	if width > len(c.rows[y]) {
		c.rows[y] = append(c.rows[y], make([]Cell, c.width-len(c.rows[y]))...)
	}
	return c.rows[y][:width]
}

// Text paints a line of text, and returns the column after it.
func (c *Canvas) Text(x, y int, line string, style Style) int {
	for _, r := range text.Safe(line) {
		if r < ' ' {
			r = ' '
		}
		width := 1
		if r > '~' {
			width = uniseg.StringWidth(string(r))
		}
		if width > 0 {
			c.Set(x, y, r, style)
		}
		if width > 1 {
			c.Set(x+1, y, 0, style)
		}
		x += width
	}
	return x
}

// Fill paints a rectangle with one character.
func (c *Canvas) Fill(area Rect, r rune, style Style) {
	area = area.Intersect(Rect{Width: maxCanvasSide, Height: maxCanvasSide})
	if area.Width == 0 {
		return
	}
	cell := Cell{r, style}
	for y := range area.Height {
		cells := c.row(area.Y+y, area.X+area.Width)[area.X:]
		for x := range cells {
			cells[x] = cell
		}
	}
}

// Copy paints an area with the cells of another canvas, starting from x and y there.
func (c *Canvas) Copy(area Rect, from *Canvas, x, y int) {
	to := area.Intersect(Rect{Width: maxCanvasSide, Height: maxCanvasSide})
	if to.Width == 0 {
		return
	}
	x, y = x+to.X-area.X, y+to.Y-area.Y
	for row := range to.Height {
		cells, source := c.row(to.Y+row, to.X+to.Width)[to.X:], from.Row(y+row)
		clear(cells)
		copy(cells[min(max(-x, 0), len(cells)):], source[min(max(x, 0), len(source)):])
		if last := &cells[len(cells)-1]; last.Rune > '~' && uniseg.StringWidth(string(last.Rune)) > 1 {
			last.Rune = ' ' // its second half would fall outside
		}
	}
}

// Row returns the cells of a row, which the caller must not change. Any beyond them are unpainted.
func (c *Canvas) Row(y int) []Cell {
	if y < 0 || y >= len(c.rows) {
		return nil
	}
	return c.rows[y]
}

// Size returns the extent of what has been painted.
func (c *Canvas) Size() (width, height int) { return c.width, len(c.rows) }

// At returns a cell.
func (c *Canvas) At(x, y int) Cell {
	if y < 0 || y >= len(c.rows) || x < 0 || x >= len(c.rows[y]) {
		return Cell{}
	}
	return c.rows[y][x]
}

// String returns the drawing as lines of plain text.
func (c *Canvas) String() string {
	var all strings.Builder
	for _, row := range c.rows {
		var line []rune
		for x, cell := range row {
			if cell.Rune != 0 {
				line = append(line, cell.Rune)
			} else if x == 0 || uniseg.StringWidth(string(row[x-1].Rune)) < 2 {
				line = append(line, ' ')
			}
		}
		all.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	return all.String()
}
