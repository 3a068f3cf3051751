package host

import (
	"fmt"
	"maps"
	"math"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/text"
	"minebus/scripts/internal/lua51"
)

// Bindings say what Lua knows of devices beyond their events, by their names.
type Bindings map[string]Binding

// A Binding is what Lua knows of one kind of device.
type Binding struct {
	// Variable, unless "", is what statements call the device.
	Variable string
	// Class adds to the methods that any device has. It returns nil for a
	// device of another kind, such as a Lua device with the same name.
	Class func(h *Host, device core.Device, methods map[string]lua.LGFunction) *Class
	// Modules are for require, whether or not the device is attached.
	Modules map[string]func(*Host) lua.LValue
}

// A stateful device is one written in Lua.
type stateful interface {
	CopyState(*lua.LState) *lua.LTable
}

func (h *Host) findDevice(l *lua.LState) int {
	device, err := h.machine.Device(l.CheckString(1))
	h.Check(l, err)
	return lua51.Push(l, h.deviceValue(l, device))
}

func (h *Host) deviceValue(l *lua.LState, device core.Device) lua.LValue {
	if h.devices[device.Name()] == nil {
		h.devices[device.Name()] = h.deviceClass(l, device).New(l, device)
	}
	return h.devices[device.Name()]
}

// deviceClass has a device's events, its drawing, and whatever its binding adds.
func (h *Host) deviceClass(l *lua.LState, device core.Device) *Class {
	methods := map[string]lua.LGFunction{}
	if receiver, ok := device.(core.Receiver); ok {
		for _, verb := range receiver.Verbs() {
			methods[verb.Name] = h.sender(device.Name(), verb.Name)
		}
	}
	return h.classWith(l, device, methods)
}

func (h *Host) classWith(l *lua.LState, device core.Device, methods map[string]lua.LGFunction) *Class {
	if methods["text"] == nil {
		methods["text"] = func(l *lua.LState) int { return h.drawing(l, device) }
	}
	if bind := h.options.Bindings[device.Name()].Class; bind != nil {
		if class := bind(h, device, methods); class != nil {
			return class
		}
	}
	switch device := device.(type) {
	case stateful:
		if methods["state"] == nil {
			methods["state"] = h.revealing(ReadMemory, func(l *lua.LState) int { return lua51.Push(l, device.CopyState(l)) })
		}
	case core.Console:
		maps.Copy(methods, h.consoleMethods(device))
	}
	return NewClass(l, device.Name(), h.Methods(methods))
}

func (h *Host) sender(device, verb string) lua.LGFunction {
	return func(l *lua.LState) int {
		h.Check(l, h.Send(EventFrom(l, device, verb, 2)))
		return 0
	}
}

// queue is machine:queue, which sends an event and lets nothing run.
func (h *Host) queue(l *lua.LState) int {
	if h.options.PaceQueued {
		h.beforeMove()
	}
	h.Check(l, h.enqueue(EventFrom(l, l.CheckString(2), l.CheckString(3), 4)))
	return 0
}

// EventFrom makes an event of the arguments from first on.
func EventFrom(l *lua.LState, device, verb string, first int) core.Event {
	args := make([]any, l.GetTop()-first+1)
	for i := range args {
		args[i] = eventArgument(l, verb, first+i)
	}
	return core.Event{Device: device, Verb: verb, Args: args}
}

// EventValues returns the arguments of an event as Lua has them.
func EventValues(event core.Event) []lua.LValue {
	args := make([]lua.LValue, len(event.Args))
	for i, arg := range event.Args {
		switch value := arg.(type) {
		case int64:
			args[i] = lua.LNumber(value)
		case float64:
			args[i] = lua.LNumber(value)
		case bool:
			args[i] = lua.LBool(value)
		default:
			args[i] = lua.LString(fmt.Sprint(value))
		}
	}
	return args
}

func eventArgument(l *lua.LState, verb string, n int) any {
	switch value := l.Get(n).(type) {
	case lua.LNumber:
		if whole(value) {
			return int64(value)
		}
		if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
			l.RaiseError("argument %d of %s is not a finite number", n-1, verb)
		}
		return float64(value)
	case lua.LString:
		return string(value)
	case lua.LBool:
		return bool(value)
	}
	l.RaiseError("argument %d of %s is %s, but events take numbers, strings and booleans", n-1, verb, l.Get(n).Type())
	return nil
}

func (h *Host) drawing(l *lua.LState, device core.Device) int {
	canvas := &core.Canvas{Width: l.OptInt(2, 80), Height: l.OptInt(3, 24), Look: core.Look{Mono: true, ASCII: true}}
	if canvas.Width < 1 || canvas.Height < 1 {
		l.RaiseError("the width and the height must be positive")
	}
	switch device := device.(type) {
	case core.Drawer:
		device.Draw(canvas)
	case core.Console:
		transcript, dropped := device.Transcript()
		h.Check(l, overflow("console:text", transcript, dropped))
		return lua51.Push(l, lua.LString(text.Legible(string(transcript))))
	}
	return lua51.Push(l, lua.LString(canvas.String()))
}

// overflow is the error of a method that needs text which the console has dropped, or nil.
func overflow(method string, kept []byte, dropped uint64) error {
	if dropped == 0 {
		return nil
	}
	return core.LimitError(fmt.Sprintf("the console has had %d bytes, which is past the limit of %d MiB for %s", dropped+uint64(len(kept)), len(kept)>>20, method))
}

func (h *Host) consoleMethods(console core.Console) map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"output": func(l *lua.LState) int {
			output, dropped := console.Output()
			h.Check(l, overflow("console:output", output, dropped))
			return lua51.Push(l, lua.LString(output))
		},
		"reading": func(l *lua.LState) int {
			_, reading := console.Reading()
			return lua51.Push(l, lua.LBool(reading))
		},
	}
}
