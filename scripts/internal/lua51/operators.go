package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

// The rewriter turns these operators into calls to placeholder constants.
const (
	concatOperator = "\x00\xffoperator .."
	powerOperator  = "\x00\xffoperator ^"
	lengthOperator = "\x00\xffoperator #"
	boundOperator  = "\x00\xffoperator for"
	moduloOperator = "\x00\xffoperator %"
	appendOperator = "\x00\xffoperator {}"

	concatTableOperator = "\x00\xffoperator {..}"
)

var operators = map[string]lua.LGFunction{
	concatOperator: concatenate,
	powerOperator:  raise,
	lengthOperator: lengthOf,
	boundOperator:  coerceBound,
	moduloOperator: arithmetic("__mod", patch.Modulo),
	appendOperator: appendItems,

	concatTableOperator: concatenateTable,
}

func coerceBound(l *lua.LState) int {
	if s, ok := l.Get(1).(lua.LString); ok {
		if n, ok := asNumber(l, s); ok {
			l.Push(lua.LNumber(n))
		}
	}
	return 1
}

// stringArithmetic takes over the coercion of strings, which the library does by Go's rules.
var stringArithmetic = []function{
	{"__add", arithmetic("__add", func(a, b float64) float64 { return a + b })},
	{"__sub", arithmetic("__sub", func(a, b float64) float64 { return a - b })},
	{"__mul", arithmetic("__mul", func(a, b float64) float64 { return a * b })},
	{"__div", arithmetic("__div", func(a, b float64) float64 { return a / b })},
	{"__mod", arithmetic("__mod", patch.Modulo)},
	{"__pow", raise},
}

func arithmetic(event string, apply func(a, b float64) float64) lua.LGFunction {
	return func(l *lua.LState) int {
		a, aOK := asNumber(l, l.Get(1))
		b, bOK := asNumber(l, l.Get(2))
		if aOK && bOK {
			return Push(l, lua.LNumber(apply(a, b)))
		}
		if result, ok := callMetamethod(l, event, l.Get(1), l.Get(2)); ok {
			return Push(l, result)
		}
		culprit := 1
		if aOK {
			culprit = 2
		}
		fail(l, "attempt to perform arithmetic on a %s value", l.Get(culprit).Type())
		return 0
	}
}

func callMetamethod(l *lua.LState, event string, a, b lua.LValue) (lua.LValue, bool) {
	for _, operand := range []lua.LValue{a, b} {
		if method := l.GetMetaField(operand, event); method != lua.LNil && operand.Type() != lua.LTString {
			return callOne(l, method, a, b), true
		}
	}
	return nil, false
}

func concatenate(l *lua.LState) int { return concatenateStack(l, failOperand) }

// concatenateStack joins the arguments from the right, a run of strings at a time.
func concatenateStack(l *lua.LState, blame func(l *lua.LState, action string, n int)) int {
	for top := l.GetTop(); top > 1; top = l.GetTop() {
		var room [8]string
		run, size := room[:0], 0
		for len(run) < top {
			part, ok := asString(l.Get(top - len(run)))
			if !ok {
				break
			}
			run, size = append(run, part), size+len(part)
		}
		if len(run) >= 2 {
			allocate(l, float64(size))
			var joined strings.Builder
			joined.Grow(size)
			for i := range run {
				joined.WriteString(run[len(run)-1-i])
			}
			l.Pop(len(run))
			l.Push(lua.LString(joined.String()))
			continue
		}
		result, ok := callMetamethod(l, "__concat", l.Get(top-1), l.Get(top))
		if !ok {
			if _, ok := asString(l.Get(top - 1)); !ok {
				top--
			}
			blame(l, "concatenate", top)
		}
		l.Pop(2)
		l.Push(result)
	}
	return 1
}

// failOperand blames an operator's nth operand, by name if the script gave it one.
func failOperand(l *lua.LState, action string, n int) {
	caller := frames(l, 2)[1]
	_, register, _, _ := patch.Decode(caller.function.Proto.Code[caller.pc])
	throw(lua.LString(caller.complain(action, register+n, l.Get(n).Type().String())))
}
