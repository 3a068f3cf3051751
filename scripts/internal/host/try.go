package host

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/scripts/internal/lua51"
)

// This file has what takes a host back in time, to look ahead or for a player's snapshots.

var errNoLookAhead = errors.New("a bot needs --look-ahead to call try, since trying moves can reveal mines and future random numbers")

// mostTries ends a bot that looks ahead for ever. Its budget of Lua steps cannot, since moves renew it.
const mostTries = 1_000_000

// A Saved is the machine with all that the host knows of it. The Lua state is no part of it.
type Saved struct {
	machine replay.Saved
	pending core.Pending
	trail   trail
	hooks   map[*hook]bool
}

// Save takes a snapshot between two moves.
func (h *Host) Save() Saved {
	return Saved{h.options.Timeline.Save(), h.machine.Pending(), h.trail, maps.Clone(h.hooks.set)}
}

// Restore goes to a snapshot of this host, and records the rewind.
func (h *Host) Restore(saved Saved) {
	for hook := range h.hooks.set {
		hook.remove()
	}
	h.hooks.set = maps.Clone(saved.hooks)
	h.attachHooks()
	h.options.Timeline.Restore(saved.machine)
	h.machine.SetPending(saved.pending)
	h.trail = saved.trail
	h.moves = slices.Clip(h.moves)
}

// attachHooks puts the script's hooks on the machine, in the order in which they were made.
func (h *Host) attachHooks() {
	for _, hook := range slices.SortedFunc(maps.Keys(h.hooks.set), func(a, b *hook) int { return a.number - b.number }) {
		hook.remove, _ = hook.attach() // it has succeeded before
	}
}

// Try calls a function, and undoes what it did to the machine and the host. Of all
// hooks, only this host's are called meanwhile. Nothing is recorded, shown or heard.
func (h *Host) Try(try func()) {
	trail, startup, routines, hooks := h.trail, h.startup, h.routines, h.hooks.set
	removers := make(map[*hook]func(), len(hooks))
	for hook := range hooks {
		removers[hook] = hook.remove
	}
	h.hooks.set = maps.Clone(hooks)
	h.options.Timeline.Try(func() {
		h.attachHooks()
		try()
	})
	for hook, remove := range removers {
		hook.remove = remove
	}
	h.trail, h.startup, h.routines, h.hooks.set = trail, startup, routines, hooks
}

// stage returns nil unless a person is to see what the machine does next.
func (h *Host) stage() *session.Stage {
	if h.machine.Trying() {
		return nil
	}
	return h.options.Stage
}

// try is machine:try.
func (h *Host) try(l *lua.LState) int {
	h.Check(l, h.mayDrive())
	results, err := h.callInside(l, h.Try)
	h.Check(l, err)
	return lua51.Push(l, results...)
}

// TryForBot does a bot's method try, given the function that undoes the moves of its game.
func (h *Host) TryForBot(l *lua.LState, try func(func())) ([]lua.LValue, error) {
	if !h.options.LookAhead {
		return nil, errNoLookAhead
	}
	if clock := h.machine.Clock(); !h.machine.Trying() && clock != h.triedAt {
		h.tries, h.triedAt = 0, clock
	}
	if h.tries++; h.tries > mostTries {
		return nil, core.LimitError(fmt.Sprintf("the bot has called try %d times while the game stood still, which is the limit", mostTries))
	}
	return h.callInside(l, try)
}

// callInside calls a method's first argument with the others, inside try.
func (h *Host) callInside(l *lua.LState, try func(func())) (results []lua.LValue, err error) {
	function := l.CheckFunction(2)
	var args []lua.LValue
	for n := 3; n <= l.GetTop(); n++ {
		args = append(args, l.Get(n))
	}
	try(func() { results, err = h.Lua.Call(function, args...) })
	if raised, ok := errors.AsType[*lua51.Error](err); ok {
		if object, isTable := raised.Value.(*lua.LTable); isTable {
			l.Error(object, 0) // Check would turn it into text
		}
	}
	return results, err
}
