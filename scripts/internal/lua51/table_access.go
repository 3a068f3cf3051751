package lua51

import (
	"cmp"
	"iter"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

// Pairs yields a table's keys and values in the order of Next.
func Pairs(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		Complete(table)
		for key, value := Next(table, lua.LNil); key != lua.LNil; key, value = Next(table, key) {
			if !yield(key, value) {
				return
			}
		}
	}
}

// CompareKeys puts booleans first, then numbers, then strings. Other keys of
// one type are equal. Digests depend on this order, so it can never change.
func CompareKeys(a, b lua.LValue) int {
	switch {
	case a.Type() != b.Type() || a.Type() > lua.LTString:
		return cmp.Compare(a.Type(), b.Type())
	case a.Type() == lua.LTNumber:
		return cmp.Compare(a.(lua.LNumber), b.(lua.LNumber))
	}
	return cmp.Compare(a.String(), b.String())
}

// Get is rawget. Unlike t.RawGet, it finds sparse integer keys.
func Get(t *lua.LTable, key lua.LValue) lua.LValue { return patch.Get(t, key) }

// Set is rawset. Unlike t.RawSet, it does not fill the gap before an integer key.
func Set(t *lua.LTable, key, value lua.LValue) { patch.Set(t, key, value) }

// Next is Lua's next. Unlike t.Next, it finds sparse integer keys.
func Next(t *lua.LTable, key lua.LValue) (next, value lua.LValue) { return patch.Next(t, key) }

var nextFunction = &lua.LFunction{IsG: true, GFunction: func(l *lua.LState) int { return advance(l, true) }}

func basePairs(l *lua.LState) int { return Push(l, nextFunction, tableArg(l), lua.LNil) }

func baseNext(l *lua.LState) int { return advance(l, false) }

// advance is next, and the iterator of a loop over pairs.
func advance(l *lua.LState, inLoop bool) int {
	t, previous := tableArg(l), l.Get(2)
	if patch.MeterOf(l).ForgetsKeys {
		if !patch.CanContinue(t, previous) {
			fail(l, "invalid key to 'next'; a table forgets a removed key when the frame ends")
		}
		if inLoop {
			patch.KeepPlace(t, previous)
		}
	}
	key, value := Next(t, previous)
	if l.Push(key); patch.IsNil(key) {
		return 1
	}
	l.Push(value)
	return 2
}

// setElement is patch.SetElement for an index that may be outside the array's range.
func setElement(l *lua.LState, t *lua.LTable, i int, value lua.LValue) {
	if patch.IsNil(value) {
		patch.MeterOf(l).Removing(t, number(i))
	}
	patch.SetElement(t, i, value)
}

func baseRawget(l *lua.LState) int { return Push(l, Get(tableArg(l), anyArg(l, 2))) }

func baseRawset(l *lua.LState) int {
	t, key, value := tableArg(l), anyArg(l, 2), anyArg(l, 3)
	if patch.IsNil(value) {
		patch.MeterOf(l).Removing(t, key)
	}
	if i := patch.ArrayIndex(key); i > 0 {
		patch.SetElement(t, i, value)
	} else {
		l.RawSet(t, key, value) // This refuses nil and NaN.
	}
	return Push(l, t)
}
