package luadevice

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

// A readyCache keeps what the device's ready function last said. The machine asks
// at every turn of a waiting loop, but the answer depends only on the state and
// on what the function has read of the machine.
type readyCache struct {
	valid, filling, ready bool
	changed               []func() bool // one for each value that was read
}

func (d *Device) askReady() bool {
	cache := &d.readyCache
	if !cache.valid || slices.ContainsFunc(cache.changed, func(changed func() bool) bool { return changed() }) {
		*cache = readyCache{filling: true}
		cache.ready = lua.LVAsBool(d.mustLook("ready", d.ready))
		cache.valid, cache.filling = true, false
	}
	return cache.ready
}

// pushReading gives Lua a value of the machine. Every such value must pass here.
func (d *Device) pushReading(l *lua.LState, read func() lua.LValue) int {
	value := read()
	if cache := &d.readyCache; cache.filling {
		cache.changed = append(cache.changed, func() bool { return read() != value })
	}
	return lua51.Push(l, value)
}
