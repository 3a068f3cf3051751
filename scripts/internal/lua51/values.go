package lua51

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/text"
	"minebus/scripts/internal/lua51/patch"
)

// ToString converts a value as tostring does. Objects are numbered in the order
// in which they are first shown, so that output repeats from run to run.
func ToString(l *lua.LState, value lua.LValue) string {
	if s, ok := asString(value); ok {
		return s
	}
	if method := l.GetMetaField(value, "__tostring"); method != lua.LNil {
		s, ok := asString(callOne(l, method, value))
		if !ok {
			fail(l, "'__tostring' must return a string")
		}
		return s
	}
	if serial := stateOf(l).serials.of(value); serial > 0 {
		return fmt.Sprintf("%s: 0x%08x", value.Type(), serial)
	}
	return value.String()
}

func formatNumber(n float64) string {
	switch {
	case n == math.Trunc(n) && math.Abs(n) < 1e14 && n != 0:
		return strconv.FormatInt(int64(n), 10)
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

const spaces = " \t\n\v\f\r"

var numeral = text.Pattern(`^[-+]?(0[xX][[:xdigit:]]+|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)$`)

func parseNumber(s string) (float64, bool) {
	s = strings.Trim(s, spaces)
	if n, err := strconv.Atoi(s); err == nil {
		return float64(n), true
	}
	if !numeral().MatchString(s) {
		return 0, false
	}
	if strings.ContainsAny(s, "xX") {
		s += "p0"
	}
	n, _ := strconv.ParseFloat(s, 64) // Out of range is infinity, as in C.
	return n, true
}

func asString(value lua.LValue) (string, bool) {
	switch value := value.(type) {
	case lua.LString:
		return string(value), true
	case lua.LNumber:
		return formatNumber(float64(value)), true
	}
	return "", false
}

func number(n int) lua.LValue { return patch.Number(n) }

func badArgument(l *lua.LState, n int, problem string) {
	name := "?"
	if calls := frames(l, 2); len(calls) == 2 {
		name = calls[1].callee()
		if n > 1 && !quirksOf(l).plainErrors && calls[1].calleeKind() == "method" {
			n-- // The object is not counted.
		}
	}
	fail(l, "bad argument #%d to '%s' (%s)", n, name, problem)
}

func badType(l *lua.LState, n int, want string) {
	got := l.Get(n).Type().String()
	if n > l.GetTop() {
		got = "no value"
	}
	badArgument(l, n, want+" expected, got "+got)
}

func anyArg(l *lua.LState, n int) lua.LValue {
	if n > l.GetTop() {
		badArgument(l, n, "value expected")
	}
	return l.Get(n)
}

func stringArg(l *lua.LState, n int) string {
	s, ok := asString(l.Get(n))
	if !ok {
		badType(l, n, "string")
	}
	return s
}

func numberArg(l *lua.LState, n int) float64 {
	x, ok := asNumber(l, l.Get(n))
	if !ok {
		badType(l, n, "number")
	}
	return x
}

// intArg truncates, and clamps so that every processor gives the same answer.
func intArg(l *lua.LState, n int) int {
	x := numberArg(l, n)
	if math.IsNaN(x) {
		return 0
	}
	return int(max(-1<<53, min(x, 1<<53)))
}

func optionalInt(l *lua.LState, n, otherwise int) int {
	if l.Get(n) == lua.LNil {
		return otherwise
	}
	return intArg(l, n)
}

// tableArg returns the first argument.
func tableArg(l *lua.LState) *lua.LTable {
	t, ok := l.Get(1).(*lua.LTable)
	if !ok {
		badType(l, 1, "table")
	}
	if t == l.G.Global {
		stateOf(l).makeLazyGlobals()
	}
	Complete(t)
	return t
}

// arguments copies the stack from first on.
func arguments(l *lua.LState, first int) []lua.LValue {
	values := make([]lua.LValue, max(l.GetTop()-first+1, 0))
	for i := range values {
		values[i] = l.Get(first + i)
	}
	return values
}

// Push pushes the results of a Go function, and returns how many there are.
func Push(l *lua.LState, values ...lua.LValue) int {
	for _, value := range values {
		l.Push(value)
	}
	return len(values)
}

// callOne calls a function, unprotected, for one result.
func callOne(l *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	l.Push(fn)
	l.Call(Push(l, args...), 1)
	result := l.Get(-1)
	l.Pop(1)
	return result
}
