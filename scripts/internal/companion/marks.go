package companion

import (
	"iter"
	"maps"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/host"
)

type cell struct{ row, col int }

// A display shows pixels. Its size may change as the program runs.
type display interface{ Size() (width, height int) }

// withMarks adds the methods that draw over a device to its binding.
func (c *Companion) withMarks(all host.Bindings) host.Bindings {
	all = maps.Clone(all)
	for name, binding := range all {
		class := binding.Class
		binding.Class = func(h *host.Host, device core.Device, methods map[string]lua.LGFunction) *host.Class {
			maps.Copy(methods, c.markMethods(device))
			return class(h, device, methods)
		}
		all[name] = binding
	}
	return all
}

func (c *Companion) markMethods(device core.Device) map[string]lua.LGFunction {
	name := device.Name()
	methods := map[string]lua.LGFunction{"clear_marks": func(*lua.LState) int { delete(c.marks, name); return 0 }}
	switch device := device.(type) {
	case *minesweeper.Device:
		methods["mark"] = func(l *lua.LState) int {
			mark := host.MarkAt(l, int(host.Integer(l, 2)), int(host.Integer(l, 3)))
			c.host.Check(l, device.Size().CheckCell(mark.Row, mark.Col))
			c.put(name, mark)
			return 0
		}
	case display:
		// What follows a sprite often sticks out of the picture, so that is no error.
		picture := func() core.Rect {
			width, height := device.Size()
			return core.Rect{Width: width, Height: height}
		}
		methods["mark"] = func(l *lua.LState) int {
			if mark := host.MarkAt(l, int(host.Integer(l, 3)), int(host.Integer(l, 2))); picture().Contains(mark.Col, mark.Row) {
				c.put(name, mark)
			}
			return 0
		}
		methods["box"] = func(l *lua.LState) int {
			l.CheckAny(6)
			c.outline(name, host.Rectangle(l), picture(), host.Color(l, l.Get(6)))
			return 0
		}
	default:
		return nil
	}
	return methods
}

func (c *Companion) outline(device string, box, picture core.Rect, color core.Color) {
	shown := box.Intersect(picture)
	inside := core.Rect{X: box.X + 1, Y: box.Y + 1, Width: box.Width - 2, Height: box.Height - 2}
	for y := shown.Y; y < shown.Y+shown.Height; y++ {
		for x := shown.X; x < shown.X+shown.Width; x++ {
			if !inside.Contains(x, y) {
				c.put(device, core.Mark{Row: y, Col: x, Color: color})
			}
		}
	}
}

// put replaces the mark on a cell. One with neither text nor colour only removes.
func (c *Companion) put(device string, mark core.Mark) {
	if c.marks[device] == nil {
		c.marks[device] = map[cell]core.Mark{}
	}
	at := cell{mark.Row, mark.Col}
	delete(c.marks[device], at)
	if mark.Text != "" || mark.Color != 0 {
		mark.Text = clip(mark.Text)
		c.marks[device][at] = mark
	}
}

// Marks implements session.Overlay.
func (c *Companion) Marks(device string) iter.Seq[core.Mark] { return maps.Values(c.marks[device]) }
