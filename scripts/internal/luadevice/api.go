package luadevice

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/text"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// installAPI gives a device's Lua its globals.
func (d *Device) installAPI() {
	l := d.lua.L
	l.SetGlobal("machine", d.machineClass().New(l, d))
	d.canvas = d.newCanvas()
	l.SetGlobal("pairs", l.NewFunction(sortedPairs))
	l.SetGlobal("next", l.NewFunction(d.sortedNext))
	l.SetField(l.GetGlobal("math"), "randomseed", l.NewFunction(func(*lua.LState) int { return 0 }))
}

func (d *Device) random(l *lua.LState) uint64 {
	if d.table == nil {
		l.RaiseError("random numbers must be drawn in init or later, where they follow the seed")
	}
	d.draws++
	return core.Mix(d.machine.Config().Seed, "device "+d.name, d.draws)
}

func (d *Device) print(line string) {
	if console := d.machine.Console(); console != nil && !d.looking {
		console.Print([]byte(line + "\n"))
	}
	d.unsteady = true
}

// machineClass is the global machine of a device.
func (d *Device) machineClass() *host.Class {
	m := d.machine
	observers := map[string]lua.LGFunction{
		"option":   d.option,
		"register": d.register,
		"polling":  d.polling,
		"read8":    d.reader(1),
		"read16":   d.reader(2),
		"read32":   d.reader(4),
		"time":     d.time,
	}
	actors := map[string]lua.LGFunction{
		"set_register": d.setRegister,
		"write8":       d.writer(1),
		"write16":      d.writer(2),
		"write32":      d.writer(4),
		"after":        d.after,
		"cancel":       func(l *lua.LState) int { m.CancelTimer(d, d.timerName(l, 2)); return 0 },
		"interrupt":    d.interrupt,
		"play_note":    d.playNote,
	}
	observers["countdown"] = d.countdown
	maps.Copy(actors, map[string]lua.LGFunction{
		"on_write": d.onWrite, "stall": d.stall, "set_countdown": d.setCountdown, "force_interrupt": d.forceInterrupt,
	})
	methods := map[string]lua.LGFunction{}
	if !d.edition.playsNotes {
		delete(actors, "play_note")
	}
	for _, group := range []map[string]lua.LGFunction{observers, actors} {
		for name, method := range group {
			_, acts := actors[name]
			methods[name] = func(l *lua.LState) int {
				if d.table == nil {
					l.RaiseError("machine:%s can be used only in the device's functions, such as init", name)
				}
				d.unsteady = d.unsteady || name != "option"
				if acts && d.looking {
					return 0
				}
				return method(l)
			}
		}
	}
	return host.NewClass(d.lua.L, "machine", methods)
}

func (d *Device) check(l *lua.LState, err error) {
	if err != nil {
		d.lua.Raise(l, err)
	}
}

// declared returns the value of a name that the device's table must have.
func declared[T any](l *lua.LState, table string, values map[string]T, name string) T {
	value, found := values[name]
	if !found {
		l.RaiseError("the device has no %s.%s%s", table, name, text.Hint(name, slices.Sorted(maps.Keys(values))))
	}
	return value
}

func (d *Device) option(l *lua.LState) int {
	return lua51.Push(l, declared(l, "options", d.options, l.CheckString(2)))
}

func (d *Device) timerName(l *lua.LState, n int) string {
	declared(l, "timers", d.timers, l.CheckString(n))
	return l.CheckString(n)
}

func (d *Device) register(l *lua.LState) int {
	name := l.CheckString(2)
	_, err := core.ReadRegister(d.machine.Processor(), name)
	d.check(l, err)
	return d.pushReading(l, func() lua.LValue {
		value, _ := d.machine.Processor().Register(name)
		return lua.LNumber(value)
	})
}

func (d *Device) polling(l *lua.LState) int {
	poll := declared(l, "polls", d.polls, plainRegister(l.CheckString(2)))
	polling := poll.Polling
	if d.readyCache.filling {
		polling = poll.Waiting // only ready may see what playback does not repeat
	}
	return d.pushReading(l, func() lua.LValue { return lua.LBool(polling()) })
}

func (d *Device) time(l *lua.LState) int {
	return d.pushReading(l, func() lua.LValue { return lua.LNumber(d.machine.Clock()) / lua.LNumber(d.machine.Config().Rate) })
}

func (d *Device) setRegister(l *lua.LState) int {
	name, value := plainRegister(l.CheckString(2)), host.Word(l, 3)
	switch poll := d.polls[name]; {
	case poll != nil:
		poll.Set(value)
	case name == "pc":
		l.RaiseError("a device cannot set pc; raise an interrupt instead")
	default:
		d.check(l, d.machine.Processor().SetRegister(name, value))
	}
	return 0
}

func (d *Device) after(l *lua.LState) int {
	d.machine.SetTimer(d, d.timerName(l, 3), host.Seconds(l, 2))
	return 0
}

func (d *Device) interrupt(l *lua.LState) int {
	d.machine.Interrupt(interruptLine(l), l.Get(3) != lua.LFalse)
	return 0
}

func interruptLine(l *lua.LState) int {
	const lines = 8
	line := int64(0)
	if l.Get(2) != lua.LNil {
		line = host.Integer(l, 2)
	}
	if line < 0 || line >= lines {
		l.RaiseError("the interrupt lines are 0 to %d", lines-1)
	}
	return int(line)
}
