package export

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"

	"minebus/core"
	"minebus/tcellview/internal/frame"
)

const (
	cellWidth, cellHeight = 12, 24
	border                = 12
)

var (
	cellPixels = image.Pt(cellWidth, cellHeight)
	// These stand for the terminal's own colours.
	ink, paper = core.RGB(0xd0d0d0), core.RGB(0x1c1c1c)
)

// A painter turns frames into pixels, on a screen that grows to the largest of them.
type painter struct {
	screen *image.RGBA
	shown  *core.Canvas
	size   image.Point // in cells
	glyphs *glyphs
}

func newPainter() *painter {
	return &painter{screen: &image.RGBA{}, shown: &core.Canvas{}, glyphs: newGlyphs()}
}

func cellCorner(x, y int) image.Point { return image.Pt(border+x*cellWidth, border+y*cellHeight) }

// paint returns the screen, which the next call paints over.
func (p *painter) paint(s shot) *image.RGBA {
	if size := image.Pt(max(p.size.X, s.canvas.Width), max(p.size.Y, s.canvas.Height)); size != p.size {
		p.size, p.screen = size, enlarged(p.screen, image.Rectangle{Max: cellCorner(size.X, size.Y).Add(image.Pt(border, border))})
	}
	for y := range p.size.Y {
		for x := range p.size.X {
			if cell := s.canvas.At(x, y); cell.Rune != frame.PictureRune && cell != p.shown.At(x, y) {
				p.paintCell(cellCorner(x, y), cell)
			}
		}
	}
	for _, picture := range s.pictures {
		p.paintPicture(picture, s.canvas)
	}
	p.shown = s.canvas
	return p.screen
}

func (p *painter) paintCell(at image.Point, cell core.Cell) {
	fore, back := frame.RGBA(cmp.Or(cell.Style.Fore, ink)), frame.RGBA(cmp.Or(cell.Style.Back, paper))
	if cell.Style.Reverse {
		fore, back = back, fore
	}
	if cell.Style.Dim {
		fore = mix(back, fore, shades*2/3)
	}
	for y, row := range p.glyphs.of(cell.Rune, cell.Style.Bold) {
		for x, shade := range row {
			if cell.Style.Underline && y == baseline+2 {
				shade = shades
			}
			p.screen.SetRGBA(at.X+x, at.Y+y, mix(back, fore, int(shade)))
		}
	}
}

func mix(back, fore color.RGBA, shade int) color.RGBA {
	level := func(from, to uint8) uint8 { return uint8((int(from)*(shades-shade) + int(to)*shade) / shades) }
	return color.RGBA{level(back.R, fore.R), level(back.G, fore.G), level(back.B, fore.B), 0xff}
}

// paintPicture paints the cells of a picture that nothing covers.
func (p *painter) paintPicture(picture frame.Picture, canvas *core.Canvas) {
	area, background := picture.Area, frame.RGBA(paper)
	corner := cellCorner(area.X, area.Y)
	for y := range area.Height * cellHeight {
		for col := range area.Width {
			if canvas.At(area.X+col, area.Y+y/cellHeight).Rune != frame.PictureRune {
				continue
			}
			for x := col * cellWidth; x < (col+1)*cellWidth; x++ {
				pixel := picture.Image.RGBAAt(x/picture.Scale, y/picture.Scale)
				if pixel.A == 0 { // the last cells reach past the picture
					pixel = background
				}
				p.screen.SetRGBA(corner.X+x, corner.Y+y, pixel)
			}
		}
	}
}

// enlarged returns a copy of a screen, with paper where that has nothing.
func enlarged(screen *image.RGBA, bounds image.Rectangle) *image.RGBA {
	larger := image.NewRGBA(bounds)
	draw.Draw(larger, bounds, image.NewUniform(frame.RGBA(paper)), image.Point{}, draw.Src)
	draw.Draw(larger, screen.Rect, screen, image.Point{}, draw.Src)
	return larger
}
