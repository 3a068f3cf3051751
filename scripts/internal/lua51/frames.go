package lua51

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/text"
	"minebus/scripts/internal/lua51/patch"
)

// A frame is one call on a thread's stack.
type frame struct {
	debug     *lua.Debug
	function  *lua.LFunction
	pc        int
	tailCalls int
}

// frames lists at most limit of a thread's calls, innermost first.
func frames(l *lua.LState, limit int) (found []frame) {
	for level := 0; len(found) < limit; {
		debug, ok := l.GetStack(level)
		if !ok {
			break
		}
		function, _ := l.GetInfo("f", debug, lua.LNil)
		pc, tailCalls := patch.CallPosition(debug)
		found = append(found, frame{debug, function.(*lua.LFunction), pc, tailCalls})
		level += 1 + tailCalls
	}
	return found
}

func (f frame) line() int { return f.function.Proto.DbgSourcePositions[f.pc] }

func (f frame) position() string {
	return fmt.Sprintf("%s:%d: ", f.function.Proto.SourceName, f.line())
}

// callee is the name of what the frame is calling, or "?".
func (f frame) callee() string {
	if !f.function.IsG {
		for _, call := range f.function.Proto.DbgCalls {
			if call.Pc == f.pc {
				return call.Name
			}
		}
	}
	return "?"
}

// where is "file:line: " of the first Lua call at or outside a level, or "".
func where(l *lua.LState, level int) string {
	for i, f := range frames(l, level+3) {
		if i >= level && !f.function.IsG {
			return f.position()
		}
	}
	return ""
}

// traceback lists the calls of some failed threads and then of the active ones.
func (s *State) traceback(failed []*lua.LState, skip int) string {
	const longest = 16
	threads := slices.Clone(s.active)
	slices.Reverse(threads)
	var lines []string
	for _, thread := range slices.Concat(failed, threads) {
		calls := frames(thread, skip+2*longest)
		for i, f := range calls {
			if skip--; skip >= 0 || f.function.IsG {
				continue
			}
			if len(lines) == longest {
				return "stack traceback:\n\t" + strings.Join(lines, "\n\t") + "\n\t..."
			}
			proto := f.function.Proto
			name := fmt.Sprintf("function <%s:%d>", proto.SourceName, proto.LineDefined)
			if proto.LineDefined == 0 {
				name = "main chunk"
			} else if i+1 < len(calls) && f.tailCalls == 0 && calls[i+1].callee() != "?" {
				name = "function '" + calls[i+1].callee() + "'"
			}
			lines = append(lines, f.position()+"in "+name)
		}
		skip = max(skip, 0)
	}
	if lines == nil {
		return ""
	}
	return "stack traceback:\n\t" + strings.Join(lines, "\n\t")
}

var (
	badIndex      = text.Pattern(`(?s)attempt to index a non-table object\((\w+)\) with key .*`)
	badArithmetic = text.Pattern(`cannot perform \w+ operation between (\w+) and (\w+)$`)
)

// mend rewords the library's messages as Lua 5.1 has them, naming the culprit.
func mend(l *lua.LState, message string) string {
	if place, ok := strings.CutSuffix(message, "registry overflow"); ok {
		stateOf(l).meter.exceed(errStack)
		return place + errStack.Error()
	}
	calls := frames(l, 1)
	if len(calls) == 0 || calls[0].function.IsG {
		return message
	}
	f := calls[0]
	op, a, b, c := patch.Decode(f.function.Proto.Code[f.pc])
	if strings.HasSuffix(message, "attempt to call a non-function object") {
		_, value := l.GetLocal(f.debug, a+1)
		if value == nil {
			value = lua.LNil
		}
		if op == lua.OP_TFORLOOP {
			return f.position() + "attempt to call a " + value.Type().String() + " value; a for loop needs an iterator such as pairs(t)"
		}
		return f.complain("call", a, value.Type().String()) + f.spellingHint(a) + f.absenceHint(l, a)
	}
	if match := badIndex().FindStringSubmatch(message); match != nil {
		if op == lua.OP_SETTABLE || op == lua.OP_SETTABLEKS {
			b = a
		}
		return f.complain("index", b, match[1]) + f.spellingHint(b) + f.absenceHint(l, b)
	}
	if match := badArithmetic().FindStringSubmatch(message); match != nil {
		if match[1] == "number" {
			b, match[1] = c, match[2]
		}
		return f.complain("perform arithmetic on", b, match[1])
	}
	return strings.NewReplacer("__len undefined", "attempt to get length of a value that is no table or string",
		"__unm undefined", "attempt to perform arithmetic on a value that is no number").Replace(message)
}

