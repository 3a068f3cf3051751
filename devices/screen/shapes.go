package screen

import "math"

// Shapes are worked out in floating point, so that one far larger than the screen
// is still clipped in the right place. A product that is added to is converted
// first, or some processors would fuse the two and round differently.

// whole rounds down, and brings a number into a range in which its square is finite.
func whole(n float64) float64 {
	const farthest = 1e150
	switch {
	case n > farthest:
		return farthest
	case n < -farthest:
		return -farthest
	}
	return math.Floor(n)
}

// clip returns the part from 0 to size of a range of whole numbers. The ends are exclusive.
func clip(start, end float64, size int) (from, to int) {
	if !(start < end && start < float64(size) && end > 0) { // so written for NaN
		return 0, 0
	}
	return int(max(start, 0)), int(min(end, float64(size)))
}

// Camera sets the place that is drawn at the top left pixel. Text ignores it.
func (d *Device) Camera(x, y float64) { d.cameraX, d.cameraY = whole(x), whole(y) }

// locate returns the pixel at which a place is drawn, which may be off the screen.
func (d *Device) locate(x, y float64) (float64, float64) {
	return whole(x) - d.cameraX, whole(y) - d.cameraY
}

func (d *Device) contains(x, y float64) bool {
	return x >= 0 && x < float64(d.width) && y >= 0 && y < float64(d.height)
}

// ColorAt returns the colour of the pixel that Plot would set, if that is on the screen.
func (d *Device) ColorAt(x, y float64) (color uint32, ok bool) {
	if x, y = d.locate(x, y); !d.contains(x, y) {
		return 0, false
	}
	return d.Pixel(int(x), int(y)), true
}

// Clear fills the screen with a colour, and removes the text.
func (d *Device) Clear(color uint32) {
	d.fill(0, 0, maxSide, maxSide, color)
	clear(d.labels)
	d.labelsDrawn = 0
}

// Plot sets one pixel.
func (d *Device) Plot(x, y float64, color uint32) {
	d.prepare()
	if x, y = d.locate(x, y); d.contains(x, y) {
		d.pixels[int(y)*d.width+int(x)] = color
	}
}

// fill paints the pixels from left and top up to, but without, right and bottom.
func (d *Device) fill(left, top, right, bottom float64, color uint32) {
	const callWork = 16
	d.prepare()
	fromX, toX := clip(left, right, d.width)
	fromY, toY := clip(top, bottom, d.height)
	d.work += callWork + (toX-fromX+1)*(toY-fromY)
	if fromY == toY {
		return
	}
	first := d.pixels[fromY*d.width:][fromX:toX]
	for i := range first {
		first[i] = color
	}
	for y := fromY + 1; y < toY; y++ {
		copy(d.pixels[y*d.width+fromX:], first)
	}
}

// Rect fills a rectangle. One whose width or height is under 1 is empty.
func (d *Device) Rect(x, y, width, height float64, color uint32) {
	x, y = d.locate(x, y)
	d.fill(x, y, x+whole(width), y+whole(height), color)
}

// RectOutline draws the outermost pixels of what Rect fills.
func (d *Device) RectOutline(x, y, width, height float64, color uint32) {
	left, top := d.locate(x, y)
	right, bottom := left+whole(width), top+whole(height)
	if left < right && top < bottom {
		d.fill(left, top, right, top+1, color)
		d.fill(left, bottom-1, right, bottom, color)
		d.fill(left, top, left+1, bottom, color)
		d.fill(right-1, top, right, bottom, color)
	}
}

// Line draws a line with both its ends. Which end comes first makes no difference.
func (d *Device) Line(x1, y1, x2, y2 float64, color uint32) {
	x1, y1 = d.locate(x1, y1)
	x2, y2 = d.locate(x2, y2)
	if math.Abs(x2-x1) >= math.Abs(y2-y1) {
		trace(x1, y1, x2, y2, d.width, func(x, y float64) { d.fill(x, y, x+1, y+1, color) })
	} else {
		trace(y1, x1, y2, x2, d.height, func(y, x float64) { d.fill(x, y, x+1, y+1, color) })
	}
}

// trace visits a line once for each u from 0 to size. The line is at least as long in u as in v.
func trace(u1, v1, u2, v2 float64, size int, visit func(u, v float64)) {
	if math.Abs(u2) < math.Abs(u1) { // measuring from the nearer end loses the least precision
		u1, v1, u2, v2 = u2, v2, u1, v1
	}
	from, to := clip(min(u1, u2), max(u1, u2)+1, size)
	for u := float64(from); u < float64(to); u++ {
		rise := v2 - v1
		if u1 != u2 {
			rise = (u - u1) * rise / (u2 - u1)
		}
		visit(u, v1+math.Floor(rise+0.5))
	}
}

// Circle fills a circle that is 2*radius + 1 pixels across.
func (d *Device) Circle(x, y, radius float64, color uint32) { d.circle(x, y, radius, color, false) }

// CircleOutline draws the outermost pixels of what Circle fills.
func (d *Device) CircleOutline(x, y, radius float64, color uint32) {
	d.circle(x, y, radius, color, true)
}

func (d *Device) circle(x, y, radius float64, color uint32, hollow bool) {
	x, y = d.locate(x, y)
	radius = whole(radius)
	from, to := clip(y-radius, y+radius+1, d.height)
	for row := float64(from); row < float64(to); row++ {
		outer, inner := halfWidth(radius, row-y), -1.0
		if hollow {
			inner = min(outer-1, halfWidth(radius, math.Abs(row-y)+1))
		}
		d.fill(x-outer, row, x-inner, row+1, color)
		d.fill(x+inner+1, row, x+outer+1, row+1, color)
	}
}

// halfWidth returns how far a circle reaches to each side of its centre column in
// a row, counted from the centre. It is -1 for a row that misses the circle.
func halfWidth(radius, row float64) float64 {
	if math.Abs(row) > radius {
		return -1
	}
	// A pixel is inside if its distance squared is under radius² + radius, which makes small circles round.
	return math.Floor(math.Sqrt(float64((radius-row)*(radius+row)) + max(radius-1, 0)))
}
