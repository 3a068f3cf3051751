// Package expect is the Lua function expect, with which scripts and scenarios check values.
package expect

import (
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/text"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/mines"
)

// Unmet is the message of a failed expectation.
type Unmet string

func (u Unmet) Error() string { return string(u) }

// Install gives a host the global expect, before its script runs.
func Install(h *host.Host) {
	l := h.Lua.L
	c := checker{host: h, find: l.GetField(l.GetGlobal("string"), "find")}
	expectations := host.NewClass(l, "expect(...)", c.matchers())
	l.SetGlobal("expect", l.NewFunction(func(l *lua.LState) int {
		e := expectation{value: l.Get(1)}
		if l.Get(2).Type() != lua.LTNumber { // a number is the second result of machine:call
			e.what = l.OptString(2, "")
		}
		return lua51.Push(l, expectations.New(l, e))
	}))
}

// A checker is what the matchers of one Lua state need.
type checker struct {
	host *host.Host
	find lua.LValue // string.find, whatever the script does to that
}

// An expectation is a value under test, and what the script calls it.
type expectation struct {
	value lua.LValue
	what  string
}

// A matcher returns what is wrong with a value, or "". Its own argument is the
// second on the stack.
type matcher func(l *lua.LState, actual lua.LValue) string

func (c checker) matchers() map[string]lua.LGFunction {
	methods := map[string]lua.LGFunction{}
	for name, match := range map[string]matcher{
		"to_equal":       toEqual,
		"to_equal_word":  toEqualWord,
		"not_to_equal":   notToEqual,
		"to_be_true":     toBe(lua.LTrue),
		"to_be_false":    toBe(lua.LFalse),
		"to_contain":     toContain,
		"to_match":       c.toMatch,
		"to_be_at_least": toBeWithin("at least", func(actual, bound lua.LNumber) bool { return actual >= bound }),
		"to_be_at_most":  toBeWithin("at most", func(actual, bound lua.LNumber) bool { return actual <= bound }),
		"to_show":        func(l *lua.LState, actual lua.LValue) string { return mines.ToShow(c.host, l, actual, Show) },
	} {
		methods[name] = func(l *lua.LState) int {
			e := host.Self[expectation](l)
			if problem := match(l, e.value); problem != "" {
				if e.what != "" {
					problem = e.what + ": " + problem
				}
				c.host.Lua.Raise(l, Unmet(problem))
			}
			return 0
		}
	}
	return methods
}

func expected(wanted string, actual lua.LValue) string {
	return fmt.Sprintf("expected %s, but got %s", wanted, Show(actual))
}

func toEqual(l *lua.LState, actual lua.LValue) string {
	wanted := l.CheckAny(2)
	d := compare(l, wanted, actual)
	if d == nil {
		return ""
	}
	problem := d.describe(wanted, actual)
	if sameWord(d.wanted, d.actual) {
		problem += "\nthese are the same 32 bits, signed and unsigned: compare them with to_equal_word"
	}
	return problem
}

func toEqualWord(l *lua.LState, actual lua.LValue) string {
	wanted := l.CheckAny(2)
	d := compareBy(l, sameWord, wanted, actual)
	if d == nil {
		return ""
	}
	problem := d.describe(wanted, actual)
	if word, ok := asWord(d.actual); ok && word > math.MaxInt32 && d.actual == lua.LNumber(word) {
		problem += fmt.Sprintf(" (signed, %d)", int32(word))
	}
	return problem
}

// describe words a difference within two values.
func (d *difference) describe(wanted, actual lua.LValue) string {
	problem := expected(Show(wanted), actual)
	if d.path != "" {
		problem += fmt.Sprintf("\nat %s: %s", d.path, expected(Show(d.wanted), d.actual))
	}
	return problem + WhereTextsDiffer(d.wanted, d.actual)
}

// WhereTextsDiffer points into strings that are too long to compare by eye.
func WhereTextsDiffer(wanted, actual lua.LValue) string {
	const short, context = 40, 20
	a, _ := wanted.(lua.LString)
	b, _ := actual.(lua.LString)
	if min(len(a), len(b)) <= short {
		return ""
	}
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	around := func(s lua.LString) lua.LString { return s[max(i-context, 0):min(i+context, len(s))] }
	return fmt.Sprintf("\nthey part at byte %d, in line %d: %s", i+1, strings.Count(string(a[:i]), "\n")+1, expected(Show(around(a)), around(b)))
}

func notToEqual(l *lua.LState, actual lua.LValue) string {
	if compare(l, l.CheckAny(2), actual) != nil {
		return ""
	}
	return "expected anything but " + Show(actual)
}

func toBe(wanted lua.LBool) matcher {
	return func(_ *lua.LState, actual lua.LValue) string {
		if actual == wanted {
			return ""
		}
		return expected(Show(wanted), actual)
	}
}

func toBeWithin(relation string, holds func(actual, bound lua.LNumber) bool) matcher {
	return func(l *lua.LState, actual lua.LValue) string {
		bound := l.CheckNumber(2)
		if number, ok := actual.(lua.LNumber); ok && holds(number, bound) {
			return ""
		}
		return expected(relation+" "+Show(bound), actual)
	}
}

func toContain(l *lua.LState, actual lua.LValue) string {
	item := l.CheckAny(2)
	switch whole := actual.(type) {
	case lua.LString:
		if part := l.CheckString(2); strings.Contains(string(whole), part) || strings.Contains(text.Legible(string(whole)), part) {
			return ""
		}
	case *lua.LTable:
		for _, value := range lua51.Pairs(whole) {
			if compare(l, item, value) == nil {
				return ""
			}
		}
	}
	return expected("something that contains "+Show(item), actual)
}

func (c checker) toMatch(l *lua.LState, actual lua.LValue) string {
	pattern := lua.LString(l.CheckString(2))
	var readings []string
	if raw, ok := actual.(lua.LString); ok {
		readings = slices.Compact([]string{string(raw), text.Legible(string(raw))})
	}
	for _, reading := range readings {
		l.Push(c.find)
		l.Push(lua.LString(reading))
		l.Push(pattern)
		l.Call(2, 1)
		if lua.LVAsBool(l.Get(-1)) {
			return ""
		}
	}
	return expected("a text that matches "+Show(pattern), actual)
}
