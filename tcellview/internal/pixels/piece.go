package pixels

import (
	"bytes"
	"image"

	"minebus/core"
	"minebus/tcellview/internal/frame"
)

// bandRows is the most rows in a piece, so that a small change sends little. It makes
// a whole number of sixels, whatever the height of a character.
const bandRows = 6

// A piece is a rectangle of a picture that nothing covers.
type piece struct {
	area   core.Rect       // on the screen
	window image.Rectangle // the same in the enlarged picture, which may end sooner
	source *image.RGBA     // the pixels that show in the window
	scale  int
}

// shows reports whether a cell is left to a picture, with no text or cursor on it.
func shows(cell core.Cell) bool { return cell == core.Cell{Rune: frame.PictureRune} }

// cut divides what shows of a picture. Since no piece lies on text, it does not
// matter which of the two a terminal would put on top.
func cut(canvas *core.Canvas, picture frame.Picture, cell image.Point) (pieces []piece) {
	whole := image.Rectangle{Max: picture.Image.Rect.Size().Mul(picture.Scale)}
	for _, area := range uncovered(canvas, picture.Area) {
		x, y, scale := area.X-picture.Area.X, area.Y-picture.Area.Y, picture.Scale
		window := image.Rect(x*cell.X, y*cell.Y, (x+area.Width)*cell.X, (y+area.Height)*cell.Y).Intersect(whole)
		if !window.Empty() {
			part := image.Rectangle{Min: window.Min.Div(scale), Max: window.Max.Add(image.Pt(scale-1, scale-1)).Div(scale)}
			pieces = append(pieces, piece{area, window, picture.Image.SubImage(part).(*image.RGBA), scale})
		}
	}
	return pieces
}

// uncovered joins each run of a picture's cells to an equal run above it, within a band.
func uncovered(canvas *core.Canvas, within core.Rect) (areas []core.Rect) {
	latest := map[[2]int]int{} // by a run's columns, its place in areas
	for y := within.Y; y < within.Y+within.Height; y++ {
		for x := within.X; x < within.X+within.Width; x++ {
			start := x
			for x < within.X+within.Width && shows(canvas.At(x, y)) {
				x++
			}
			i, found := latest[[2]int{start, x}]
			switch {
			case x == start:
			case found && areas[i].Y+areas[i].Height == y && (y-within.Y)%bandRows != 0:
				areas[i].Height++
			default:
				latest[[2]int{start, x}] = len(areas)
				areas = append(areas, core.Rect{X: start, Y: y, Width: x - start, Height: 1})
			}
		}
	}
	return areas
}

func (p piece) samePlace(other piece) bool {
	return p.area == other.area && p.window == other.window && p.scale == other.scale
}

// row returns a row of the source, four bytes to a pixel.
func (p piece) row(y int) []byte {
	return p.source.Pix[p.source.PixOffset(p.source.Rect.Min.X, y):][:4*p.source.Rect.Dx()]
}

// samePixels compares two pieces that have the same place.
func (p piece) samePixels(other piece) bool {
	for y := p.source.Rect.Min.Y; y < p.source.Rect.Max.Y; y++ {
		if !bytes.Equal(p.row(y), other.row(y)) {
			return false
		}
	}
	return true
}

// width returns how many of the window's columns show a column of the source, counted from 0.
func (p piece) width(column int) int {
	left := (p.source.Rect.Min.X + column) * p.scale
	return min(left+p.scale, p.window.Max.X) - max(left, p.window.Min.X)
}
