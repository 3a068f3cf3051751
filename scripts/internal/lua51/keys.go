package lua51

import (
	"cmp"
	"iter"

	lua "github.com/yuin/gopher-lua"
)

// Pairs yields a table's keys and values in the order of Next.
func Pairs(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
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
