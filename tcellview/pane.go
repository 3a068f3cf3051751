package tcellview

import "minebus/core"

// A pane is a window on one device's canvas, with a keyboard cursor.
type pane struct {
	drawer core.Drawer
	canvas *core.Canvas
	area   core.Rect // on the screen
	scroll point
	cursor target
	// inspected gives a cursor to a grid that cannot be clicked, for the debugger.
	inspected bool
}

// A target is something that can be clicked: a cell of the grid or a hotspot.
type target struct {
	onGrid   bool
	row, col int
	hotspot  int
}

// redraw has the device draw itself in so much room.
func (p *pane) redraw(width, height int, look core.Look) {
	before := p.area
	p.canvas = &core.Canvas{Width: width, Height: height, Look: look}
	p.drawer.Draw(p.canvas)
	wide, high := p.canvas.Size()
	p.area = core.Rect{Width: min(wide, width), Height: min(high, height)}
	if grid := p.canvas.Grid; grid != nil && (grid.Rows < 1 || grid.Cols < 1) {
		p.canvas.Grid = nil
	}
	if grid := p.canvas.Grid; grid != nil {
		p.cursor = target{onGrid: true, row: min(p.cursor.row, grid.Rows-1), col: min(p.cursor.col, grid.Cols-1)}
	} else {
		p.cursor = target{hotspot: clamp(p.cursor.hotspot, 0, len(p.canvas.Hotspots)-1)}
	}
	if p.hasCursor() && (before.Width != p.area.Width || before.Height != p.area.Height) {
		p.revealCursor()
	}
}

func (p *pane) hasCursor() bool {
	return p.canvas.Grid != nil && (p.canvas.Grid.Click != nil || p.inspected) || p.canvas.Grid == nil && len(p.canvas.Hotspots) > 0
}

// pinned returns the rows that stay put, which leave at least one to scroll.
func (p *pane) pinned() int { return clamp(p.canvas.Pinned, 0, p.area.Height-1) }

// overflow returns how far the canvas can scroll.
func (p *pane) overflow() point {
	width, height := p.canvas.Size()
	return point{width - p.area.Width, height - p.area.Height}
}

// offset returns how far it has scrolled.
func (p *pane) offset() point {
	most := p.overflow()
	return point{clamp(p.scroll.x, 0, most.x), clamp(p.scroll.y, 0, most.y)}
}

func (p *pane) scrollBy(dx, dy int) {
	at := p.offset()
	p.scroll = point{at.x + dx, at.y + dy}
}

func (p *pane) draw(frame *core.Canvas) {
	top, rest, at := p.area, p.area, p.offset()
	top.Height = p.pinned()
	rest.Y, rest.Height = rest.Y+top.Height, rest.Height-top.Height
	frame.Copy(top, p.canvas, 0, 0)
	frame.Copy(rest, p.canvas, at.x, at.y+top.Height)
}

// targetAt returns what lies at a place on the screen.
func (p *pane) targetAt(x, y int) (target, bool) {
	x, y = x-p.area.X, y-p.area.Y
	if at := p.offset(); y >= p.pinned() {
		x, y = x+at.x, y+at.y
	}
	for i, hotspot := range p.canvas.Hotspots {
		if hotspot.Contains(x, y) {
			return target{hotspot: i}, true
		}
	}
	if p.canvas.Grid == nil {
		return target{}, false
	}
	row, col, ok := p.canvas.Grid.CellAt(x, y)
	return target{onGrid: true, row: row, col: col}, ok
}

// click returns what a button does on a target.
func (p *pane) click(button core.Button, t target) core.Action {
	switch {
	case t.onGrid && p.canvas.Grid.Click != nil:
		return p.canvas.Grid.Click(button, t.row, t.col)
	case t.onGrid || t.hotspot >= len(p.canvas.Hotspots) || button == core.Middle:
		return core.Action{}
	case button == core.Right:
		return p.canvas.Hotspots[t.hotspot].Right
	}
	return p.canvas.Hotspots[t.hotspot].Left
}

func (p *pane) cursorRect() core.Rect {
	if p.cursor.onGrid {
		return p.canvas.Grid.CellRect(p.cursor.row, p.cursor.col)
	}
	return p.canvas.Hotspots[p.cursor.hotspot].Rect
}

func (p *pane) showCursor(why core.Highlight) {
	if p.cursor.onGrid && p.canvas.Grid.Highlight != nil {
		p.canvas.Grid.Highlight(p.cursor.row, p.cursor.col, why)
		return
	}
	width, height := p.canvas.Size()
	area := p.cursorRect().Intersect(core.Rect{Width: width, Height: height})
	// Reverse video suits text, but would hide the colour of a pad or a pixel.
	switch middle := area.Y + area.Height/2; {
	case p.cursor.onGrid && p.canvas.Grid.Click == nil:
		p.paintPointer(area.X+area.Width/2, middle, '+')
	case area.Height > 1 && area.Width > 2:
		p.paintPointer(area.X, middle, '>')
		p.paintPointer(area.X+area.Width-1, middle, '<')
	default:
		for i := range area.Width * area.Height {
			x, y := area.X+i%area.Width, area.Y+i/area.Width
			cell := p.canvas.At(x, y)
			cell.Style.Reverse = !cell.Style.Reverse
			p.canvas.Set(x, y, cell.Rune, cell.Style)
		}
	}
}

func (p *pane) paintPointer(x, y int, pointer rune) {
	style := core.Style{Back: p.canvas.At(x, y).Style.Back, Bold: true}
	if style.Back != 0 {
		style.Fore = style.Back.Contrast()
	}
	p.canvas.Set(x, y, pointer, style)
}

func (p *pane) moveCursor(dx, dy int) {
	if grid := p.canvas.Grid; grid != nil {
		p.cursor.row = clamp(p.cursor.row+dy, 0, grid.Rows-1)
		p.cursor.col = clamp(p.cursor.col+dx, 0, grid.Cols-1)
	} else {
		p.cursor.hotspot = p.hotspotTowards(clamp(dx, -1, 1), clamp(dy, -1, 1))
	}
	p.revealCursor()
}

// hotspotTowards returns the nearest hotspot in a direction, preferring those
// straight ahead, or else the one with the cursor.
func (p *pane) hotspotTowards(dx, dy int) int {
	from := p.cursorRect()
	nearest, least := p.cursor.hotspot, 1<<30
	for i, to := range p.canvas.Hotspots {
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

// revealCursor scrolls until the cursor shows, with its neighbours if they fit.
func (p *pane) revealCursor() {
	r, at := p.cursorRect(), p.offset()
	p.scroll.x = reveal(at.x, p.area.Width, r.X, r.Width)
	p.scroll.y = reveal(at.y, p.area.Height-p.pinned(), r.Y-p.pinned(), r.Height)
}

func reveal(scroll, window, start, size int) int {
	margin := clamp((window-size)/2, 0, 2*size)
	return min(max(scroll, start+size+margin-window), start-margin)
}
