package host

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/lua51"
)

// hooks are the script's functions that the machine calls.
type hooks struct {
	set     map[*hook]bool
	made    int // counts all that there have been
	running bool
	failure error
}

type hook struct {
	function *lua.LFunction
	number   int
	attach   func() (remove func(), err error)
	remove   func()
}

func (h *hooks) takeFailure() error {
	failure := h.failure
	h.failure = nil
	return failure
}

// callHook is called in mid-instruction, so an error waits until the machine has paused.
func (h *Host) callHook(hook *lua.LFunction, args ...lua.LValue) {
	if h.onlooker != nil {
		h.onlooker.Hook(hook, args...)
		return
	}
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

func (h *Host) pushHook(l *lua.LState, function *lua.LFunction, attach func() (remove func(), err error)) int {
	const most = 1 << 16
	remove, err := attach()
	h.Check(l, err)
	h.hooks.made++
	added := &hook{function, h.hooks.made, attach, remove}
	h.hooks.set[added] = true
	if h.onlooker != nil && len(h.hooks.set) > most {
		l.RaiseError("there are more than %d hooks; remove those that have done their job", most)
	}
	class := NewClass(l, "hook", map[string]lua.LGFunction{"remove": func(*lua.LState) int {
		added.remove()
		delete(h.hooks.set, added)
		return 0
	}})
	return lua51.Push(l, class.New(l, nil))
}

func (h *Host) memoryHooker(attach func(core.Range, func(core.Access)) func()) lua.LGFunction {
	return func(l *lua.LState) int {
		watched, last := core.Range{Base: h.address(l, 2), Size: 1}, 3
		if l.GetTop() > 3 {
			watched.Size, last = Word(l, 3), 4
		}
		hook := l.CheckFunction(last)
		call := func(access core.Access) {
			h.callHook(hook, lua.LNumber(access.Address), lua.LNumber(access.Value), lua.LNumber(access.Size))
		}
		return h.pushHook(l, hook, func() (func(), error) { return attach(watched, call), nil })
	}
}

func (h *Host) onExecute(l *lua.LState) int {
	address, hook := h.address(l, 2), l.CheckFunction(3)
	call := func() { h.callHook(hook, lua.LNumber(address)) }
	return h.pushHook(l, hook, func() (func(), error) { return h.machine.OnExecute(address, call) })
}
