package host

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/core/source"
)

// This file has what the prompt needs of a host.

// EmptyScript returns a script that does nothing, and requires from the working folder.
func EmptyScript(name string) *Script {
	script, _ := Compile(source.File{Path: name}, "") // an empty source always compiles
	return script
}

// Unhook takes a function off the machine, wherever it is hooked.
func (h *Host) Unhook(function *lua.LFunction) {
	for hook := range h.hooks.set {
		if hook.function == function {
			hook.remove()
			delete(h.hooks.set, hook)
		}
	}
}

// classKey is where a class's metatable, which scripts cannot reach, holds the class.
const classKey = "class"

// ClassOf returns the class of a value, or nil.
func ClassOf(value lua.LValue) *Class {
	object, ok := value.(*lua.LUserData)
	if !ok {
		return nil
	}
	meta, ok := object.Metatable.(*lua.LTable)
	if !ok {
		return nil
	}
	class, _ := Unwrap[*Class](meta.RawGetString(classKey))
	return class
}

// HasMethod tells a method's name from a field's.
func (c *Class) HasMethod(name string) bool { return c.methods[name] != nil && c.fields[name] == nil }

// DeviceNamed returns a device as Lua has it, or nil as Lua has that.
func (h *Host) DeviceNamed(name string) lua.LValue {
	device, err := h.machine.Device(name)
	if err != nil {
		return lua.LNil
	}
	return h.deviceValue(h.Lua.L, device)
}
