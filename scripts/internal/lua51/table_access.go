package lua51

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Integer keys that would leave a table's array mostly empty are kept beside
// it, where the library does not look. Scripts cannot tell. Go must use Get,
// Set and Next on a script's table; Len and RawGetInt do for a list without holes.
const (
	smallArray  = 64 // An array may be this long however empty it is.
	slotsPerKey = 8  // Past that, it grows by at most this much for each key.
)

// An annex is what a table with sparse or removed keys needs beyond the library's
// fields. It is the first of the table's keys, and one that never has a value.
type annex struct {
	lua.LValue
	sparse   sortedItems // All are past the array, and none is next to it.
	reviewAt int         // With this many, see whether they have become dense.

	emptySlots, emptyKeys skipSet            // Next has found these places empty.
	buried                map[lua.LValue]int // See unbury.
	checked               int                // So many of the keys have been through unbury.
}

func (t *table) annex() *annex {
	if len(t.keys) == 0 {
		return nil
	}
	a, _ := t.keys[0].(*annex)
	return a
}

func (t *table) needAnnex() *annex {
	if a := t.annex(); a != nil {
		return a
	}
	a := &annex{LValue: lua.LNil, reviewAt: 4, checked: len(t.keys) + 1}
	if t.k2i == nil {
		t.k2i = map[lua.LValue]int{}
	}
	for i, key := range t.keys {
		t.k2i[key] = i + 1
	}
	t.keys = slices.Insert(t.keys, 0, lua.LValue(a))
	return a
}

// isNil is quicker than comparing with lua.LNil.
func isNil(value lua.LValue) bool {
	_, ok := value.(*lua.LNilType)
	return ok
}

// arrayIndex returns a key that is a whole number from 1 to below arrayLimit, or else 0.
func arrayIndex(key lua.LValue) int {
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n < arrayLimit && n == lua.LNumber(int(n)) {
		return int(n)
	}
	return 0
}

// Get is rawget. Unlike t.RawGet, it finds sparse integer keys.
func Get(t *lua.LTable, key lua.LValue) lua.LValue {
	if i := arrayIndex(key); i > 0 {
		return element(t, i)
	}
	return t.RawGetH(key)
}

// Set is rawset. Unlike t.RawSet, it does not fill the gap before an integer key.
func Set(t *lua.LTable, key, value lua.LValue) {
	if i := arrayIndex(key); i > 0 {
		setElement(t, i, value)
	} else {
		t.RawSetH(key, value)
	}
}

// element is t[i] for any i.
func element(t *lua.LTable, i int) lua.LValue {
	if i < 1 || i >= arrayLimit {
		return t.RawGetH(lua.LNumber(i))
	}
	if array := inside(t).array; i <= len(array) {
		return array[i-1]
	}
	if a := inside(t).annex(); a != nil {
		return a.sparse.get(i)
	}
	return lua.LNil
}

// setElement is t[i] = value for any i.
func setElement(outer *lua.LTable, i int, value lua.LValue) {
	t := inside(outer)
	a, size := t.annex(), len(t.array)
	switch {
	case i < 1 || i >= arrayLimit:
		outer.RawSetH(lua.LNumber(i), value)
	case i <= size:
		if t.array[i-1] = value; a != nil {
			a.emptySlots.remove(i - 1)
		}
	case isNil(value):
		if a != nil {
			a.sparse.remove(i)
		}
	case i <= max(smallArray, size+slotsPerKey):
		t.extend(i)
		t.array[i-1] = value
	default:
		a = t.needAnnex()
		if a.sparse.set(i, value); a.sparse.count >= a.reviewAt {
			t.review(a)
		}
	}
}

// extend lengthens the array, and moves in the sparse keys that it then reaches.
func (t *table) extend(size int) {
	a := t.annex()
	if t.array == nil {
		t.array = make([]lua.LValue, 0, max(size, 8))
	}
	for {
		t.array = slices.Grow(t.array, max(size-len(t.array), 0))
		for len(t.array) < size {
			if a != nil {
				a.emptySlots.remove(len(t.array))
			}
			t.array = append(t.array, lua.LNil)
		}
		if a == nil || a.sparse.count == 0 || a.sparse.first().key > size+1 {
			return
		}
		first := a.sparse.takeFirst()
		if size = max(size, first.key); first.key > len(t.array) {
			a.emptySlots.remove(len(t.array))
			t.array = append(t.array, lua.LNil)
		}
		t.array[first.key-1] = first.value
	}
}

// review extends the array over as many sparse keys as are dense enough.
func (t *table) review(a *annex) {
	size, count := len(t.array), 0
	for _, run := range a.sparse.runs {
		for _, item := range run {
			if count++; item.key <= len(t.array)+count*slotsPerKey {
				size = item.key
			}
		}
	}
	t.extend(size)
	a.reviewAt = 2*a.sparse.count + 4
}

// settle follows a change that the library made to the array.
func (t *table) settle() {
	if a := t.annex(); a != nil {
		a.emptySlots = skipSet{}
		for a.sparse.count > 0 && a.sparse.first().key <= len(t.array) {
			a.sparse.takeFirst()
		}
		t.extend(len(t.array))
	}
}

// shift renumbers the sparse keys from one on, as table.insert and table.remove do.
func (t *table) shift(from, by int) {
	if a := t.annex(); a != nil {
		a.sparse.shift(from, by)
		t.settle()
	}
}

// highestIndex returns the highest integer key below arrayLimit, or 0.
func (t *table) highestIndex() int {
	if a := t.annex(); a != nil && a.sparse.count > 0 {
		return a.sparse.last().key
	}
	// Trailing nils are dropped, so that no later call walks over them again.
	n := len(t.array)
	for n > 0 && isNil(t.array[n-1]) {
		n--
	}
	t.array = t.array[:n]
	return n
}

// lookUp is object[key], with metamethods.
func lookUp(l *lua.LState, object, key lua.LValue) lua.LValue {
	if i := arrayIndex(key); i > 0 {
		if t := holder(l, object, i, "__index"); t != nil {
			return element(t, i)
		}
	}
	return l.GetTable(object, key)
}

// assign is object[i] = value, with metamethods.
func assign(l *lua.LState, object lua.LValue, i int, value lua.LValue) {
	if t := holder(l, object, i, "__newindex"); t != nil {
		setElement(t, i, value)
	} else {
		l.SetTable(object, number(i), value)
	}
}

// holder follows an event's metatables to the table that has i, or else to the
// last. It returns nil if they end in a function or an error, as the library will find.
func holder(l *lua.LState, object lua.LValue, i int, event string) *lua.LTable {
	for range lua.MaxTableGetLoop {
		t, isTable := object.(*lua.LTable)
		if isTable && (isNil(t.Metatable) || !isNil(element(t, i))) {
			return t
		}
		if object = l.GetMetaField(object, event); isNil(object) {
			return t
		}
		if object.Type() == lua.LTFunction {
			break
		}
	}
	return nil
}

func baseRawget(l *lua.LState) int { return Push(l, Get(tableArg(l), anyArg(l, 2))) }

func baseRawset(l *lua.LState) int {
	t, key, value := tableArg(l), anyArg(l, 2), anyArg(l, 3)
	if i := arrayIndex(key); i > 0 {
		setElement(t, i, value)
	} else {
		l.RawSet(t, key, value) // This refuses nil and NaN.
	}
	return Push(l, t)
}
