package host

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

// A Gift is a global that a bot gets from its command line.
type Gift struct {
	Name string
	Make func(*lua.LState) lua.LValue
	// Unasked is for one that the user did not ask for. It gives way to a bot that
	// assigns to the name, which may be testing for nil: options = options or {...}.
	Unasked bool
	// Costly is for one that is made only when the bot first reads it.
	Costly bool
}

// Give sets globals, before the script runs.
func (h *Host) Give(gifts []Gift) {
	l := h.Lua.L
	for _, gift := range gifts {
		switch {
		case gift.Unasked:
			h.Offer(gift.Name, gift.Make(l))
		case gift.Costly:
			h.unmade = append(h.unmade, gift)
		default:
			l.SetGlobal(gift.Name, gift.Make(l))
		}
	}
	if len(h.unmade) == 0 {
		return
	}
	meta := l.NewTable()
	meta.RawSetString("__index", l.NewFunction(func(l *lua.LState) int {
		h.makeGifts(func(name string) bool { return l.Get(2) == lua.LString(name) })
		return lua51.Push(l, lua51.Get(l.G.Global, l.Get(2)))
	}))
	l.G.Global.Metatable, h.giftMaker = meta, meta
	h.makeGiftsFor(h.options.Script.chunk)
}

// makeGiftsFor cannot wait if a chunk may replace the globals' metatable, as strict.lua does.
func (h *Host) makeGiftsFor(chunk *lua51.Chunk) {
	h.makeGifts(func(string) bool { return chunk != nil && (chunk.Reads("_G") || chunk.Reads("getfenv")) })
}

func (h *Host) makeGifts(due func(name string) bool) {
	var later []Gift
	for _, gift := range h.unmade {
		if !due(gift.Name) {
			later = append(later, gift)
		} else if globals := h.Lua.L.G.Global; globals.RawGetString(gift.Name) == lua.LNil {
			globals.RawSetString(gift.Name, gift.Make(h.Lua.L))
		}
	}
	h.unmade = later
	if globals := h.Lua.L.G.Global; len(later) == 0 && globals.Metatable == h.giftMaker {
		globals.Metatable = lua.LNil
	}
}

// Watched tells a bot whether anyone will see its prints and marks.
func (h *Host) Watched() lua.LValue {
	return lua.LBool(h.options.Stage != nil || h.options.Watched != nil && h.options.Watched())
}
