package tcellview

import (
	"slices"

	"minebus/core"
)

const (
	paneGap = 2
	// A console beside the devices is roomy from this width, and useless below that.
	roomyConsole, narrowConsole = 49, 24
	// A console under them has at least this many rows while the program reads.
	shortConsole = 3
)

// arrange has the devices draw themselves, and gives everything its place.
func (v *view) arrange() {
	v.stale = false
	width, height := v.display.screen.Size()
	in := v.inspect()
	if m := v.session.Machine(); m != v.console.machine {
		v.console = consolePane{machine: m} // what was typed was for the run before
	}
	if v.fault = nil; v.session.Problem() == nil {
		v.fault = faultRows(v.session.Machine().Halted(), width, height/3, in != nil)
	}
	v.printed = printedRows(v.session.Printed(), height/10)
	room := core.Rect{Width: width, Height: max(height-footerRows(height)-v.timelineRows()-len(v.fault)-len(v.printed), 0)}
	v.findPanes()
	if in != nil {
		room = v.shareWith(in, room)
	}
	used := v.drawDevices(room)
	place := v.placeConsole(room, used)
	if place == hidden && v.console.reading() {
		place = below
		used = v.drawDevices(core.Rect{Width: room.Width, Height: max(room.Height-shortConsole, 0)})
	}

	// The console only ever takes what the devices have left.
	used.X, used.Y = (room.Width-used.Width)/2, (room.Height-used.Height)/2
	area := core.Rect{}
	switch place {
	case alone:
		area = core.Rect{Width: room.Width, Height: room.Height}
	case beside:
		used.X = clamp(room.Width-used.Width-roomyConsole, 1, used.X)
		area = core.Rect{X: used.X + used.Width + 1, Y: used.Y, Height: max(used.Height, (room.Height+1)/2)}
		area.Width = room.Width - area.X
	case below:
		used.Y = clamp(room.Height-used.Height-2*shortConsole, 0, used.Y)
		area = core.Rect{X: clamp(room.Width-roomyConsole, 0, used.X), Y: used.Y + used.Height}
		area.Width, area.Height = room.Width-area.X, room.Height-area.Y
	}
	if area.X += room.X; !v.console.inUse() {
		area, place = core.Rect{}, hidden
	}
	v.console.area, v.console.place = area.Intersect(room), place
	for _, p := range v.panes {
		p.area.X += room.X + used.X
		p.area.Y += used.Y
	}
	v.findFocus()
}

// shareWith gives the debugger the left of the room, and returns what is left
// for the devices: up to half, and as much as they can use.
func (v *view) shareWith(in *inspector, room core.Rect) core.Rect {
	const smallestUseful = 12
	most := min(room.Width/2, room.Width-panelWidth-1)
	if most < smallestUseful {
		most = 0
	}
	width := min(max(v.drawDevices(core.Rect{Width: most, Height: room.Height}).Width, roomyConsole), most)
	in.arrange(core.Rect{Width: room.Width - width - min(width, 1), Height: room.Height})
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
func (v *view) placeConsole(room, used core.Rect) placement {
	columns, rows := room.Width-used.Width, room.Height-used.Height
	switch {
	case !v.console.inUse() && !slices.ContainsFunc(v.panes, (*pane).hasCursor):
		return hidden
	case used.Width == 0:
		return alone
	case columns/2 >= roomyConsole:
		return beside
	case rows >= shortConsole:
		return below
	case columns >= roomyConsole:
		return beside
	case rows > 0 && !v.console.hasRead:
		return below
	case columns >= narrowConsole:
		return beside
	}
	return hidden
}

func (v *view) findPanes() {
	v.panes = v.panes[:0]
	for _, device := range v.session.Machine().Devices() {
		if drawer, ok := device.(core.Drawer); ok && drawer.InUse() {
			if v.known[device.Name()] == nil {
				v.known[device.Name()] = &pane{}
			}
			p := v.known[device.Name()]
			p.drawer, p.inspected = drawer, v.inspect() != nil
			v.panes = append(v.panes, p)
		}
	}
}

// drawDevices sets the panes side by side from the top left corner, and returns
// the area that they take.
func (v *view) drawDevices(room core.Rect) (used core.Rect) {
	var visible []*pane
	wanted := -paneGap
	for _, p := range v.panes {
		if p.redraw(room.Width, room.Height, v.look); p.area.Width > 0 {
			visible = append(visible, p)
			wanted += p.area.Width + paneGap
		}
	}
	if wanted > room.Width {
		// The narrowest go first, so that the others get what those do not need.
		left := room.Width - paneGap*(len(visible)-1)
		for i, p := range slices.SortedStableFunc(slices.Values(visible), func(a, b *pane) int { return a.area.Width - b.area.Width }) {
			p.redraw(max(left/(len(visible)-i), 0), room.Height, v.look)
			left -= p.area.Width
		}
	}
	for i, p := range visible {
		p.area.X = used.Width + min(i, 1)*paneGap
		used.Width, used.Height = p.area.X+p.area.Width, max(used.Height, p.area.Height)
	}
	return used
}

// findFocus keeps the keyboard cursor on a pane that has a use for it.
func (v *view) findFocus() {
	if !slices.Contains(v.panes, v.focus) || !v.focus.hasCursor() {
		v.focus = nil
		v.focusNext()
	}
}

func (v *view) focusNext() {
	first := slices.Index(v.panes, v.focus) + 1
	for i := range v.panes {
		if p := v.panes[(first+i)%len(v.panes)]; p.hasCursor() {
			v.focus = p
			return
		}
	}
}
