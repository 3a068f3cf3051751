package lua51

import (
	"sort"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

var tableLibrary = []function{
	{"concat", tableConcat}, {"getn", tableGetn}, {"insert", tableInsert}, {"maxn", tableMaxn},
	{"remove", tableRemove}, {"sort", tableSort},
}

func tableConcat(l *lua.LState) int {
	t, separator, joined := tableArg(l), "", buffer{l: l}
	if l.Get(2) != lua.LNil {
		separator = stringArg(l, 2)
	}
	for i, last := optionalInt(l, 3, 1), optionalInt(l, 4, patch.Length(t)); i <= last; i++ {
		part, ok := asString(patch.Element(t, i))
		if !ok {
			fail(l, "invalid value (%s) at index %d in table for 'concat'", patch.Element(t, i).Type(), i)
		}
		charge(l, 2)
		if joined.add(part); i < last {
			joined.add(separator)
		}
	}
	return Push(l, joined.value())
}

func tableGetn(l *lua.LState) int { return Push(l, number(patch.Length(tableArg(l)))) }

func tableInsert(l *lua.LState) int {
	if lazy := lazyOf(l.Get(1)); lazy != nil && l.GetTop() == 2 {
		if end := lazy.Len() + 1; lazy.source != nil { // Len may have completed it.
			lazy.set(number(end), l.Get(2))
			return 0
		}
	}
	t := tableArg(l)
	position := patch.Length(t) + 1
	switch l.GetTop() {
	case 2:
	case 3:
		end := position
		position = intArg(l, 2)
		if position >= 1 && position < end && end < patch.ArrayLimit {
			charge(l, (end-position)/16)
			patch.Insert(t, position, l.Get(3))
			return 0
		}
		charge(l, max(end-position, 0))
		for i := end; i > position; i-- {
			setElement(l, t, i, patch.Element(t, i-1))
		}
	default:
		fail(l, "wrong number of arguments to 'insert'")
	}
	setElement(l, t, position, l.Get(-1))
	return 0
}

func tableMaxn(l *lua.LState) int {
	highest := lua.LNumber(patch.HighestIndex(tableArg(l)))
	tableArg(l).ForEach(func(key, _ lua.LValue) {
		charge(l, 1)
		if n, ok := key.(lua.LNumber); ok {
			highest = max(highest, n)
		}
	})
	return Push(l, highest)
}

func tableRemove(l *lua.LState) int {
	t := tableArg(l)
	last := patch.Length(t)
	position := optionalInt(l, 2, last)
	if position < 1 || position > last {
		return 0
	}
	removed := patch.Element(t, position)
	if last < patch.ArrayLimit {
		charge(l, (last-position)/16)
		patch.Remove(t, position)
		return Push(l, removed)
	}
	charge(l, last-position)
	for i := position; i <= last; i++ {
		setElement(l, t, i, patch.Element(t, i+1))
	}
	return Push(l, removed)
}

// tableSort is stable, so that the order of ties does not depend on Go's version.
func tableSort(l *lua.LState) int {
	t, before := tableArg(l), l.Get(2)
	if before != lua.LNil && before.Type() != lua.LTFunction {
		badType(l, 2, "function")
	}
	values := make([]lua.LValue, patch.Length(t))
	for i := range values {
		values[i] = patch.Element(t, i+1)
	}
	sort.SliceStable(values, func(i, j int) bool {
		if charge(l, 2); before == lua.LNil {
			return l.LessThan(values[i], values[j])
		}
		return lua.LVAsBool(callOne(l, before, values[i], values[j]))
	})
	for i, value := range values {
		patch.SetElement(t, i+1, value)
	}
	return 0
}
