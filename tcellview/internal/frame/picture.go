package frame

import (
	"image"
	"image/color"
	"image/draw"

	"minebus/core"
)

// PictureRune fills the cells in which a Picture shows. Marks may cover some of them.
const PictureRune = '\U0010FFFD'

// smallPicture is the side in pixels up to which a picture is enlarged.
const smallPicture = 640

// captionedPicture is that side for one with text over it, which so has room for 80 characters.
const captionedPicture = 1024

// A Picture is a device's display in real pixels.
type Picture struct {
	Image *image.RGBA
	Scale int       // the side of each of its pixels on the screen
	Area  core.Rect // the cells that it takes, from their top left corner
}

// Pictures returns those of the last frame. There are none without CellPixels.
func (c *Composer) Pictures() (pictures []Picture) {
	for _, p := range c.Panes {
		if p.picture != nil {
			pictures = append(pictures, Picture{p.picture.Image, p.picture.Scale, p.area})
		}
	}
	return pictures
}

// usePicture replaces what the device has drawn with room for its pixels, if it offers them.
func (p *Pane) usePicture() {
	p.picture = nil
	grid, cell := p.Canvas.Grid, p.cellPixels
	if grid == nil || grid.Picture == nil || cell == (image.Point{}) {
		return
	}
	if grid.Caption != nil && grid.Width >= grid.Cols { // the half blocks are sharp, and line up with the text
		return
	}
	source := grid.Picture()
	pixels := image.NewRGBA(image.Rectangle{Max: source.Bounds().Size()})
	draw.Draw(pixels, pixels.Rect, source, source.Bounds().Min, draw.Src)
	side := smallPicture
	if grid.Caption != nil {
		side = captionedPicture
	}
	scale := max(side/max(pixels.Rect.Dx(), pixels.Rect.Dy(), 1), 1)
	if p.fitPicture {
		if pixels.Rect.Empty() || min(grid.Cols, grid.Rows, p.Canvas.Width, p.Canvas.Height) < 1 {
			return
		}
		pixels, scale = fit(pixels, grid, image.Pt(p.Canvas.Width*cell.X, p.Canvas.Height*cell.Y))
	}
	size := pixels.Rect.Size()
	p.picture = &Picture{Image: pixels, Scale: scale}

	grid.Rect = core.Rect{Width: (size.X*scale + cell.X - 1) / cell.X, Height: (size.Y*scale + cell.Y - 1) / cell.Y}
	grid.Mark, grid.Overlay, grid.Highlight = nil, nil, nil // they paint on the canvas that is replaced
	grid.Tint = func(row, col int, tint core.Color) {
		area := image.Rect(col*size.X/grid.Cols, row*size.Y/grid.Rows, (col+1)*size.X/grid.Cols, (row+1)*size.Y/grid.Rows)
		area.Max = image.Pt(max(area.Max.X, area.Min.X+1), max(area.Max.Y, area.Min.Y+1))
		draw.Draw(pixels, area, image.NewUniform(RGBA(tint)), image.Point{}, draw.Src)
	}
	p.Canvas = &core.Canvas{Look: p.Canvas.Look, Inputs: p.Canvas.Inputs, RedrawAfter: p.Canvas.RedrawAfter}
	p.Canvas.Fill(grid.Rect, PictureRune, Plain)
	if grid.Caption != nil {
		grid.Caption(p.Canvas)
	}
}

// RGBA returns a colour as images have it.
func RGBA(c core.Color) color.RGBA {
	rgb, _ := c.RGB()
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
}

// Lacking returns how many more columns and rows would help to show all that was arranged.
func (c *Composer) Lacking() (lack image.Point) {
	// Up to this size, a display that is drawn in half blocks gets one for each of its cells.
	const mostDots = 256
	for _, p := range c.Panes {
		more := p.overflow()
		if g := p.Canvas.Grid; g != nil && g.Picture != nil && p.picture == nil && max(g.Rows, g.Cols) <= mostDots {
			more = image.Pt(max(g.Cols-g.Width, 0), max((g.Rows+1)/2-g.Height, 0))
		}
		lack = image.Pt(lack.X+more.X, max(lack.Y, more.Y))
	}
	if lack != (image.Point{}) {
		return lack
	}
	for _, p := range c.panels {
		if p.flaws > 1 {
			lack.X = max(lack.X, p.wanted.X+paneGap)
			lack.Y = max(lack.Y, p.wanted.Y-c.statusRow())
		}
	}
	if c.Console.inUse() && c.Console.Area.Height < shortConsole {
		lack.X += roomyConsole
	}
	return lack
}
