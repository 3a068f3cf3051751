package frame

import (
	"image"
	"slices"
	"strings"
	"time"

	"minebus/core"
	"minebus/core/session"
)

// narrowPanel is the least width that a panel is offered, or folded to. It is what
// a small board in the middle of 80 columns leaves, less a blank one on each side.
const narrowPanel = 12

// readablePanel is the least width in which wrapped sentences read well.
const readablePanel = 24

// A panel is a companion's drawing and its place on the screen.
type panel struct {
	canvas *core.Canvas
	area   core.Rect
	wanted image.Point // its size as it was drawn
	flaws  int         // 0 if it is shown as drawn; more if it is folded or cramped, and most if cut
}

// A margin is what the devices give up for panels that fit nowhere around them.
// It is kept when a panel changes or goes, so that the devices move only once.
type margin struct {
	size    image.Point // columns on the right, and rows at the bottom
	room    core.Rect   // for which it was chosen
	devices image.Point // their size beside it; when that changes they move anyway
	shrinks bool        // the devices are the smaller for it
}

// arrangeWithPanels lays out the room, and moves the devices only if a panel needs that.
func (c *Composer) arrangeWithPanels(room core.Rect) {
	if c.margin.room != room {
		c.margin = margin{room: room}
	}
	flaws := c.tryMargin(room, c.margin.size)
	if shown, _ := c.deviceSize(); c.margin.size != (image.Point{}) && (shown != c.margin.devices || len(c.panels) == 0 && c.margin.shrinks) {
		c.margin = margin{room: room}
		flaws = c.tryMargin(room, c.margin.size)
	}
	if flaws == 0 {
		return
	}
	var wanted image.Point
	for _, p := range c.panels {
		wanted = image.Pt(max(wanted.X, p.wanted.X+paneGap), wanted.Y+p.wanted.Y)
	}
	c.arrangeDevices(room)
	whole, hidden := c.deviceSize()
	spare := image.Pt(room.Width, room.Height).Sub(whole)
	for _, size := range []image.Point{
		// All the spare columns are given at once, in case the panel grows.
		{X: min(spare.X, room.Width/2)}, {Y: min(wanted.Y, spare.Y, room.Height/2)},
		{X: min(wanted.X, room.Width/2)}, {Y: min(wanted.Y, room.Height/2)},
	} {
		left := c.tryMargin(room, size)
		// No device begins to scroll for a panel, but one that does so anyway may scroll further.
		if shown, nowHidden := c.deviceSize(); left < flaws && (nowHidden == 0 || hidden > 0) {
			flaws, c.margin = left, margin{size, room, shown, shown != whole || c.ConsoleOnly()}
		}
	}
	c.tryMargin(room, c.margin.size)
}

// hasPanels reports whether a companion draws a panel.
func (c *Composer) hasPanels() bool {
	for companion := range session.Companions[session.Panel](c.session) {
		if c.fitPanel(companion, []core.Rect{{Width: c.width, Height: c.height}}).wanted.Y > 0 {
			return true
		}
	}
	return false
}

// deviceSize returns the room that the devices take, and how far they must scroll.
func (c *Composer) deviceSize() (size image.Point, hidden int) {
	for i, p := range c.Panes {
		size = image.Pt(size.X+min(i, 1)*paneGap+p.area.Width, max(size.Y, p.area.Height))
		hidden += p.overflow().X + p.overflow().Y
	}
	return size, hidden
}

// tryMargin lays out the room with a margin, and returns the flaws of the panels.
func (c *Composer) tryMargin(room core.Rect, size image.Point) (flaws int) {
	c.arrangeDevices(core.Rect{X: room.X, Width: room.Width - size.X, Height: room.Height - size.Y})
	c.panels, c.panelLines = c.panels[:0], nil
	taken := bounds(c.Console.Area)
	for _, p := range c.Panes {
		taken = taken.Union(bounds(p.area))
	}
	right, top := max(taken.Max.X, room.X)+1, taken.Min.Y
	free := []core.Rect{
		{X: right, Y: top, Width: room.X + room.Width - right - 1, Height: room.Height - top},
		{X: room.X, Y: top, Width: taken.Min.X - 1 - room.X, Height: room.Height - top},
		{X: room.X, Y: taken.Max.Y, Width: room.Width - 1, Height: room.Height - taken.Max.Y},
	}
	for companion := range session.Companions[session.Panel](c.session) {
		places := free
		if line := c.lineByPicture(companion); line != "" {
			// One line keeps to one place whatever its length, and no picture shrinks for it.
			if places = free[2:]; places[0].Height < 1 && !c.Bare {
				c.panelLines = append(c.panelLines, line)
				continue
			}
		}
		p := c.fitPanel(companion, places)
		if p.wanted.Y == 0 {
			continue
		}
		// It goes as close to the devices' left edge as its place allows.
		width, height := p.canvas.Size()
		width, height = min(width, p.area.Width), min(height, p.area.Height)
		p.area = core.Rect{X: Clamp(taken.Min.X, p.area.X, p.area.X+p.area.Width-width), Y: p.area.Y, Width: width, Height: height}
		for i := range free {
			free[i] = without(free[i], p.area, i < 2)
		}
		c.panels, flaws = append(c.panels, p), flaws+p.flaws
	}
	return flaws
}

