package frame

import (
	"image"

	"minebus/core"
)

// A Pane is a window on one device's canvas, with a keyboard cursor.
type Pane struct {
	Canvas *core.Canvas
	Cursor Target
	name   string // of the device
	drawer core.Drawer
	area   core.Rect // on the screen
	scroll image.Point
	// inspected gives a cursor to a grid that cannot be clicked, for the debugger.
	inspected  bool
	cellPixels image.Point
	fitPicture bool
	picture    *Picture // nil unless it is shown in real pixels
}

// A Target is something that can be clicked: a cell of the grid or a hotspot.
type Target struct {
	Pane     *Pane // nil for none
	OnGrid   bool
	Row, Col int
	hotspot  int
}

// redraw has the device draw itself in so much room.
func (p *Pane) redraw(width, height int, look core.Look) {
	before := p.area
	p.Canvas = &core.Canvas{Width: width, Height: height, Look: look}
	p.drawer.Draw(p.Canvas)
	p.usePicture()
	wide, high := p.Canvas.Size()
	p.area = core.Rect{Width: min(wide, width), Height: min(high, height)}
	if grid := p.Canvas.Grid; grid != nil && grid.Rows > 0 && grid.Cols > 0 {
		p.Cursor = Target{Pane: p, OnGrid: true, Row: min(p.Cursor.Row, grid.Rows-1), Col: min(p.Cursor.Col, grid.Cols-1)}
	} else {
		p.Canvas.Grid, p.Cursor = nil, Target{Pane: p, hotspot: Clamp(p.Cursor.hotspot, 0, len(p.Canvas.Hotspots)-1)}
	}
	if p.hasCursor() && (before.Width != p.area.Width || before.Height != p.area.Height) {
		p.RevealCursor()
	}
}

func (p *Pane) hasCursor() bool {
	return p.Canvas.Grid != nil && (p.Canvas.Grid.Click != nil || p.inspected) || p.Canvas.Grid == nil && len(p.Canvas.Hotspots) > 0
}

// pinned returns the rows that stay put, which leave at least one to scroll.
func (p *Pane) pinned() int { return Clamp(p.Canvas.Pinned, 0, p.area.Height-1) }

// overflow returns how far the canvas can scroll.
func (p *Pane) overflow() image.Point {
	return image.Pt(p.Canvas.Size()).Sub(image.Pt(p.area.Width, p.area.Height))
}

// offset returns how far it has scrolled.
func (p *Pane) offset() image.Point {
	most := p.overflow()
	return image.Point{Clamp(p.scroll.X, 0, most.X), Clamp(p.scroll.Y, 0, most.Y)}
}

func (p *Pane) scrollBy(dx, dy int) { p.scroll = p.offset().Add(image.Pt(dx, dy)) }

func (p *Pane) draw(canvas *core.Canvas) {
	top, rest, at := p.area, p.area, p.offset()
	top.Height = p.pinned()
	rest.Y, rest.Height = rest.Y+top.Height, rest.Height-top.Height
	canvas.Copy(top, p.Canvas, 0, 0)
	canvas.Copy(rest, p.Canvas, at.X, at.Y+top.Height)
}

func (p *Pane) cursorRect() core.Rect {
	if p.Cursor.OnGrid {
		return p.Canvas.Grid.CellRect(p.Cursor.Row, p.Cursor.Col)
	}
	return p.Canvas.Hotspots[p.Cursor.hotspot].Rect
}

func (p *Pane) showCursor(held Target) {
	if p.Cursor.OnGrid && p.Canvas.Grid.Highlight != nil {
		why := core.UnderCursor
		if held == p.Cursor {
			why = core.HeldDown
		}
		p.Canvas.Grid.Highlight(p.Cursor.Row, p.Cursor.Col, why)
		return
	}
	width, height := p.Canvas.Size()
	area := p.cursorRect().Intersect(core.Rect{Width: width, Height: height})
	// Reverse video suits text, but would hide the colour of a pad or a pixel.
	switch middle := area.Y + area.Height/2; {
	case p.Cursor.OnGrid && p.Canvas.Grid.Click == nil:
		p.paintPointer(area.X+area.Width/2, middle, '+')
	case area.Height > 1 && area.Width > 2:
		p.paintPointer(area.X, middle, '>')
		p.paintPointer(area.X+area.Width-1, middle, '<')
	default:
		for i := range area.Width * area.Height {
			x, y := area.X+i%area.Width, area.Y+i/area.Width
			cell := p.Canvas.At(x, y)
			cell.Style.Reverse = !cell.Style.Reverse
			p.Canvas.Set(x, y, cell.Rune, cell.Style)
		}
	}
}

func (p *Pane) paintPointer(x, y int, pointer rune) {
	style := core.Style{Back: p.Canvas.At(x, y).Style.Back, Bold: true}
	if style.Back != 0 {
		style.Fore = style.Back.Contrast()
	}
	p.Canvas.Set(x, y, pointer, style)
}

func (p *Pane) moveCursor(dx, dy int) {
	if grid := p.Canvas.Grid; grid != nil {
		p.Cursor.Row = Clamp(p.Cursor.Row+dy, 0, grid.Rows-1)
		p.Cursor.Col = Clamp(p.Cursor.Col+dx, 0, grid.Cols-1)
	} else {
		p.Cursor.hotspot = p.hotspotTowards(Clamp(dx, -1, 1), Clamp(dy, -1, 1))
	}
	p.RevealCursor()
}

// hotspotTowards returns the nearest hotspot in a direction, preferring those
// straight ahead, or else the one with the cursor.
func (p *Pane) hotspotTowards(dx, dy int) int {
	from := p.cursorRect()
	nearest, least := p.Cursor.hotspot, 1<<30
	for i, to := range p.Canvas.Hotspots {
		// These are between centres, in half columns; a row is two columns high.
		x := 2*(to.X-from.X) + to.Width - from.Width
		y := 2 * (2*(to.Y-from.Y) + to.Height - from.Height)
		ahead, aside := x*dx+y*dy, x*dy+y*dx
		if cost := ahead + 4*max(aside, -aside); ahead > 0 && cost < least {
			nearest, least = i, cost
		}
	}
	return nearest
}

// RevealCursor scrolls until the cursor shows, with its neighbours if they fit.
func (p *Pane) RevealCursor() {
	r, at := p.cursorRect(), p.offset()
	p.scroll.X = reveal(at.X, p.area.Width, r.X, r.Width)
	p.scroll.Y = reveal(at.Y, p.area.Height-p.pinned(), r.Y-p.pinned(), r.Height)
}

func reveal(scroll, window, start, size int) int {
	margin := Clamp((window-size)/2, 0, 2*size)
	return min(max(scroll, start+size+margin-window), start-margin)
}
