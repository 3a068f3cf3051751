package export

import (
	"bytes"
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
	screen   *image.RGBA
	shown    *core.Canvas
	size     image.Point     // in cells
	pictures []frame.Picture // as they were last painted
	// painted has, for each row of cells, the pixels that the last frame may have changed.
	painted []image.Rectangle
	glyphs  *glyphs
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
	p.painted = make([]image.Rectangle, p.size.Y)
	for y := range p.size.Y {
		for x := range p.size.X {
			if cell := s.canvas.At(x, y); cell.Rune != frame.PictureRune && cell != p.shown.At(x, y) {
				p.paintCell(p.touch(x, y), cell)
			}
		}
	}
	for i, picture := range s.pictures {
		var before *image.RGBA
		if i < len(p.pictures) && samePlace(p.pictures[i], picture) {
			before = p.pictures[i].Image
		}
		p.paintPicture(picture, before, s.canvas)
	}
	p.shown, p.pictures = s.canvas, s.pictures
	return p.screen
}

func samePlace(a, b frame.Picture) bool {
	return a.Area == b.Area && a.Scale == b.Scale && a.Image.Rect == b.Image.Rect
}

// touch notes that a cell is painted, and returns its corner.
func (p *painter) touch(x, y int) image.Point {
	corner := cellCorner(x, y)
	p.painted[y] = p.painted[y].Union(image.Rectangle{corner, corner.Add(cellPixels)})
	return corner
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

// paintPicture paints the cells of a picture that nothing covers, but for those
// that show the same already. Before is the image that was last painted there, or nil.
func (p *painter) paintPicture(picture frame.Picture, before *image.RGBA, canvas *core.Canvas) {
	area, scale := picture.Area, picture.Scale
	differs := func(pixels image.Rectangle) bool {
		source := image.Rectangle{pixels.Min.Div(scale), pixels.Max.Add(image.Pt(scale-1, scale-1)).Div(scale)}
		return before == nil || !samePixels(before, picture.Image, source.Intersect(before.Rect))
	}
	for row := range area.Height {
		rowDiffers := differs(image.Rect(0, row*cellHeight, area.Width*cellWidth, (row+1)*cellHeight))
		for col := range area.Width {
			x, y, from := area.X+col, area.Y+row, image.Pt(col*cellWidth, row*cellHeight)
			if canvas.At(x, y).Rune != frame.PictureRune {
				continue
			}
			uncovered := p.shown.At(x, y).Rune != frame.PictureRune
			if uncovered || rowDiffers && differs(image.Rectangle{from, from.Add(cellPixels)}) {
				p.paintPictureCell(p.touch(x, y), picture, from)
			}
		}
	}
}

// samePixels compares a part of two images that have the same bounds.
func samePixels(a, b *image.RGBA, part image.Rectangle) bool {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		if !bytes.Equal(span(a, part, y), span(b, part, y)) {
			return false
		}
	}
	return true
}

// span returns the bytes of one row of a part of an image.
func span(picture *image.RGBA, part image.Rectangle, y int) []byte {
	return picture.Pix[picture.PixOffset(part.Min.X, y):picture.PixOffset(part.Max.X, y)]
}

// paintPictureCell paints a cell with the enlarged picture's pixels from a corner on.
func (p *painter) paintPictureCell(at image.Point, picture frame.Picture, from image.Point) {
	for y := range cellHeight {
		for x := range cellWidth {
			pixel := picture.Image.RGBAAt((from.X+x)/picture.Scale, (from.Y+y)/picture.Scale)
			if pixel.A == 0 { // the last cells reach past the picture
				pixel = frame.RGBA(paper)
			}
			p.screen.SetRGBA(at.X+x, at.Y+y, pixel)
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
