package host

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/devices/minesweeper"
)

func (h *Host) findDevice(L *lua.LState) int {
	device, err := h.machine.Device(L.CheckString(1))
	h.check(L, err)
	return push(L, h.deviceValue(L, device))
}

func (h *Host) deviceValue(L *lua.LState, device core.Device) lua.LValue {
	if h.devices[device.Name()] == nil {
		h.devices[device.Name()] = h.deviceClass(L, device).New(L, device)
	}
	return h.devices[device.Name()]
}

// deviceClass has a device's events, its drawing, and whatever else the host
// knows how to ask that kind of device.
func (h *Host) deviceClass(L *lua.LState, device core.Device) *Class {
	methods := map[string]lua.LGFunction{"text": func(L *lua.LState) int { return h.drawing(L, device) }}
	if receiver, ok := device.(core.Receiver); ok {
		for _, verb := range receiver.Verbs() {
			methods[verb.Name] = h.sender(device.Name(), verb.Name)
		}
	}
	switch device := device.(type) {
	case *minesweeper.Device:
		return h.BoardClass(device, methods)
	case core.Console:
		maps.Copy(methods, h.consoleMethods(device))
	}
	return NewClass(L, device.Name(), h.starting(methods))
}

func (h *Host) sender(device, verb string) lua.LGFunction {
	return func(L *lua.LState) int {
		args := make([]any, L.GetTop()-1)
		for i := range args {
			args[i] = eventArgument(L, verb, i+2)
		}
		h.check(L, h.Send(core.Event{Device: device, Verb: verb, Args: args}))
		return 0
	}
}

func eventArgument(L *lua.LState, verb string, n int) any {
	switch value := L.Get(n).(type) {
	case lua.LNumber:
		if whole(value) {
			return int64(value)
		}
		if value-value != 0 {
			L.RaiseError("argument %d of %s is not a finite number", n-1, verb)
		}
		return float64(value)
	case lua.LString:
		return string(value)
	case lua.LBool:
		return bool(value)
	}
	L.RaiseError("argument %d of %s is %s, but events take numbers, strings and booleans", n-1, verb, L.Get(n).Type())
	return nil
}

func (h *Host) drawing(L *lua.LState, device core.Device) int {
	canvas := &core.Canvas{Width: L.OptInt(2, 80), Height: L.OptInt(3, 24), Look: core.Look{Mono: true, ASCII: true}}
	if canvas.Width < 1 || canvas.Height < 1 {
		L.RaiseError("the width and the height must be positive")
	}
	switch device := device.(type) {
	case core.Drawer:
		device.Draw(canvas)
	case core.Console:
		transcript, _ := device.Transcript()
		return push(L, lua.LString(transcript))
	}
	return push(L, lua.LString(canvas.String()))
}

func (h *Host) consoleMethods(console core.Console) map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"output": func(L *lua.LState) int {
			output, _ := console.Output()
			return push(L, lua.LString(output))
		},
		"reading": func(L *lua.LState) int {
			_, reading := console.Reading()
			return push(L, lua.LBool(reading))
		},
	}
}
