package lua51

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

// A Source has the first contents of a LazyTable.
type Source interface {
	// Get makes the value of a key, or returns lua.LNil. It is called at most once for each key that has one.
	Get(key lua.LValue) lua.LValue
	// Keys returns all keys, in the order for pairs.
	Keys() []lua.LValue
	// Len returns the length, if the contents are known to be a list.
	Len() (length int, isList bool)
}

// A LazyTable makes each value when a script first reads it. To the script it is an
// ordinary table. It stays empty, behind a metatable, while it is only indexed, assigned
// to, measured and appended to. Any other use, such as pairs, completes it.
type LazyTable struct {
	Table *lua.LTable

	source Source                    // nil once it is complete
	values map[lua.LValue]lua.LValue // what has been read or assigned, with lua.LNil for what was removed
	keys   []lua.LValue              // of values, in order of first use
	// length is no less than the highest index in use. The source's counts once measured is set.
	length   int
	measured bool
}

var (
	lazyIndex = &lua.LFunction{IsG: true, GFunction: func(l *lua.LState) int {
		return Push(l, lazyOf(l.Get(1)).Get(l.Get(2)))
	}}
	lazyAssign = &lua.LFunction{IsG: true, GFunction: func(l *lua.LState) int {
		t, key := lazyOf(l.Get(1)), l.Get(2)
		if n, isNumber := key.(lua.LNumber); key == lua.LNil || isNumber && math.IsNaN(float64(n)) {
			l.RawSet(t.Table, key, l.Get(3)) // This raises the usual error.
		}
		t.set(key, l.Get(3))
		return 0
	}}
)

// NewLazyTable makes a table with the contents of a source. It cannot be in a snapshot.
func NewLazyTable(l *lua.LState, source Source) *LazyTable {
	t, metatable := &LazyTable{Table: l.CreateTable(0, 1), source: source}, l.CreateTable(0, 3)
	metatable.RawSetString("__index", lazyIndex)
	metatable.RawSetString("__newindex", lazyAssign)
	metatable.RawSetString(patch.ContentsKey, &lua.LUserData{Value: t})
	t.Table.Metatable = metatable
	return t
}

// lazyOf returns nil unless a value is a lazy table that is not complete.
func lazyOf(value lua.LValue) (t *LazyTable) {
	if table, ok := value.(*lua.LTable); ok {
		t, _ = patch.ContentsOf(table).(*LazyTable)
	}
	return t
}

// Get returns the present value of a key.
func (t *LazyTable) Get(key lua.LValue) lua.LValue {
	if t.source == nil {
		return Get(t.Table, key)
	}
	value, known := t.values[key]
	if !known {
		if value = t.source.Get(key); value != lua.LNil {
			t.set(key, value)
		}
	}
	return value
}

func (t *LazyTable) set(key, value lua.LValue) {
	if t.values == nil {
		t.values = map[lua.LValue]lua.LValue{}
	}
	if _, known := t.values[key]; !known {
		t.keys = append(t.keys, key)
	}
	t.values[key] = value
	if value != lua.LNil {
		t.length = max(t.length, patch.ArrayIndex(key))
	}
}

// Used returns the keys that have been read or assigned to, unless the table is complete.
func (t *LazyTable) Used() (keys []lua.LValue, complete bool) { return t.keys, t.source == nil }

// Len is Lua's operator #.
func (t *LazyTable) Len() int {
	first, isList := t.source.Len()
	if !isList {
		Complete(t.Table)
		return patch.Length(t.Table)
	}
	if !t.measured {
		t.length, t.measured = max(t.length, first), true
	}
	if t.length > 0 && t.Get(number(t.length)) == lua.LNil {
		t.length--
	}
	if t.length > 0 && t.Get(number(t.length)) == lua.LNil { // More than the last item has gone.
		Complete(t.Table)
		return patch.Length(t.Table)
	}
	return t.length
}

// Complete makes a lazy table an ordinary one, and leaves any other value alone. Go
// must call it before it reads a script's table in any other way than by Pairs.
func Complete(value lua.LValue) {
	t := lazyOf(value)
	if t == nil {
		return
	}
	for _, key := range t.source.Keys() {
		item, known := t.values[key]
		if !known {
			item = t.source.Get(key)
		}
		Set(t.Table, key, item)
	}
	for _, key := range t.keys {
		Set(t.Table, key, t.values[key])
	}
	t.Table.Metatable, t.source, t.values, t.keys = lua.LNil, nil, nil, nil
}
