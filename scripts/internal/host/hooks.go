package host

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/lua51"
)

// hooks are the script's functions that the machine calls.
type hooks struct {
	removers []func()
	running  bool
	failure  error
}

func (h *hooks) takeFailure() error {
	failure := h.failure
	h.failure = nil
	return failure
}

// callHook is called in mid-instruction, so an error waits until the machine has paused.
func (h *Host) callHook(hook *lua.LFunction, args ...lua.LValue) {
	if h.hooks.failure != nil {
		return
	}
	h.hooks.running = true
	h.Lua.Renew()
	_, h.hooks.failure = h.Lua.Call(hook, args...)
	if h.hooks.failure != nil {
		h.machine.Pause()
	}
	h.hooks.running = false
}

func (h *Host) pushHook(l *lua.LState, remove func()) int {
	h.hooks.removers = append(h.hooks.removers, remove)
	class := NewClass(l, "hook", map[string]lua.LGFunction{"remove": func(*lua.LState) int { remove(); return 0 }})
	return lua51.Push(l, class.New(l, nil))
}

func (h *Host) memoryHooker(attach func(core.Range, func(core.Access)) func()) lua.LGFunction {
	return func(l *lua.LState) int {
		watched, last := core.Range{Base: h.address(l, 2), Size: 1}, 3
		if l.GetTop() > 3 {
			watched.Size, last = Word(l, 3), 4
		}
		hook := l.CheckFunction(last)
		return h.pushHook(l, attach(watched, func(access core.Access) {
			h.callHook(hook, lua.LNumber(access.Address), lua.LNumber(access.Value), lua.LNumber(access.Size))
		}))
	}
}

func (h *Host) onExecute(l *lua.LState) int {
	address, hook := h.address(l, 2), l.CheckFunction(3)
	remove, err := h.machine.OnExecute(address, func() { h.callHook(hook, lua.LNumber(address)) })
	h.Check(l, err)
	return h.pushHook(l, remove)
}
