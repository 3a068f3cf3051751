package luadevice

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

// This file has pairs and next. They go in sorted order, because a table's own
// order depends on its history, which a restore loses.

func sortedKeys(table *lua.LTable) []lua.LValue {
	var keys []lua.LValue
	for key := range lua51.Pairs(table) {
		keys = append(keys, key)
	}
	slices.SortStableFunc(keys, lua51.CompareKeys)
	return keys
}

// A walk goes through the keys that a table had when it began.
type walk struct {
	table *lua.LTable
	last  lua.LValue // the key that it gave last
	rest  []lua.LValue
}

// step pushes the next key that still has a value and that value, or else nil.
func (w *walk) step(l *lua.LState) int {
	for len(w.rest) > 0 {
		w.last, w.rest = w.rest[0], w.rest[1:]
		if value := lua51.Get(w.table, w.last); value != lua.LNil {
			return lua51.Push(l, w.last, value)
		}
	}
	return lua51.Push(l, lua.LNil)
}

func sortedPairs(l *lua.LState) int {
	table := l.CheckTable(1)
	w := &walk{table: table, rest: sortedKeys(table)}
	return lua51.Push(l, l.NewFunction(w.step))
}

// sortedNext keeps its walks, so that a loop sorts a table only once. As in any
// Lua, such a loop may miss a key that is added on the way.
func (d *Device) sortedNext(l *lua.LState) int {
	const mostWalks = 256 // bounds the memory of those that are never finished
	table, after := l.CheckTable(1), l.Get(2)
	if after == lua.LNil {
		delete(d.walks, table)
		return pushFirst(l, table)
	}
	w := d.walks[table]
	if w == nil || w.last != after || !d.edition.keepsWalks {
		if len(d.walks) == mostWalks {
			clear(d.walks)
		}
		w = walkAfter(table, after)
		d.walks[table] = w
	}
	if len(w.rest) == 0 {
		delete(d.walks, table)
	}
	return w.step(l)
}

// pushFirst is next(table), which often only asks whether the table is empty.
func pushFirst(l *lua.LState, table *lua.LTable) int {
	var first lua.LValue
	for key := range lua51.Pairs(table) {
		if first == nil || lua51.CompareKeys(key, first) < 0 {
			first = key
		}
	}
	if first == nil {
		return lua51.Push(l, lua.LNil)
	}
	return lua51.Push(l, first, lua51.Get(table, first))
}

func walkAfter(table *lua.LTable, after lua.LValue) *walk {
	keys := sortedKeys(table)
	next := slices.Index(keys, after) + 1
	if next == 0 { // it was removed on the way
		next, _ = slices.BinarySearchFunc(keys, after, lua51.CompareKeys)
	}
	return &walk{table: table, rest: keys[next:]}
}
