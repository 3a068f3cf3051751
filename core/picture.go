package core

import (
	"image"
	"math"
)

// DrawPicture fills the room with a picture in half blocks: a character is two
// square dots, one above the other. Each pixel of cells, whose bounds start at 0, is a
// cell of the Grid that it sets, and is unit pixels large on the device's own display.
// The caller may add Click and Memory to the grid, and must not change cells afterwards.
func (c *Canvas) DrawPicture(cells *image.RGBA, unit image.Point) *Grid {
	cols, rows := cells.Rect.Dx(), cells.Rect.Dy()
	if c.Width < 1 || c.Height < 1 || cells.Rect.Empty() {
		return &Grid{}
	}
	width, height := fitDots(cells.Rect.Size(), unit, c.Width, 2*c.Height)
	dot := func(x, y int) Color {
		if y >= height {
			return 0
		}
		return average(cells, edge(x, width, cols), edge(y, height, rows), edge(x+1, width, cols), edge(y+1, height, rows))
	}
	for y := 0; y < height; y += 2 {
		for x := width - 1; x >= 0; x-- { // from the right, so that a row grows once
			c.paintDots(x, y/2, dot(x, y), dot(x, y+1))
		}
	}
	c.Grid = &Grid{
		Rect: Rect{Width: width, Height: (height + 1) / 2}, Rows: rows, Cols: cols,
		Picture: func() image.Image { return enlarge(cells, unit) },
		Tint: func(row, col int, color Color) {
			left, top := col*width/cols, row*height/rows
			for y := top; y < max((row+1)*height/rows, top+1); y++ {
				for x := left; x < max((col+1)*width/cols, left+1); x++ {
					c.repaintDot(x, y, color)
				}
			}
		},
	}
	return c.Grid
}

// edge returns the first cell of a dot. Where it can, every dot but the last has the same number of cells.
func edge(dot, dots, cells int) int {
	if each := (cells + dots - 1) / dots; each*(dots-1) < cells {
		return min(dot*each, cells)
	}
	return dot * cells / dots
}

func enlarge(cells *image.RGBA, unit image.Point) *image.RGBA {
	if unit == image.Pt(1, 1) {
		return cells
	}
	large := image.NewRGBA(image.Rect(0, 0, cells.Rect.Dx()*unit.X, cells.Rect.Dy()*unit.Y))
	for y := range cells.Rect.Dy() {
		row := large.Pix[y*unit.Y*large.Stride:][:large.Stride]
		for x := range large.Rect.Dx() {
			*(*[4]byte)(row[4*x:]) = [4]byte(cells.Pix[cells.PixOffset(x/unit.X, y):])
		}
		for again := 1; again < unit.Y; again++ {
			copy(large.Pix[(y*unit.Y+again)*large.Stride:], row)
		}
	}
	return large
}

// repaintDot changes one dot, and keeps the other of its character.
func (c *Canvas) repaintDot(x, y int, color Color) {
	cell := c.At(x, y/2)
	dots := [2]Color{cell.Style.Back, cell.Style.Back}
	if cell.Rune == '▀' {
		dots[0] = cell.Style.Fore
	}
	dots[y%2] = color
	c.paintDots(x, y/2, dots[0], dots[1])
}

// fitDots returns the picture's size in dots. Where there is room, each cell gets
// the same whole number of them. Where there is not, each dot gets a whole number of
// cells if that costs little room, which keeps coarse lettering sharp.
func fitDots(cells, unit image.Point, roomWidth, roomHeight int) (width, height int) {
	wide, high, side := float64(cells.X*unit.X), float64(cells.Y*unit.Y), float64(min(unit.X, unit.Y))
	scale := min(float64(roomWidth)/wide, float64(roomHeight)/high)
	if scale*side >= 1 {
		scale = math.Floor(scale*side) / side
	} else if whole := 1 / math.Ceil(1/(scale*side)) / side; whole >= 0.9*scale {
		scale = whole
	}
	return max(int(math.Round(wide*scale)), 1), max(int(math.Round(high*scale)), 1)
}

// average mixes the cells that share a dot, so that a small ball is dimmed and
// not lost. Squares are averaged, because that is how light adds up.
func average(cells *image.RGBA, left, top, right, bottom int) Color {
	if right-left <= 1 && bottom-top <= 1 {
		pixel := cells.Pix[cells.PixOffset(left, top):]
		return RGB(uint32(pixel[0])<<16 | uint32(pixel[1])<<8 | uint32(pixel[2]))
	}
	var red, green, blue, count float64
	for y := top; y < max(bottom, top+1); y++ {
		for x := left; x < max(right, left+1); x++ {
			pixel := cells.Pix[cells.PixOffset(x, y):]
			r, g, b := int(pixel[0]), int(pixel[1]), int(pixel[2])
			red, green, blue, count = red+float64(r*r), green+float64(g*g), blue+float64(b*b), count+1
		}
	}
	level := func(sum float64) uint32 { return uint32(math.Round(math.Sqrt(sum / count))) }
	return RGB(level(red)<<16 | level(green)<<8 | level(blue))
}

func (c *Canvas) paintDots(x, y int, upper, lower Color) {
	const shades = " .:-=+*#%@"
	switch {
	case c.Look.Mono:
		c.Set(x, y, rune(shades[(max(upper.Brightness(), lower.Brightness())*(len(shades)-1)+254)/255]), Style{})
	case upper == lower:
		c.Set(x, y, ' ', Style{Back: upper})
	case !c.Look.ASCII:
		c.Set(x, y, '▀', Style{Fore: upper, Back: lower})
	case upper.Brightness() > lower.Brightness():
		c.Set(x, y, ' ', Style{Back: upper})
	default:
		c.Set(x, y, ' ', Style{Back: lower})
	}
}
