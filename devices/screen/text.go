package screen

import (
	"cmp"
	"encoding/binary"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"minebus/core"
	"minebus/core/text"
)

// lineHeight is the pixels that a character covers when a pixel is half a character.
const lineHeight = 2

// An Align says which part of a line of text lies at its pixel. Characters keep
// their size when the picture grows, so only that part stays in place.
type Align int

// The alignments. Each is the halves of a line that lie to the left of its pixel.
const (
	AlignLeft Align = iota
	AlignCenter
	AlignRight
)

// A labelKey is where a line of text is attached. A new line replaces the one with
// the same key, which bounds the text of a game that never clears the screen.
type labelKey struct {
	x, y  int
	align Align
}

// A label is one line of text, cut to the screen.
type label struct {
	labelKey
	offset int // from the column of its pixel to its first character
	text   string
	style  core.Style
	order  int // later labels cover earlier ones
}

// Text puts characters over the picture until the next Clear. Where the style has
// no colours, they take the picture's as their background, and are black or white.
func (d *Device) Text(x, y float64, lines string, style core.Style, align Align) {
	const byteWork = 8
	d.prepare()
	d.work += byteWork * len(lines)
	x, y = whole(x), whole(y)
	for line := range strings.SplitSeq(lines, "\n") {
		if d.contains(0, y) {
			d.addLabel(x, int(y), text.Safe(line), style, align)
		}
		y += lineHeight
	}
}

func (d *Device) addLabel(x float64, y int, line string, style core.Style, align Align) {
	length := 0
	for _, r := range line {
		length += runeWidth(r)
	}
	start := x - float64(length*int(align)/2)
	if !(start < float64(d.width) && start+float64(length) >= 0) { // so written for NaN
		return
	}
	line, first := cut(line, int(start), d.width)
	key := labelKey{int(min(max(x, 0), float64(d.width))), y, align}
	d.labels[key] = label{key, first - key.x, line, style, d.labelsDrawn}
	d.labelsDrawn++
}

// cut returns the characters of a line that starts at a column and lie from 0 to
// width, and the column of the first.
func cut(line string, column, width int) (visible string, first int) {
	var kept strings.Builder
	kept.Grow(min(len(line), width))
	for _, r := range line {
		end := column + runeWidth(r)
		if column >= 0 && column < end && end <= width {
			if kept.Len() == 0 {
				first = column
			}
			kept.WriteRune(r)
		}
		column = end
	}
	return kept.String(), first
}

// runeWidth returns the columns that core.Canvas.Text gives a character.
func runeWidth(r rune) int {
	if r <= '~' {
		return 1
	}
	return uniseg.StringWidth(string(r))
}

func (d *Device) labelsInOrder() []label {
	return slices.SortedFunc(maps.Values(d.labels), func(a, b label) int { return cmp.Compare(a.order, b.order) })
}

func (l label) appendState(b []byte) []byte {
	for _, n := range []int{l.x, l.y, l.offset, int(l.style.Fore), int(l.style.Back), len(l.text)} {
		b = binary.LittleEndian.AppendUint32(b, uint32(n))
	}
	b, _ = binary.Append(b, binary.LittleEndian, []bool{l.style.Bold, l.style.Dim, l.style.Reverse, l.style.Underline}) // the size is fixed
	return append(b, l.text...)
}

// paint puts the label on a canvas on which the picture fills a grid.
func (l label) paint(c *core.Canvas, grid *core.Grid, picture *image.RGBA) {
	x, y := l.x*grid.Width/grid.Cols+l.offset, l.y*grid.Height/grid.Rows
	for _, r := range l.text {
		width, style := runeWidth(r), l.style
		if x >= 0 && x+width <= grid.Width {
			if !c.Look.Mono {
				under := picture.RGBAAt(x*grid.Cols/grid.Width, l.y)
				style.Back = cmp.Or(style.Back, core.RGB(uint32(under.R)<<16|uint32(under.G)<<8|uint32(under.B)))
				style.Fore = cmp.Or(style.Fore, style.Back.Contrast())
			}
			c.Text(x, y, string(r), style)
		}
		x += width
	}
}

// Lines returns the text as it lies on the screen when a pixel is half a
// character, with a newline after each row down to the last that has any.
func (d *Device) Lines() string {
	var c core.Canvas
	for _, l := range d.labelsInOrder() {
		c.Text(l.x+l.offset, l.y/lineHeight, l.text, l.style)
	}
	return c.String()
}
