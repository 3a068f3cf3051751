package lua51

import (
	"io"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

// A Host gives a state the harmless parts of os, io, package and debug, which
// ordinary libraries reach for. A device has none: playback runs it again.
type Host struct {
	// Clock returns the time of day at power-on, and the virtual time since.
	Clock func() (start time.Time, elapsed time.Duration)
	// Stdout and Stderr get the exact bytes of those streams. For one that is nil,
	// Options.Print gets the lines. Write errors are the writer's to report.
	Stdout, Stderr io.Writer
}

// hosted is the state of those libraries.
type hosted struct {
	stdout, stderr stream
	output         lua.LValue // This is the file that io.write writes to.
	packages       *lua.LTable
	loading        map[string]bool // These modules have begun to load and not finished.
}

func (s *State) openHostLibraries(register func(string, *lua.LTable) *lua.LTable) {
	extend := func(name string, functions ...function) { s.fill(s.loaded.RawGetString(name).(*lua.LTable), functions) }
	extend("_G", function{"gcinfo", baseCollectGarbage}, function{"module", baseModule},
		function{"newproxy", baseNewproxy}, function{"require", hostedRequire})
	extend("debug", function{"gethook", debugGethook}, function{"getinfo", debugGetinfo},
		function{"getmetatable", debugGetmetatable}, function{"setmetatable", debugSetmetatable})
	extend("math", function{"mod", mathFmod})
	extend("string", function{"gfind", stringGmatch})
	extend("table", function{"foreach", tableForeach}, function{"foreachi", tableForeachi})
	register("io", s.newIO())
	register("os", s.newLibrary(osLibrary))
	register("package", s.newPackage())
}

const noFiles = "scripts have no files, processes or environment"

// absent is what a library of Lua 5.1 has and ours lacks. These are nil, for
// the sake of feature tests, so the error of using one has to explain.
var absent = map[string][]string{
	"io":      {"close", "input", "lines", "open", "popen", "read", "stdin", "tmpfile"},
	"os":      {"execute", "exit", "getenv", "remove", "rename", "setlocale", "tmpname"},
	"package": {"loaders", "loadlib"},
	"string":  {"dump"},
	"table":   {"setn"},
	"debug": {"debug", "getfenv", "getlocal", "getregistry", "getupvalue",
		"setfenv", "sethook", "setlocal", "setupvalue"},
}

// absenceHint explains a nil in a register that came from an absent function.
func (f frame) absenceHint(l *lua.LState, register int) string {
	if stateOf(l).options.Host == nil {
		return ""
	}
	kind, name := f.origin(register)
	library := ""
	switch {
	case kind == "field":
		library = f.indexed(register)
	case kind == "global":
	case name == "getenv" || name == "tmpname": // Only os has such names.
		library = "os"
	case name == "popen" || name == "tmpfile":
		library = "io"
	default:
		library, name, _ = strings.Cut(name, "_") // as in: local io_open = io.open
	}
	switch {
	case !slices.Contains(absent[library], name):
		return ""
	case library == "debug":
		return "; debug has only getinfo, getmetatable, setmetatable, gethook and traceback"
	case name == "dump":
		return "; functions cannot be saved as bytecode, so there is no string.dump"
	case name == "setn":
		return "; table.setn is obsolete, and # finds the length"
	case name == "exit":
		return "; " + noFiles + ", so end with return or error"
	}
	return "; " + noFiles + ", so there is no " + library + "." + name
}

// indexed names the variable whose field was last read into a register.
func (f frame) indexed(register int) string {
	for f.pc--; f.pc >= 0; f.pc-- {
		op, a, b, _ := patch.Decode(f.function.Proto.Code[f.pc])
		if a == register && (op == lua.OP_GETTABLE || op == lua.OP_GETTABLEKS) {
			_, name := f.origin(b)
			return name
		}
	}
	return ""
}

func baseNewproxy(l *lua.LState) int {
	proxy := &lua.LUserData{Env: l.Env, Metatable: lua.LNil, Value: proxyMark{}}
	if model, ok := l.Get(1).(*lua.LUserData); ok && model.Value == (proxyMark{}) && model.Metatable != lua.LNil {
		proxy.Metatable = model.Metatable
	} else if l.Get(1) == lua.LTrue {
		proxy.Metatable = l.CreateTable(0, 0)
	} else if lua.LVAsBool(l.Get(1)) {
		badArgument(l, 1, "boolean or proxy expected")
	}
	return Push(l, proxy)
}

// proxyMark keeps newproxy from copying the metatable of a host's object.
type proxyMark struct{}

func functionArg(l *lua.LState, n int) lua.LValue {
	if l.Get(n).Type() != lua.LTFunction {
		badType(l, n, "function")
	}
	return l.Get(n)
}

func tableForeach(l *lua.LState) int {
	t, visit := tableArg(l), functionArg(l, 2)
	for key := callOne(l, nextFunction, t); key != lua.LNil; key = callOne(l, nextFunction, t, key) {
		charge(l, callCost)
		if result := callOne(l, visit, key, Get(t, key)); result != lua.LNil {
			return Push(l, result)
		}
	}
	return 0
}

func tableForeachi(l *lua.LState) int {
	t, visit := tableArg(l), functionArg(l, 2)
	for i := range patch.Length(t) {
		charge(l, callCost)
		if result := callOne(l, visit, number(i+1), patch.Element(t, i+1)); result != lua.LNil {
			return Push(l, result)
		}
	}
	return 0
}
