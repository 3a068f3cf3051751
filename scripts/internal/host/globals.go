package host

import lua "github.com/yuin/gopher-lua"

// A Global is a variable that a bot gets from its command line.
type Global struct {
	Name string
	Make func(*lua.LState) lua.LValue
	// Lazy puts off Make until the bot reads the variable.
	Lazy bool
}

// SetGlobals sets globals, before the script runs.
func (h *Host) SetGlobals(globals []Global) {
	for _, global := range globals {
		if global.Lazy {
			h.Lua.SetLazyGlobal(global.Name, global.Make)
		} else {
			h.Lua.L.SetGlobal(global.Name, global.Make(h.Lua.L))
		}
	}
}

// Watched tells a bot whether anyone will see its prints and marks.
func (h *Host) Watched() lua.LValue {
	return lua.LBool(h.options.Stage != nil || h.options.Watched != nil && h.options.Watched())
}