func (f frame) complain(action string, register int, typeName string) string {
	if kind, name := f.origin(register); name != "" {
		return fmt.Sprintf("%sattempt to %s %s '%s' (a %s value)", f.position(), action, kind, name, typeName)
	}
	if name := f.callee(); action == "call" && name != "?" {
		return fmt.Sprintf("%sattempt to call '%s' (a %s value)", f.position(), name, typeName)
	}
	return fmt.Sprintf("%sattempt to %s a %s value", f.position(), action, typeName)
}

func (f frame) spellingHint(register int) string {
	kind, name := f.origin(register)
	globals := f.function.Env
	if kind != "global" || globals.RawGetString(name) != lua.LNil {
		return ""
	}
	var names []string
	globals.ForEach(func(key, _ lua.LValue) {
		if key, ok := key.(lua.LString); ok && len(key) > 2 {
			names = append(names, string(key))
		}
	})
	if nearest := text.Nearest(name, names); nearest != "" && len(name) > 3 {
		return `; did you mean "` + nearest + `"?`
	}
	return ""
}

// origin says which variable the value in a register came from, if it can tell.
func (f frame) origin(register int) (kind, name string) {
	const constant = patch.ConstantBit
	proto := f.function.Proto
	if register >= constant {
		return "", ""
	}
	if name := f.local(register); name != "" {
		return "local", name
	}
	for pc := f.pc - 1; pc >= 0 && proto.DbgSourcePositions[pc] >= f.line(); pc-- {
		op, a, b, c := patch.Decode(proto.Code[pc])
		if a != register {
			continue
		}
		switch op {
		case lua.OP_GETGLOBAL:
			return "global", proto.Constants[proto.Code[pc]&0x3ffff].String()
		case lua.OP_GETUPVAL:
			return "upvalue", proto.DbgUpvalues[b]
		case lua.OP_MOVE, lua.OP_MOVEN:
			return "local", f.local(b)
		case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
			kind, name = "field", "?"
			if op == lua.OP_SELF {
				kind = "method"
			}
			if c >= constant && proto.Constants[c-constant].Type() == lua.LTString {
				name = proto.Constants[c-constant].String()
			} else if op == lua.OP_SELF {
				name = f.callee()
			}
			return kind, name
		case lua.OP_JMP, lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_NOP: // These write no register.
		default:
			return "", ""
		}
	}
	return "", ""
}

// local names the script's variable in a register, or returns "". The library's
// record of scopes is wrong once a register is reused, which leaves the last
// local without an end; then only the parameters can be trusted.
func (f frame) local(register int) string {
	proto := f.function.Proto
	if register >= len(proto.DbgLocals) {
		return ""
	}
	local, reused := proto.DbgLocals[register], proto.DbgLocals[len(proto.DbgLocals)-1].EndPc == 0
	if register < int(proto.NumParameters) ||
		!reused && local.StartPc <= f.pc && f.pc <= local.EndPc && !strings.HasPrefix(local.Name, "(") {
		return local.Name
	}
	return ""
}

// Place returns "file:line" for the definition of a Lua function, and for any other value the fallback.
func Place(value lua.LValue, fallback string) string {
	if function, ok := value.(*lua.LFunction); ok && function.Proto != nil {
		return fmt.Sprintf("%s:%d", function.Proto.SourceName, function.Proto.LineDefined)
	}
	return fallback
}
