package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (s *State) newPackage() *lua.LTable {
	library := s.newLibrary([]function{{"seeall", packageSeeall}})
	library.RawSetString("loaded", s.loaded)
	library.RawSetString("preload", s.L.CreateTable(0, 0))
	// Libraries read and extend these three. Nothing here looks at them.
	library.RawSetString("path", lua.LString("./?.lua;./?/init.lua"))
	library.RawSetString("cpath", lua.LString(""))
	library.RawSetString("config", lua.LString("/\n;\n?\n!\n-"))
	s.hosted.packages, s.hosted.loading = library, map[string]bool{}
	return library
}

func hostedRequire(l *lua.LState) int {
	s, name := stateOf(l), stringArg(l, 1)
	if module := s.loaded.RawGetString(name); lua.LVAsBool(module) {
		return Push(l, module)
	} else if module == lua.LFalse && s.hosted.loading[name] {
		fail(l, "loop or previous error loading module '%s'", name)
	}
	loader := s.findLoader(l, name)
	s.loaded.RawSetString(name, lua.LFalse)
	s.hosted.loading[name] = true
	module := callOne(l, loader, lua.LString(name))
	delete(s.hosted.loading, name)
	if module == lua.LNil {
		if module = s.loaded.RawGetString(name); lua.LVIsFalse(module) {
			module = lua.LTrue
		}
	}
	s.loaded.RawSetString(name, module)
	return Push(l, module)
}

func (s *State) findLoader(l *lua.LState, name string) lua.LValue {
	preload, ok := s.hosted.packages.RawGetString("preload").(*lua.LTable)
	if !ok {
		fail(l, "'package.preload' must be a table")
	}
	if loader := l.GetField(preload, name); loader.Type() == lua.LTFunction {
		return loader
	}
	if open := s.preloaded[name]; open != nil {
		return l.NewFunction(func(l *lua.LState) int {
			s.loaded.RawSetString(name, lua.LNil) // One of ours that fails may be tried again.
			return Push(l, open(l))
		})
	}
	return s.findFile(l, name)
}

// baseModule makes a table for a module, and makes it the globals of the caller.
func baseModule(l *lua.LState) int {
	s, name := stateOf(l), stringArg(l, 1)
	calls := frames(l, 2)
	if len(calls) < 2 || calls[1].function.IsG {
		fail(l, "'module' not called from a Lua function")
	}
	module, ok := s.loaded.RawGetString(name).(*lua.LTable)
	if !ok {
		module = globalTable(l, name)
		s.loaded.RawSetString(name, module)
	}
	if l.GetField(module, "_NAME") == lua.LNil {
		l.SetField(module, "_M", module)
		l.SetField(module, "_NAME", lua.LString(name))
		l.SetField(module, "_PACKAGE", lua.LString(name[:strings.LastIndex(name, ".")+1]))
	}
	calls[1].function.Env = module
	for _, option := range arguments(l, 2) {
		callOne(l, option, module)
	}
	return 0
}

// globalTable finds or makes the table that a name such as "a.b" stands for.
func globalTable(l *lua.LState, name string) *lua.LTable {
	table := l.G.Global
	for part := range strings.SplitSeq(name, ".") {
		charge(l, 10*callCost)
		if table.RawGetString(part) == lua.LNil {
			inner := l.CreateTable(0, 0)
			l.SetField(table, part, inner)
			table = inner
		} else if inner, ok := table.RawGetString(part).(*lua.LTable); ok {
			table = inner
		} else {
			fail(l, "name conflict for module '%s'", name)
		}
	}
	return table
}

func packageSeeall(l *lua.LState) int {
	module := tableArg(l)
	if module.Metatable.Type() != lua.LTTable {
		module.Metatable = l.CreateTable(0, 1)
	}
	l.SetField(module.Metatable, "__index", l.G.Global)
	return 0
}
