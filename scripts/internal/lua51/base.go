package lua51

import (
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

var baseLibrary = []function{
	{"assert", baseAssert}, {"collectgarbage", baseCollectGarbage}, {"dofile", refuse}, {"error", baseError},
	stock("getfenv"), {"getmetatable", baseGetmetatable}, {"ipairs", baseIpairs}, {"load", baseLoad},
	{"loadfile", refuse}, {"loadstring", baseLoad}, {"next", baseNext}, {"pairs", basePairs}, {"pcall", basePcall},
	{"print", basePrint}, stock("rawequal"), {"rawget", baseRawget}, {"rawset", baseRawset},
	{"require", baseRequire}, {"select", baseSelect}, stock("setfenv"), {"setmetatable", baseSetmetatable},
	{"tonumber", baseTonumber}, {"tostring", baseTostring}, stock("type"), {"unpack", baseUnpack},
	{"xpcall", baseXpcall},
}

func baseAssert(l *lua.LState) int {
	switch {
	case lua.LVAsBool(anyArg(l, 1)):
	case l.Get(2) == lua.LNil:
		fail(l, "assertion failed!")
	case l.Get(2).Type() == lua.LTString, l.Get(2).Type() == lua.LTNumber && !quirksOf(l).plainErrors:
		fail(l, "%s", stringArg(l, 2))
	default:
		throw(l.Get(2))
	}
	return l.GetTop()
}

// baseCollectGarbage reports an empty heap, since the true size would differ between runs.
func baseCollectGarbage(l *lua.LState) int { return Push(l, number(0)) }

func baseError(l *lua.LState) int {
	value, level := l.Get(1), min(optionalInt(l, 2, 1), maxNesting)
	if message, ok := asString(value); ok && level > 0 {
		if calls := frames(l, level+1); len(calls) > level && !calls[level].function.IsG {
			message = calls[level].position() + message
		} else if len(calls) <= level && !quirksOf(l).plainErrors { // The level may be outside a pcall.
			if call, _ := levelAt(l, level); call.function != nil && !call.function.IsG {
				message = call.position() + message
			}
		}
		allocate(l, float64(len(message)))
		value = lua.LString(message)
	}
	throw(value)
	return 0
}

var (
	ipairsFunction = &lua.LFunction{IsG: true, GFunction: func(l *lua.LState) int {
		i := intArg(l, 2) + 1
		if value := patch.Element(tableArg(l), i); value != lua.LNil {
			return Push(l, number(i), value)
		}
		return 0
	}}
)

func baseIpairs(l *lua.LState) int { return Push(l, ipairsFunction, tableArg(l), number(0)) }

func baseLoad(l *lua.LState) int {
	source := buffer{l: l}
	if reader, ok := l.Get(1).(*lua.LFunction); ok {
		for len(source.bytes) <= MaxSource {
			value := callOne(l, reader)
			piece, ok := asString(value)
			if !ok && value != lua.LNil && !quirksOf(l).plainErrors {
				return Push(l, lua.LNil, lua.LString(where(l, 1)+"reader function must return a string"))
			}
			if piece == "" {
				break
			}
			source.add(piece)
		}
	} else {
		source.add(stringArg(l, 1))
	}
	charge(l, threadCost+20*min(len(source.bytes), MaxSource))
	chunk, err := stateOf(l).options.Edition.Compile(chunkName(l, string(source.bytes)), string(source.bytes))
	if err != nil {
		return Push(l, lua.LNil, lua.LString(err.Error()))
	}
	return Push(l, stateOf(l).load(chunk))
}

// try is a protected call that lets limits through.
func try(l *lua.LState, fn lua.LValue, args []lua.LValue) ([]lua.LValue, *failure) {
	s := stateOf(l)
	s.meter.charge(l, callCost)
	results, failed := s.protect(fn, args)
	if failed != nil && s.meter.Exceeded != nil {
		panic(failed)
	}
	return results, failed
}

func basePcall(l *lua.LState) int {
	results, failed := try(l, anyArg(l, 1), arguments(l, 2))
	if failed != nil {
		return Push(l, lua.LFalse, failed.value)
	}
	return Push(l, lua.LTrue) + Push(l, results...)
}

func baseXpcall(l *lua.LState) int {
	handler := anyArg(l, 2)
	results, failed := try(l, l.Get(1), arguments(l, 3))
	if failed == nil {
		return Push(l, lua.LTrue) + Push(l, results...)
	}
	s := stateOf(l)
	outer := s.handling
	s.handling = failed.threads[0]
	results, failed = try(l, handler, []lua.LValue{failed.value})
	s.handling = outer
	if failed != nil {
		return Push(l, lua.LFalse, failed.value)
	}
	return Push(l, lua.LFalse, append(results, lua.LNil)[0])
}

func debugTraceback(l *lua.LState) int {
	var failed []*lua.LState
	if l.Get(1).Type() == lua.LTThread && !quirksOf(l).plainErrors {
		failed = slices.Clone(handleArg(l).Context().(*coroutine).threads)
		slices.Reverse(failed)
		l.Remove(1)
	}
	message, ok := asString(l.Get(1))
	if ok {
		message += "\n"
	} else if l.Get(1) != lua.LNil {
		return Push(l, l.Get(1))
	}
	allocate(l, float64(len(message)+threadCost*bytesPerStep))
	s := stateOf(l)
	if s.handling != nil {
		failed = append(failed, s.handling)
	}
	return Push(l, lua.LString(message+s.traceback(failed, max(0, min(optionalInt(l, 2, 0), maxNesting)))))
}

func basePrint(l *lua.LState) int {
	line := buffer{l: l}
	for i := 1; i <= l.GetTop(); i++ {
		if i > 1 {
			line.add("\t")
		}
		line.add(ToString(l, l.Get(i)))
	}
	charge(l, printCost)
	stateOf(l).hosted.stdout.endLine(string(line.bytes))
	return 0
}

func baseRequire(l *lua.LState) int {
	s, name := stateOf(l), stringArg(l, 1)
	module := s.loaded.RawGetString(name)
	switch {
	case lua.LVAsBool(module):
		return Push(l, module)
	case module == lua.LFalse:
		fail(l, "loop or previous error loading module '%s'", name)
	case s.preloaded[name] != nil:
		module = s.preloaded[name](l)
	case name == "io" || name == "os":
		refuse(l)
	default:
		loader := s.findFile(l, name)
		s.loaded.RawSetString(name, lua.LFalse)
		module = callOne(l, loader, lua.LString(name))
	}
	if module == lua.LNil {
		module = s.loaded.RawGetString(name)
	}
	if lua.LVIsFalse(module) {
		module = lua.LTrue
	}
	s.loaded.RawSetString(name, module)
	return Push(l, module)
}

// findFile returns the main function of a module that the host has a file for.
func (s *State) findFile(l *lua.LState, name string) lua.LValue {
	if s.options.Require != nil {
		chunk, err := s.options.Require(name)
		if err != nil {
			s.Raise(l, err)
		}
		if chunk != nil {
			return s.load(chunk)
		}
	}
	fail(l, "module '%s' not found", name)
	return nil
}

func baseSelect(l *lua.LState) int {
	count := l.GetTop() - 1
	charge(l, count/4)
	if l.Get(1) == lua.LString("#") {
		return Push(l, number(count))
	}
	n := intArg(l, 1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		badArgument(l, 1, "index out of range")
	}
	return max(count-n+1, 0)
}

func baseGetmetatable(l *lua.LState) int {
	completeArguments(l)
	return stockGetmetatable(l)
}

var stockGetmetatable = stock("getmetatable").call

func baseSetmetatable(l *lua.LState) int {
	completeArguments(l)
	t, metatable := tableArg(l), anyArg(l, 2)
	if metatable != lua.LNil && metatable.Type() != lua.LTTable {
		badArgument(l, 2, "nil or table expected")
	}
	if l.GetMetaField(t, "__metatable") != lua.LNil {
		fail(l, "cannot change a protected metatable")
	}
	t.Metatable = metatable
	return Push(l, t)
}

func baseTonumber(l *lua.LState) int {
	if s, ok := l.Get(1).(lua.LString); ok {
		charge(l, callCost+len(s))
	}
	base := optionalInt(l, 2, 10)
	if base == 10 {
		if n, ok := asNumber(l, anyArg(l, 1)); ok {
			return Push(l, lua.LNumber(n))
		}
		return Push(l, lua.LNil)
	}
	if base < 2 || base > 36 {
		badArgument(l, 2, "base out of range")
	}
	digits := strings.ToLower(strings.Trim(stringArg(l, 1), spaces))
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if n, err := strconv.ParseInt(digits, base, 64); err == nil {
		return Push(l, lua.LNumber(n))
	}
	if n, err := strconv.ParseUint(digits, base, 64); err == nil {
		return Push(l, lua.LNumber(n))
	}
	return Push(l, lua.LNil)
}

func baseTostring(l *lua.LState) int {
	charge(l, callCost)
	return Push(l, lua.LString(ToString(l, anyArg(l, 1))))
}

// makeRoom refuses more results than a stack should hold.
func makeRoom(l *lua.LState, count int) {
	if count > maxRegisters/8 {
		fail(l, "too many results to unpack")
	}
	charge(l, max(count, 0))
}

func baseUnpack(l *lua.LState) int {
	t := tableArg(l)
	first, last := optionalInt(l, 2, 1), optionalInt(l, 3, patch.Length(t))
	makeRoom(l, last-first+1)
	for i := first; i <= last; i++ {
		l.Push(patch.Element(t, i))
	}
	return max(last-first+1, 0)
}