// lineByPicture returns the text of a panel that is one line and goes with a picture, or "".
func (c *Composer) lineByPicture(companion session.Panel) string {
	if !slices.ContainsFunc(c.Panes, hasPicture) {
		return ""
	}
	if p := c.fitPanel(companion, []core.Rect{{Width: c.width, Height: c.height}}); p.wanted.Y == 1 {
		return strings.TrimSpace(p.canvas.String())
	}
	return ""
}

func hasPicture(p *Pane) bool { return p.Canvas.Grid != nil && p.Canvas.Grid.Picture != nil }

func bounds(r core.Rect) image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height) }

// without returns the rows of a free place that a panel leaves.
func without(free, used core.Rect, gap bool) core.Rect {
	bottom := used.Y + used.Height
	if gap {
		bottom++
	}
	switch {
	case !bounds(free).Overlaps(bounds(used)):
	case free.Y < used.Y:
		free.Height = used.Y - free.Y
	default:
		free.Y, free.Height = bottom, free.Y+free.Height-bottom
	}
	return free
}

// fitPanel has a companion draw for each free place until one suits, and returns the best.
func (c *Composer) fitPanel(companion session.Panel, free []core.Rect) (best panel) {
	for i, place := range free {
		place.Width, place.Height = max(place.Width, 0), max(place.Height, 0)
		p := panel{canvas: &core.Canvas{Width: max(place.Width, narrowPanel), Height: max(place.Height, 1), Look: c.Look}, area: place}
		companion.DrawPanel(p.canvas)
		p.wanted = image.Pt(p.canvas.Size())
		if p.wanted.X > place.Width && place.Width >= narrowPanel {
			p.canvas, p.flaws = fold(p.canvas, place.Width), 1
		}
		if place.Width < readablePanel && p.wanted.Y > 1 {
			wider := &core.Canvas{Width: readablePanel, Height: max(place.Height, 1), Look: c.Look}
			companion.DrawPanel(wider)
			if size := image.Pt(wider.Size()); size.Y < p.wanted.Y { // it wraps its text to the width
				p.wanted, p.flaws = size, 1
			}
		}
		width, height := p.canvas.Size()
		if shown := min(width, place.Width) * min(height, place.Height); shown < width*height {
			p.flaws = 102 - 100*shown/(width*height)
		}
		if p.flaws == 0 {
			return p
		}
		if i == 0 || p.flaws < best.flaws {
			best = p
		}
	}
	return best
}

// fold breaks the rows of a drawing that are too wide, at a space if there is one.
func fold(from *core.Canvas, width int) *core.Canvas {
	folded, row := &core.Canvas{RedrawAfter: from.RedrawAfter}, 0
	wide, high := from.Size()
	for y := range high {
		end := wide
		for end > 1 && from.At(end-1, y).Rune <= ' ' && from.At(end-2, y).Rune <= '~' {
			end--
		}
		for x := 0; x < end; row++ {
			length := min(end-x, width)
			for i := length; i > 0 && x+width < end; i-- {
				if from.At(x+i, y).Rune == ' ' {
					length = i
					break
				}
			}
			folded.Copy(core.Rect{Y: row, Width: length, Height: 1}, from, x, y)
			for x += length; from.At(x, y).Rune == ' '; {
				x++
			}
		}
	}
	return folded
}

func (c *Composer) drawPanels(canvas *core.Canvas) {
	for _, p := range c.panels {
		canvas.Copy(p.area, p.canvas, 0, 0)
		if p.flaws > 1 && p.area.Width > 0 && p.area.Height > 0 {
			canvas.Text(p.area.X+p.area.Width-1, p.area.Y+p.area.Height-1, c.Look.Pick("…", ">"), Strong)
		}
	}
}

// RedrawAfter returns the virtual time after which a device or a panel will look
// different though the machine does nothing, or 0.
func (c *Composer) RedrawAfter() time.Duration {
	var times []time.Duration
	for _, p := range c.Panes {
		times = append(times, p.Canvas.RedrawAfter)
	}
	for _, p := range c.panels {
		times = append(times, p.canvas.RedrawAfter)
	}
	times = slices.DeleteFunc(times, func(after time.Duration) bool { return after <= 0 })
	if len(times) == 0 {
		return 0
	}
	return slices.Min(times)
}

// TitledPrompt is the height from which the prompt can spare a row for its title.
const TitledPrompt = 5

// shareWithPrompt gives the prompt the bottom of the room: a third of the screen, or
// less if the devices would have to scroll. It returns the rest.
func (c *Composer) shareWithPrompt(room core.Rect) core.Rect {
	const fewestRows = 3
	rows := max(c.height/3, fewestRows)
	c.drawDevices(core.Rect{Width: room.Width, Height: max(room.Height-rows, 0)})
	lacking := 0
	for _, p := range c.Panes {
		lacking = max(lacking, p.overflow().Y)
	}
	rows = min(max(rows-lacking, fewestRows), room.Height)
	covered := rows
	if c.PromptNeeds > rows-min(rows/TitledPrompt, 1) {
		covered = Clamp(max(c.PromptNeeds+1, TitledPrompt), rows, room.Height-1) // a row is left for a notice
	}
	c.Prompt = core.Rect{Y: room.Height - covered, Width: room.Width, Height: covered}
	room.Height -= rows
	return room
}
