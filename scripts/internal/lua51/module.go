package lua51

import lua "github.com/yuin/gopher-lua"

// RunModule runs a chunk as require does, but with other globals.
func RunModule(l *lua.LState, chunk *Chunk, name string, globals *lua.LTable) lua.LValue {
	function := stateOf(l).load(chunk)
	function.Env = globals
	return callOne(l, function, lua.LString(name))
}
