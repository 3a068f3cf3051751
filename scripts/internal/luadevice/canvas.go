package luadevice

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/host"
)

// Draw implements core.Drawer.
func (d *Device) Draw(c *core.Canvas) {
	if d.draw != nil {
		d.canvas.Target = c
		d.mustLook("draw", d.draw, d.canvas.Value)
		d.canvas.Target = &core.Canvas{} // in case the device has kept hold of the canvas
	}
}

// newCanvas adds the ways in which a player can answer.
func (d *Device) newCanvas() *host.Canvas {
	return host.NewCanvas(d.lua, map[string]lua.LGFunction{
		"hotspot": func(l *lua.LState) int {
			d.canvas.Target.Hotspots = append(d.canvas.Target.Hotspots, core.Hotspot{Rect: host.Rectangle(l), Left: d.action(l, 6)})
			return 0
		},
		"key": func(l *lua.LState) int {
			d.canvas.Target.Keys = append(d.canvas.Target.Keys, core.Key{Name: l.CheckString(2), Label: l.OptString(3, ""), Action: d.keystroke(d.action(l, 4).Event)})
			return 0
		},
		"typing": func(l *lua.LState) int {
			verb := d.action(l, 2).Event.Verb
			d.canvas.Target.Typing = func(key string) core.Action { return d.keystroke(core.NewEvent(d.name, verb, key)) }
			return 0
		},
		"help": func(l *lua.LState) int {
			d.canvas.Target.Help = append(d.canvas.Target.Help, l.CheckString(2))
			return 0
		},
	})
}

func (d *Device) keystroke(event core.Event) core.Action {
	if d.repeatsTooFast(event) {
		return core.Action{}
	}
	return core.Action{Event: event}
}

// action makes an event of a verb and the arguments after it.
func (d *Device) action(l *lua.LState, n int) core.Action {
	verb := l.CheckString(n)
	declared(l, "events", d.events, verb)
	return core.Action{Event: host.EventFrom(l, d.name, verb, n+1)}
}
