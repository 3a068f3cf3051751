package lua51

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// A lazyGlobal is a global whose value has not been made yet.
type lazyGlobal struct {
	name  string
	value func(*lua.LState) lua.LValue
}

// SetLazyGlobal sets a global whose value is costly to make. It is made when the script
// first reads it, or passes _G to a library function, which could list the globals or
// replace their metatable. It must be called before the script runs.
func (s *State) SetLazyGlobal(name string, value func(*lua.LState) lua.LValue) {
	if s.options.Restorable { // Snapshots hold only values that exist.
		s.L.G.Global.RawSetString(name, value(s.L))
		return
	}
	s.lazyGlobals = append(s.lazyGlobals, lazyGlobal{name, value})
	s.L.G.Global.Metatable = s.newLibrary([]function{{"__index", func(l *lua.LState) int {
		key := l.Get(2)
		if slices.ContainsFunc(s.lazyGlobals, func(g lazyGlobal) bool { return key == lua.LString(g.name) }) {
			s.makeLazyGlobals()
		}
		return Push(l, Get(l.G.Global, key))
	}}})
}

// makeLazyGlobals makes all that the script has not assigned to.
func (s *State) makeLazyGlobals() {
	pending, globals := s.lazyGlobals, s.L.G.Global
	if pending == nil {
		return
	}
	s.lazyGlobals, globals.Metatable = nil, lua.LNil
	for _, global := range pending {
		if globals.RawGetString(global.name) == lua.LNil {
			globals.RawSetString(global.name, global.value(s.L))
		}
	}
}

// completeArguments completes lazy tables before a function gets or sets a metatable. That includes _G.
func completeArguments(l *lua.LState) {
	Complete(l.Get(1))
	Complete(l.Get(2))
	if t, _ := l.Get(1).(*lua.LTable); t == l.G.Global {
		stateOf(l).makeLazyGlobals()
	}
}
