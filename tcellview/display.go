package tcellview

import (
	"github.com/gdamore/tcell/v2"

	"minebus/core"
)

// A point is a place on the screen or on a canvas.
type point struct{ x, y int }

// noCaret hides the terminal's own cursor.
var noCaret = point{-1, -1}

// A display sends frames to the terminal.
type display struct {
	screen tcell.Screen
	colors int
	shown  *core.Canvas // nil if the terminal could be showing anything
	caret  point
}

func (d *display) invalidate() { d.shown = nil }

// show sends the cells that differ from the last frame, if any do.
func (d *display) show(frame *core.Canvas, caret point) {
	changed := caret != d.caret
	for y := range frame.Height {
		for x := range frame.Width {
			if cell := frame.At(x, y); d.shown == nil || cell != d.shown.At(x, y) {
				d.screen.Put(x, y, string(max(cell.Rune, ' ')), d.style(cell.Style))
				changed = true
			}
		}
	}
	if changed {
		d.screen.ShowCursor(caret.x, caret.y)
		d.screen.Show()
	}
	d.shown, d.caret = frame, caret
}

func (d *display) style(s core.Style) tcell.Style {
	return tcell.StyleDefault.Foreground(quantize(s.Fore, d.colors)).Background(quantize(s.Back, d.colors)).
		Bold(s.Bold).Dim(s.Dim).Reverse(s.Reverse).Underline(s.Underline)
}

// quantize finds the nearest colour that the terminal has. Left to tcell, a
// picture with thousands of colours would take seconds.
func quantize(color core.Color, colors int) tcell.Color {
	rgb, set := color.RGB()
	switch {
	case !set || colors < 8:
		return tcell.ColorDefault
	case colors > 256:
		return tcell.NewHexColor(int32(rgb))
	case colors == 256:
		return nearestOf256(rgb)
	}
	nearest := nearestOf16(rgb)
	if colors < 16 {
		nearest %= 8
	}
	return tcell.PaletteColor(nearest)
}

func nearestOf16(rgb uint32) int {
	nearest, least := 0, 1<<30
	for i := range 16 {
		if d := distance(rgb, uint32(tcell.PaletteColor(i).Hex())); d < least {
			nearest, least = i, d
		}
	}
	return nearest
}

// nearestOf256 picks from xterm's colour cube and its ramp of greys. The first
// 16 colours are left out, since themes change them.
func nearestOf256(rgb uint32) tcell.Color {
	r, g, b := channels(rgb)
	level := func(value int) int { return max((value-35)/40, min(value/48, 1)) }
	cube := tcell.PaletteColor(16 + 36*level(r) + 6*level(g) + level(b))
	grey := tcell.PaletteColor(232 + clamp(((r+g+b)/3-3)/10, 0, 23))
	if distance(rgb, uint32(grey.Hex())) < distance(rgb, uint32(cube.Hex())) {
		return grey
	}
	return cube
}

func channels(rgb uint32) (r, g, b int) { return int(rgb >> 16), int(rgb >> 8 & 0xff), int(rgb & 0xff) }

func distance(from, to uint32) int {
	r, g, b := channels(from)
	r2, g2, b2 := channels(to)
	return (r-r2)*(r-r2) + (g-g2)*(g-g2) + (b-b2)*(b-b2)
}

// clamp keeps a value in a range. If the range is empty, low wins.
func clamp(value, low, high int) int { return max(min(value, high), low) }
