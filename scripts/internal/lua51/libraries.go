package lua51

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// Libraries are slices, so that pairs visits them in the same order every run.
type function struct {
	name string
	call lua.LGFunction
}

// stock returns a function of the library that needs no correction.
var stock = func() func(name string) function {
	l := lua.NewState(lua.Options{SkipOpenLibs: true})
	lua.OpenBase(l)
	return func(name string) function {
		return function{name, l.GetGlobal(name).(*lua.LFunction).GFunction}
	}
}()

func (s *State) fill(table *lua.LTable, functions []function) *lua.LTable {
	values := make([]lua.LFunction, len(functions))
	for i, f := range functions {
		values[i] = lua.LFunction{IsG: true, Env: s.L.Env, GFunction: f.call}
		table.RawSetString(f.name, &values[i])
	}
	return table
}

func (s *State) newLibrary(functions []function) *lua.LTable {
	return s.fill(s.L.CreateTable(0, len(functions)+2), functions)
}

func (s *State) openLibraries() {
	globals := s.fill(s.L.G.Global, baseLibrary)
	globals.RawSetString("_VERSION", lua.LString("Lua 5.1"))
	s.loaded = s.L.CreateTable(0, 8)
	register := func(name string, library *lua.LTable) *lua.LTable {
		globals.RawSetString(name, library)
		s.loaded.RawSetString(name, library)
		return library
	}
	register("_G", globals)
	register("bit", s.newLibrary(bitLibrary))
	register("coroutine", s.newLibrary(coroutineLibrary))
	register("debug", s.newLibrary([]function{{"traceback", debugTraceback}}))
	register("table", s.newLibrary(tableLibrary))
	numbers := register("math", s.newLibrary(mathLibrary))
	numbers.RawSetString("pi", lua.LNumber(math.Pi))
	numbers.RawSetString("huge", lua.LNumber(math.Inf(1)))
	methods := s.newLibrary(stringArithmetic)
	methods.RawSetString("__index", register("string", s.newLibrary(stringLibrary)))
	if !s.quirks.plainNumerals {
		s.fill(methods, []function{{"__unm", negateString}})
	}
	s.setStringMetatable(methods)

	if s.options.Host != nil {
		s.openHostLibraries(register)
		return
	}
	modules := s.newLibrary(nil)
	modules.RawSetString("loaded", s.loaded)
	globals.RawSetString("package", modules)
	refusing := s.newLibrary([]function{{"__index", refuse}})
	for _, name := range []string{"io", "os"} {
		globals.RawSetString(name, &lua.LTable{Metatable: refusing})
	}
}

func (s *State) setStringMetatable(metatable lua.LValue) {
	s.stringMeta = metatable
	s.L.SetMetatable(lua.LString(""), metatable)
}

func refuse(l *lua.LState) int {
	if stateOf(l).options.Host != nil {
		fail(l, "%s, so dofile and loadfile are not available; use require", noFiles)
	}
	fail(l, "%s, so io, os, dofile and loadfile are not available; use print and require", noFiles)
	return 0
}
