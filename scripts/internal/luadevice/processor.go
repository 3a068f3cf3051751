package luadevice

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/host"
)

// This file has the methods of machine that tie a device to single instructions.

// processorAs returns the processor as one of core's optional interfaces.
func processorAs[T any](d *Device, l *lua.LState, ability string) T {
	processor, able := d.machine.Processor().(T)
	if !able {
		l.RaiseError("this processor cannot %s", ability)
	}
	return processor
}

func (d *Device) counter(l *lua.LState) core.FetchCounter {
	return processorAs[core.FetchCounter](d, l, "count its fetches")
}

// onWrite is for init alone, since no snapshot holds what it sets up.
func (d *Device) onWrite(l *lua.LState) int {
	register, function := plainRegister(l.CheckString(2)), l.CheckFunction(3)
	if !d.starting {
		l.RaiseError("machine:on_write can be used only in init")
	}
	if d.onWrites[register] == nil {
		sensor := processorAs[core.WriteSensor](d, l, "tell when a register is written")
		d.check(l, sensor.OnWrite(register, func(value uint32) {
			d.used = true
			d.call(d.onWrites[register], lua.LNumber(value))
		}))
	}
	d.onWrites[register] = function
	return 0
}

func (d *Device) stall(l *lua.LState) int {
	d.machine.Hold(host.Seconds(l, 2))
	return 0
}

func (d *Device) setCountdown(l *lua.LState) int {
	if host.Integer(l, 2) < 0 {
		l.RaiseError("a countdown cannot be negative")
	}
	d.counter(l).SetCountdown(host.Word(l, 2), d, d.timerName(l, 3))
	return 0
}

func (d *Device) countdown(l *lua.LState) int {
	counter := d.counter(l)
	return d.pushReading(l, func() lua.LValue { return lua.LNumber(counter.Countdown()) })
}

func (d *Device) forceInterrupt(l *lua.LState) int {
	d.counter(l).ForceInterrupt(interruptLine(l))
	return 0
}
