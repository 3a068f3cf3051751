package frame

import (
	"cmp"
	"slices"

	"minebus/core"
)

const (
	// SidebarWidth is the least that a sidebar gets, if the screen has it.
	SidebarWidth = 47
	paneGap      = 2
	// A console beside the devices is roomy from this width, and useless below that.
	roomyConsole, narrowConsole = 49, 24
	// A console under them has at least this many rows while the program reads.
	shortConsole = 3
)

// Arrange has the devices draw themselves, and gives everything its place on a
// screen of some size. The sidebar may be nil.
func (c *Composer) Arrange(width, height int, sidebar Sidebar) {
	c.width, c.height, c.sidebar = width, height, sidebar
	if m := c.session.Machine(); m != c.Console.Machine {
		c.Console = Console{Machine: m}
	}
	c.Console.HasRead = c.Console.HasRead || c.Console.Reading()
	c.fault = c.faultRows()
	room := core.Rect{Width: width, Height: max(c.statusRow()-len(c.fault), 0)}
	if c.session.RunsByFrames() && !c.Prompting && !c.Console.inUse() {
		room.Height = max(c.statusRow(), 0) // a fault covers the picture, which so stays sharp and in its place
	}
	c.findPanes()
	room = c.shareWithPrints(room)
	c.Prompt = core.Rect{}
	if c.Prompting {
		room = c.shareWithPrompt(room)
	}
	if sidebar != nil {
		room = c.shareWithSidebar(room)
	}
	c.arrangeWithPanels(room)
}

// arrangeDevices gives the devices and the console their places in a room.
func (c *Composer) arrangeDevices(room core.Rect) {
	used := c.drawDevices(room)
	place := c.placeConsole(room, used)
	if place == hidden && c.Console.Reading() {
		place, used = c.makeRoomToRead(room, used)
	}

	// The console only ever takes what the devices have left.
	used.X, used.Y = (room.Width-used.Width)/2, (room.Height-used.Height)/2
	area := core.Rect{}
	switch place {
	case alone:
		area = core.Rect{Width: room.Width, Height: room.Height}
	case beside:
		used.X = Clamp(room.Width-used.Width-roomyConsole, 1, used.X)
		area = core.Rect{X: used.X + used.Width + 1, Y: used.Y, Height: max(used.Height, (room.Height+1)/2)}
		area.Width = room.Width - area.X
	case below:
		used.Y = Clamp(room.Height-used.Height-2*shortConsole, 0, used.Y)
		area = core.Rect{X: Clamp(room.Width-roomyConsole, 0, used.X), Y: used.Y + used.Height}
		area.Width, area.Height = room.Width-area.X, room.Height-area.Y
	}
	area.X += room.X
	if !c.Console.inUse() {
		area, place = core.Rect{}, hidden
	}
	c.Console.Area, c.Console.place = area.Intersect(room), place
	for _, p := range c.Panes {
		p.area.X += room.X + used.X
		p.area.Y += used.Y
	}
	// The keyboard cursor stays on a pane that has a use for it.
	if !slices.Contains(c.Panes, c.Focus) || !c.Focus.hasCursor() {
		c.Focus = nil
		c.FocusNext()
	}
}

// makeRoomToRead finds a place for a console that has none and must be seen. A picture
// that lost a few rows would be halved or blurred, so there it makes do with what is left.
func (c *Composer) makeRoomToRead(room, used core.Rect) (placement, core.Rect) {
	rows := shortConsole
	if slices.ContainsFunc(c.Panes, hasPicture) {
		switch {
		case used.Height < room.Height:
			return below, used
		case room.Width-used.Width >= narrowConsole/2+2:
			return beside, used
		}
		rows = 1
	}
	return below, c.drawDevices(core.Rect{Width: room.Width, Height: max(room.Height-rows, 0)})
}

// shareWithSidebar gives the sidebar the left of the room, and returns what is left
// for the devices: up to half, and as much as they can use.
func (c *Composer) shareWithSidebar(room core.Rect) core.Rect {
	const smallestUseful = 12
	most := min(room.Width/2, room.Width-SidebarWidth-1)
	if most < smallestUseful {
		most = 0
	}
	width := min(max(c.drawDevices(core.Rect{Width: most, Height: room.Height}).Width, roomyConsole), most)
	c.sidebar.Arrange(core.Rect{Width: room.Width - width - min(width, 1), Height: room.Height})
	return core.Rect{X: room.Width - width, Width: width, Height: room.Height}
}

// A placement is where the console is, seen from the devices.
type placement int

const (
	hidden placement = iota
	alone
	beside
	below
)

// placeConsole prefers a place that leaves the devices in the middle of the screen.
// Beside a device that is clicked, it keeps a place before the console is used,
// so that nothing moves under the mouse at the first line of output.
func (c *Composer) placeConsole(room, used core.Rect) placement {
	columns, rows := room.Width-used.Width, room.Height-used.Height
	switch {
	case !c.Console.inUse() && !slices.ContainsFunc(c.Panes, mayCauseOutput):
		return hidden
	case used.Width == 0:
		return alone
	case columns/2 >= roomyConsole:
		return beside
	case rows >= shortConsole:
		return below
	case columns >= roomyConsole:
		return beside
	case rows > 0 && !c.Console.HasRead:
		return below
	case columns >= narrowConsole:
		return beside
	}
	return hidden
}

// mayCauseOutput reports whether a click on a pane may make the program print.
func mayCauseOutput(p *Pane) bool {
	device, knows := p.drawer.(interface{ Silent() bool })
	return p.hasCursor() && (!knows || !device.Silent())
}

func (c *Composer) findPanes() {
	c.Panes = c.Panes[:0]
	for _, device := range c.session.Machine().Devices() {
		if drawer, ok := device.(core.Drawer); ok && drawer.InUse() {
			p := cmp.Or(c.known[device.Name()], &Pane{name: device.Name()})
			c.known[device.Name()], p.drawer, p.inspected = p, drawer, c.sidebar != nil
			p.cellPixels, p.fitPicture = c.CellPixels, c.FitPictures
			c.Panes = append(c.Panes, p)
		}
	}
}

// drawDevices sets the panes side by side from the top left corner, and returns
// the area that they take.
func (c *Composer) drawDevices(room core.Rect) (used core.Rect) {
	var visible []*Pane
	wanted := -paneGap
	for _, p := range c.Panes {
		p.redraw(room.Width, room.Height, c.Look)
		if p.area.Width > 0 {
			visible = append(visible, p)
			wanted += p.area.Width + paneGap
		}
	}
	if wanted > room.Width {
		// The narrowest go first, so that the others get what those do not need.
		left := room.Width - paneGap*(len(visible)-1)
		for i, p := range slices.SortedStableFunc(slices.Values(visible), func(a, b *Pane) int { return a.area.Width - b.area.Width }) {
			p.redraw(max(left/(len(visible)-i), 0), room.Height, c.Look)
			left -= p.area.Width
		}
	}
	for i, p := range visible {
		p.area.X = used.Width + min(i, 1)*paneGap
		used.Width, used.Height = p.area.X+p.area.Width, max(used.Height, p.area.Height)
	}
	return used
}
