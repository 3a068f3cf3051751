package frame

import (
	"image"

	"minebus/core"
)

// largestPicture is the longest side in pixels. xterm cuts a sixel off there,
// and it bounds the cost of a frame.
const largestPicture = 1000

// fit returns a grid's picture and the whole number by which to enlarge it for a room
// in pixels. One that is too large is reduced by a whole number instead.
func fit(picture *image.RGBA, grid *core.Grid, room image.Point) (fitted *image.RGBA, scale int) {
	room = image.Pt(min(room.X, largestPicture), min(room.Y, largestPicture))
	// Cells of 8x8 pixels can as well be shown at 5x5, so they are taken back to one.
	unit := image.Pt(picture.Rect.Dx()/grid.Cols, picture.Rect.Dy()/grid.Rows)
	if side := min(unit.X, unit.Y); side > 1 && unit.X%side == 0 && unit.Y%side == 0 {
		picture = reduce(picture, side, 1)
	}
	size := picture.Rect.Size()
	if scale = min(room.X/size.X, room.Y/size.Y); scale > 0 {
		return picture, scale
	}
	step := max((size.X+room.X-1)/room.X, (size.Y+room.Y-1)/room.Y)
	return reduce(picture, step, step), 1
}

// reduce makes a pixel of each square with a side of step: the mean of its corner with a side of sampled.
func reduce(from *image.RGBA, step, sampled int) *image.RGBA {
	to := image.NewRGBA(image.Rectangle{Max: from.Rect.Max.Add(image.Pt(step-1, step-1)).Div(step)})
	for i := range len(to.Pix) / 4 {
		left, top := i%to.Rect.Dx()*step, i/to.Rect.Dx()*step
		var r, g, b, count int
		for y := top; y < min(top+sampled, from.Rect.Dy()); y++ {
			for x := left; x < min(left+sampled, from.Rect.Dx()); x++ {
				pixel := from.Pix[from.PixOffset(x, y):]
				r, g, b, count = r+int(pixel[0]), g+int(pixel[1]), b+int(pixel[2]), count+1
			}
		}
		copy(to.Pix[4*i:], []byte{byte(r / count), byte(g / count), byte(b / count), 0xff})
	}
	return to
}
