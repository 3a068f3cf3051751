package tcellview

import (
	"image"
	"slices"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/tcellview/internal/frame"
)

// A display sends frames to the terminal.
type display struct {
	screen tcell.Screen
	colors int
	shown  *core.Canvas // nil if the terminal could be showing anything
	caret  image.Point
	graphics
}

func (d *display) invalidate() {
	d.shown = nil
	d.removePixels()
}

// refresh clears the terminal, and has all of the next frame sent.
func (d *display) refresh() {
	d.invalidate()
	d.flush(d.screen.Sync)
}

// flush makes one of tcell's calls that draw. They never return on a screen without
// cells, as one is that could not be resumed because its terminal was closed.
func (d *display) flush(draw func()) {
	if _, _, width := d.screen.Get(0, 0); width > 0 {
		draw()
	}
}

// show sends the cells and the pixels that differ from the last frame, if any do.
func (d *display) show(canvas *core.Canvas, caret image.Point, pictures ...frame.Picture) {
	update := d.paint(canvas, pictures)
	d.lock(update.Vacated, false)
	changed := caret != d.caret || len(update.Vacated) > 0
	style, converted := core.Style{}, d.style(core.Style{}) // neighbours mostly share one
	for y := range canvas.Height {
		for x := range canvas.Width {
			if cell := canvas.At(x, y); d.shown == nil || cell != d.shown.At(x, y) {
				if cell.Rune == frame.PictureRune {
					cell.Rune = ' '
				}
				if cell.Style != style {
					style, converted = cell.Style, d.style(cell.Style)
				}
				d.screen.Put(x, y, string(max(cell.Rune, ' ')), converted)
				changed = true
			}
		}
	}
	if changed {
		d.screen.ShowCursor(caret.X, caret.Y)
		d.flush(d.screen.Show)
	}
	d.sendPixels(update)
	d.shown, d.caret = canvas, caret
}

func (d *display) style(s core.Style) tcell.Style {
	return tcell.StyleDefault.Foreground(quantize(s.Fore, d.colors)).Background(quantize(s.Back, d.colors)).
		Bold(s.Bold).Dim(s.Dim).Reverse(s.Reverse).Underline(s.Underline)
}

// quantize finds the nearest colour that the terminal has. Left to tcell, a
// picture with thousands of colours would take seconds.
func quantize(color core.Color, colors int) tcell.Color {
	rgb, set := color.RGB()
	wanted := tcell.NewHexColor(int32(rgb))
	switch {
	case !set || colors < 8:
		return tcell.ColorDefault
	case colors > 256:
		return wanted
	case colors == 256:
		return nearestOf256(wanted)
	}
	nearest := tcell.ColorBlack
	for other := nearest; other <= tcell.ColorWhite; other++ {
		nearest = nearestOf(wanted, nearest, other)
	}
	if colors < 16 && nearest >= tcell.ColorGray {
		nearest -= 8
	}
	return nearest
}

// nearestOf256 picks from xterm's colour cube and its ramp of greys. The first
// 16 colours are left out, since themes change them.
func nearestOf256(wanted tcell.Color) tcell.Color {
	r, g, b := wanted.RGB()
	level := func(value int32) int { return int(max((value-35)/40, min(value/48, 1))) }
	cube := tcell.PaletteColor(16 + 36*level(r) + 6*level(g) + level(b))
	grey := tcell.PaletteColor(232 + frame.Clamp(int((r+g+b)/3-3)/10, 0, 23))
	return nearestOf(wanted, cube, grey)
}

func nearestOf(wanted tcell.Color, choices ...tcell.Color) tcell.Color {
	return slices.MinFunc(choices, func(a, b tcell.Color) int { return int(distance(wanted, a) - distance(wanted, b)) })
}

func distance(from, to tcell.Color) int32 {
	r, g, b := from.RGB()
	r2, g2, b2 := to.RGB()
	return (r-r2)*(r-r2) + (g-g2)*(g-g2) + (b-b2)*(b-b2)
}
