package bitmap

import (
	"math"

	"minebus/core"
)

// InUse implements core.Drawer.
func (d *Device) InUse() bool { return d.machine.Bus().Written(d.Claim().Range) }

// Draw implements core.Drawer. A character is two square dots, one above the other.
func (d *Device) Draw(c *core.Canvas) {
	if c.Width < 1 || c.Height < 1 {
		return
	}
	f := d.frame()
	width, height := d.fit(c.Width, 2*c.Height)
	dot := func(x, y int) core.Color {
		if y >= height {
			return 0
		}
		return f.average(x*d.cols/width, y*d.rows/height, (x+1)*d.cols/width, (y+1)*d.rows/height)
	}
	for y := 0; y < height; y += 2 {
		for x := range width {
			paint(c, x, y/2, dot(x, y), dot(x, y+1))
		}
	}
	c.Grid = &core.Grid{
		Rect: core.Rect{Width: width, Height: (height + 1) / 2}, Rows: d.rows, Cols: d.cols,
		Memory:  func(row, col int) core.Range { return core.Range{Base: d.address(col, row), Size: 4} },
		Picture: d.Image,
		Tint: func(row, col int, color core.Color) {
			left, top := col*width/d.cols, row*height/d.rows
			for y := top; y < max((row+1)*height/d.rows, top+1); y++ {
				for x := left; x < max((col+1)*width/d.cols, left+1); x++ {
					repaint(c, x, y, color)
				}
			}
		},
	}
}

// repaint changes one dot, and keeps the other of its character.
func repaint(c *core.Canvas, x, y int, color core.Color) {
	cell := c.At(x, y/2)
	dots := [2]core.Color{cell.Style.Back, cell.Style.Back}
	if cell.Rune == '▀' {
		dots[0] = cell.Style.Fore
	}
	dots[y%2] = color
	paint(c, x, y/2, dots[0], dots[1])
}

// fit returns the picture's size in dots. Where there is room, each unit gets
// the same whole number of them.
func (d *Device) fit(roomWidth, roomHeight int) (width, height int) {
	wide, high, unit := float64(d.cols*d.unitWidth), float64(d.rows*d.unitHeight), float64(min(d.unitWidth, d.unitHeight))
	scale := min(float64(roomWidth)/wide, float64(roomHeight)/high)
	if scale*unit >= 1 {
		scale = math.Floor(scale*unit) / unit
	}
	return max(int(math.Round(wide*scale)), 1), max(int(math.Round(high*scale)), 1)
}

// average mixes the units that share a dot, so that a small ball is dimmed and
// not lost. Squares are averaged, because that is how light adds up.
func (f frame) average(left, top, right, bottom int) core.Color {
	var red, green, blue, count float64
	for y := top; y < max(bottom, top+1); y++ {
		for x := left; x < max(right, left+1); x++ {
			r, g, b := f.at(x, y)
			red, green, blue, count = red+float64(r*r), green+float64(g*g), blue+float64(b*b), count+1
		}
	}
	level := func(sum float64) uint32 { return uint32(math.Round(math.Sqrt(sum / count))) }
	return core.RGB(level(red)<<16 | level(green)<<8 | level(blue))
}

func paint(c *core.Canvas, x, y int, upper, lower core.Color) {
	const shades = " .:-=+*#%@"
	switch {
	case c.Look.Mono:
		c.Set(x, y, rune(shades[(max(upper.Brightness(), lower.Brightness())*(len(shades)-1)+254)/255]), core.Style{})
	case upper == lower:
		c.Set(x, y, ' ', core.Style{Back: upper})
	case !c.Look.ASCII:
		c.Set(x, y, '▀', core.Style{Fore: upper, Back: lower})
	case upper.Brightness() > lower.Brightness():
		c.Set(x, y, ' ', core.Style{Back: upper})
	default:
		c.Set(x, y, ' ', core.Style{Back: lower})
	}
}
