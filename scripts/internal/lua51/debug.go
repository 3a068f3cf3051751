package lua51

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

// A level is a call as Lua 5.1 counts them. One that a tail call has replaced has no function.
type level struct {
	frame
	caller *frame // This is nil if it is not known.
}

// levelAt finds a call, where 0 is the running Go function. It looks through
// pcall, whose calls are on threads of their own.
func levelAt(l *lua.LState, n int) (found level, ok bool) {
	s := stateOf(l)
	threads := slices.Clone(s.active)
	slices.Reverse(threads)
	if s.handling != nil { // A handler of xpcall is called from where the error was.
		threads = slices.Insert(threads, min(1, len(threads)), s.handling)
	}
	for _, thread := range threads {
		calls := frames(thread, n+2)
		charge(l, callCost*len(calls))
		for i, call := range calls {
			if n == 0 && i+1 < len(calls) && call.tailCalls == 0 {
				return level{call, &calls[i+1]}, true
			} else if n == 0 {
				return level{frame: call}, true
			}
			if n -= 1 + call.tailCalls; n < 0 {
				return level{}, true
			}
		}
	}
	return level{}, false
}

func debugGetinfo(l *lua.LState) int {
	if l.Get(1).Type() == lua.LTThread {
		badArgument(l, 1, "only the running coroutine can be looked at")
	}
	var call level
	if function, ok := l.Get(1).(*lua.LFunction); ok {
		call.function = function
	} else if _, ok := asNumber(l, l.Get(1)); !ok {
		badArgument(l, 1, "function or level expected")
	} else if call, ok = levelAt(l, max(0, min(intArg(l, 1), maxCalls))); !ok || intArg(l, 1) < 0 {
		return Push(l, lua.LNil)
	}
	options := "flnSu"
	if l.Get(2) != lua.LNil {
		options = stringArg(l, 2)
	}
	info := l.CreateTable(0, 10)
	for _, option := range options {
		charge(l, 10*callCost)
		call.describe(l, info, option)
	}
	return Push(l, info)
}

// describe sets the fields that one option of debug.getinfo asks for.
func (call level) describe(l *lua.LState, info *lua.LTable, option rune) {
	isLua := call.function != nil && !call.function.IsG
	switch option {
	case 'S':
		call.describeSource(info)
	case 'l':
		line := -1
		if isLua && call.debug != nil {
			line = call.line()
		}
		info.RawSetString("currentline", number(line))
	case 'n':
		kind := ""
		if call.caller != nil && call.caller.callee() != "?" {
			kind = call.caller.calleeKind()
			info.RawSetString("name", lua.LString(call.caller.callee()))
		}
		info.RawSetString("namewhat", lua.LString(kind))
	case 'u':
		count := 0
		if isLua {
			count = len(call.function.Upvalues)
		}
		info.RawSetString("nups", number(count))
	case 'f':
		if call.function != nil {
			info.RawSetString("func", call.function)
		}
	default:
		badArgument(l, 2, "invalid option")
	}
}

// calleeKind says what the frame is calling: a "global", a "method" and so on, or "".
func (f frame) calleeKind() string {
	if f.function.IsG {
		return ""
	}
	_, register, _, _ := patch.Decode(f.function.Proto.Code[f.pc])
	kind, _ := f.origin(register)
	return kind
}

func (call level) describeSource(info *lua.LTable) {
	what, source, short, first, last := "C", "=[C]", "[C]", -1, -1
	if call.function == nil {
		what, source, short = "tail", "=(tail call)", "(tail call)"
	} else if proto := call.function.Proto; !call.function.IsG {
		what, source, short, first, last = "Lua", "@"+proto.SourceName, proto.SourceName, proto.LineDefined, proto.LastLineDefined
		if first == 0 {
			what, last = "main", 0
		}
		if text, ok := strings.CutPrefix(short, `[string "`); ok {
			source = strings.TrimSuffix(text, `"]`)
		}
	}
	info.RawSetString("what", lua.LString(what))
	info.RawSetString("source", lua.LString(source))
	info.RawSetString("short_src", lua.LString(short))
	info.RawSetString("linedefined", number(first))
	info.RawSetString("lastlinedefined", number(last))
}

// debugGethook answers as Lua 5.1 does under a host's own hook, which the limits
// are. Libraries then leave the hook alone.
func debugGethook(l *lua.LState) int {
	return Push(l, lua.LString("external hook"), lua.LString(""), number(1))
}

// debugGetmetatable ignores __metatable only for a table, so a host's objects stay closed.
func debugGetmetatable(l *lua.LState) int {
	completeArguments(l)
	if t, ok := anyArg(l, 1).(*lua.LTable); ok && t.Metatable != nil {
		return Push(l, t.Metatable)
	}
	return Push(l, l.GetMetatable(l.Get(1)))
}

// debugSetmetatable takes a string too, whose methods a sandbox removes for a while.
func debugSetmetatable(l *lua.LState) int {
	completeArguments(l)
	if l.Get(1).Type() != lua.LTString && l.Get(1).Type() != lua.LTTable {
		badType(l, 1, "table or string")
	}
	metatable := anyArg(l, 2)
	if metatable != lua.LNil && metatable.Type() != lua.LTTable {
		badArgument(l, 2, "nil or table expected")
	}
	if t, ok := l.Get(1).(*lua.LTable); ok {
		t.Metatable = metatable
	} else {
		stateOf(l).setStringMetatable(metatable)
	}
	return Push(l, lua.LTrue)
}

// chunkName is how messages name a chunk that load has been given.
func chunkName(l *lua.LState, source string) string {
	const longest = 43
	if quirksOf(l).plainErrors {
		return strings.TrimLeft(l.OptString(2, "[string]"), "=@")
	}
	if l.Get(1).Type() == lua.LTFunction {
		source = "=(load)"
	}
	name := l.OptString(2, source)
	if strings.HasPrefix(name, "=") || strings.HasPrefix(name, "@") {
		return name[1:]
	}
	if end := min(strings.IndexAny(name+"\n", "\r\n"), longest); end < len(name) {
		name = name[:end] + "..."
	}
	return `[string "` + name + `"]`
}
