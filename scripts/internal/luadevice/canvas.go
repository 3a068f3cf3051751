package luadevice

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// canvasClass is the canvas as a device's draw function has it.
type canvasClass struct {
	class  *host.Class
	target *core.Canvas // during Draw
}

// Draw implements core.Drawer.
func (d *Device) Draw(c *core.Canvas) {
	if d.draw != nil {
		d.canvas.target = c
		d.mustLook("draw", d.draw, d.canvas.class.New(d.lua.L, nil))
		d.canvas.target = &core.Canvas{} // in case the device has kept hold of the canvas
	}
}

func (d *Device) newCanvasClass() *host.Class {
	c := &d.canvas
	class := host.NewClass(d.lua.L, "canvas", map[string]lua.LGFunction{
		"text": func(l *lua.LState) int {
			end, y := 0, coordinate(l, 3)
			for line := range strings.SplitSeq(lua51.ToString(l, l.CheckAny(4)), "\n") {
				end, y = c.target.Text(coordinate(l, 2), y, line, d.style(l, 5)), y+1
			}
			return lua51.Push(l, lua.LNumber(end))
		},
		"fill": func(l *lua.LState) int {
			c.target.Fill(rectangle(l), []rune(l.OptString(7, "") + " ")[0], d.style(l, 6))
			return 0
		},
		"hotspot": func(l *lua.LState) int {
			c.target.Hotspots = append(c.target.Hotspots, core.Hotspot{Rect: rectangle(l), Left: d.action(l, 6)})
			return 0
		},
		"key": func(l *lua.LState) int {
			c.target.Keys = append(c.target.Keys, core.Key{Name: l.CheckString(2), Label: l.OptString(3, ""), Action: d.action(l, 4)})
			return 0
		},
		"typing": func(l *lua.LState) int {
			verb := d.action(l, 2).Event.Verb
			c.target.Typing = func(key string) core.Action { return core.Action{Event: core.NewEvent(d.name, verb, key)} }
			return 0
		},
		"help":         func(l *lua.LState) int { c.target.Help = append(c.target.Help, l.CheckString(2)); return 0 },
		"redraw_after": func(l *lua.LState) int { c.target.RedrawAfter = seconds(l, 2); return 0 },
	})
	class.Field("width", func() lua.LValue { return lua.LNumber(c.target.Width) })
	class.Field("height", func() lua.LValue { return lua.LNumber(c.target.Height) })
	class.Field("mono", func() lua.LValue { return lua.LBool(c.target.Look.Mono) })
	class.Field("ascii", func() lua.LValue { return lua.LBool(c.target.Look.ASCII) })
	return class
}

// coordinate drops a fraction, since centring makes halves all the time.
func coordinate(l *lua.LState, n int) int {
	const far = 1 << 20
	if value := float64(l.CheckNumber(n)); value > -far {
		return int(min(value, far))
	}
	return -far
}

func rectangle(l *lua.LState) core.Rect {
	return core.Rect{X: coordinate(l, 2), Y: coordinate(l, 3), Width: coordinate(l, 4), Height: coordinate(l, 5)}
}

// style takes a table, or just the colour of the text.
func (d *Device) style(l *lua.LState, n int) core.Style {
	table, ok := l.Get(n).(*lua.LTable)
	if !ok {
		return core.Style{Fore: host.Color(l, l.Get(n))}
	}
	d.check(l, host.AllowKeys(table, "fg", "bg", "bold", "dim", "reverse", "underline"))
	is := func(key string) bool { return lua.LVAsBool(table.RawGetString(key)) }
	return core.Style{
		Fore: host.Color(l, table.RawGetString("fg")), Back: host.Color(l, table.RawGetString("bg")),
		Bold: is("bold"), Dim: is("dim"), Reverse: is("reverse"), Underline: is("underline"),
	}
}

// action makes an event of a verb and the arguments after it.
func (d *Device) action(l *lua.LState, n int) core.Action {
	verb := l.CheckString(n)
	declared(l, "events", d.events, verb)
	return core.Action{Event: host.EventFrom(l, d.name, verb, n+1)}
}
