package patch

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// ArrayLimit is the first index that a table hashes. Keys below it come
// first in pairs, so seeded scripts depend on its value.
const ArrayLimit = 1 << 22

// Integer keys that would leave a table's array mostly empty are kept beside
// it, where the library does not look. Scripts cannot tell. Go must use Get,
// Set and Next on a script's table; Len and RawGetInt do for a list without holes.
const (
	smallArray  = 64 // An array may be this long however empty it is.
	slotsPerKey = 8  // Past that, it grows by at most this much for each key.
)

// An extension is what a table with sparse or removed keys needs beyond the library's
// fields. It is the first of the table's keys, and one that never has a value.
type extension struct {
	lua.LValue
	sparse    sortedItems // All are past the array, and none is next to it.
	densifyAt int         // With this many, see whether they have become dense.

	emptySlots, emptyKeys skipSet            // Next has found these places empty.
	hidden                map[lua.LValue]int // See restoreKeys.
	checked               int                // So many of the keys have been through restoreKeys.
	removed               map[lua.LValue]int // These keys have left these places, and Next has not met them since.
}

func (t *table) extension() *extension {
	if len(t.keys) == 0 {
		return nil
	}
	a, _ := t.keys[0].(*extension)
	return a
}

func (t *table) needExtension() *extension {
	if a := t.extension(); a != nil {
		return a
	}
	a := &extension{LValue: lua.LNil, densifyAt: 4, checked: len(t.keys) + 1}
	if t.k2i == nil {
		t.k2i = map[lua.LValue]int{}
	}
	for i, key := range t.keys {
		t.k2i[key] = i + 1
	}
	t.keys = slices.Insert(t.keys, 0, lua.LValue(a))
	return a
}

// IsNil is quicker than comparing with lua.LNil.
func IsNil(value lua.LValue) bool {
	_, ok := value.(*lua.LNilType)
	return ok
}

// ArrayIndex returns a key that is a whole number from 1 to below ArrayLimit, or else 0.
func ArrayIndex(key lua.LValue) int {
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n < ArrayLimit && n == lua.LNumber(int(n)) {
		return int(n)
	}
	return 0
}

// Get is rawget. Unlike t.RawGet, it finds sparse integer keys.
func Get(t *lua.LTable, key lua.LValue) lua.LValue {
	if i := ArrayIndex(key); i > 0 {
		return Element(t, i)
	}
	return t.RawGetH(key)
}

// Set is rawset. Unlike t.RawSet, it does not fill the gap before an integer key.
func Set(t *lua.LTable, key, value lua.LValue) {
	if i := ArrayIndex(key); i > 0 {
		SetElement(t, i, value)
	} else {
		t.RawSetH(key, value)
	}
}

// Element is t[i] for any i.
func Element(t *lua.LTable, i int) lua.LValue {
	if i < 1 || i >= ArrayLimit {
		return t.RawGetH(lua.LNumber(i))
	}
	if array := inside(t).array; i <= len(array) {
		return array[i-1]
	}
	if a := inside(t).extension(); a != nil {
		return a.sparse.get(i)
	}
	return lua.LNil
}

// SetElement is t[i] = value for any i.
func SetElement(outer *lua.LTable, i int, value lua.LValue) {
	t := inside(outer)
	a, size := t.extension(), len(t.array)
	switch {
	case i < 1 || i >= ArrayLimit:
		outer.RawSetH(lua.LNumber(i), value)
	case i <= size:
		if t.array[i-1] = value; a != nil {
			a.emptySlots.remove(i - 1)
		}
	case IsNil(value):
		if a != nil {
			a.sparse.remove(i)
		}
	case i <= max(smallArray, size+slotsPerKey):
		t.extend(i)
		t.array[i-1] = value
	default:
		a = t.needExtension()
		if a.sparse.set(i, value); a.sparse.count >= a.densifyAt {
			t.densify(a)
		}
	}
}

// extend lengthens the array, and moves in the sparse keys that it then reaches.
func (t *table) extend(size int) {
	a := t.extension()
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

// densify extends the array over as many sparse keys as are dense enough.
func (t *table) densify(a *extension) {
	size, count := len(t.array), 0
	for _, run := range a.sparse.runs {
		for _, item := range run {
			if count++; item.key <= len(t.array)+count*slotsPerKey {
				size = item.key
			}
		}
	}
	t.extend(size)
	a.densifyAt = 2*a.sparse.count + 4
}

// syncWithArray follows a change that the library made to the array.
func (t *table) syncWithArray() {
	if a := t.extension(); a != nil {
		a.emptySlots = skipSet{}
		for a.sparse.count > 0 && a.sparse.first().key <= len(t.array) {
			a.sparse.takeFirst()
		}
		t.extend(len(t.array))
	}
}

// Insert moves the items from a position on up by one, and stores a value there.
// The position is at least 1, and the list stays shorter than ArrayLimit.
func Insert(t *lua.LTable, position int, value lua.LValue) {
	if position <= len(inside(t).array) {
		t.Insert(position, lua.LNil)
	}
	inside(t).shift(position, 1)
	SetElement(t, position, value)
}

// Remove deletes the item at a position of a list that is shorter than ArrayLimit,
// and moves the later items down by one.
func Remove(t *lua.LTable, position int) {
	isLast := position == HighestIndex(t)
	SetElement(t, position, lua.LNil)
	if !isLast {
		t.Remove(position)
		inside(t).shift(position, -1)
	}
}

// shift renumbers the sparse keys from one on.
func (t *table) shift(from, by int) {
	if a := t.extension(); a != nil {
		a.sparse.shift(from, by)
		t.syncWithArray()
	}
}

// HighestIndex returns the highest integer key below ArrayLimit, or 0.
func HighestIndex(outer *lua.LTable) int {
	t := inside(outer)
	if a := t.extension(); a != nil && a.sparse.count > 0 {
		return a.sparse.last().key
	}
	// Trailing nils are dropped, so that no later call walks over them again.
	n := len(t.array)
	for n > 0 && IsNil(t.array[n-1]) {
		n--
	}
	t.array = t.array[:n]
	return n
}

// LookUp is object[key], with metamethods.
func LookUp(l *lua.LState, object, key lua.LValue) lua.LValue {
	if i := ArrayIndex(key); i > 0 {
		if t := holder(l, object, key, "__index"); t != nil {
			return Element(t, i)
		}
	}
	return l.GetTable(object, key)
}

// assign is object[key] = value for an array index, with metamethods.
func assign(l *lua.LState, object, key, value lua.LValue) {
	if t := holder(l, object, key, "__newindex"); t != nil {
		Set(t, key, value)
	} else {
		l.SetTable(object, key, value)
	}
}

// holder follows an event's metatables to the table that has a key, or else to the
// last. It returns nil if they end in a function or an error, as the library will find.
func holder(l *lua.LState, object, key lua.LValue, event string) *lua.LTable {
	for range lua.MaxTableGetLoop {
		t, isTable := object.(*lua.LTable)
		if isTable && (IsNil(t.Metatable) || !IsNil(Get(t, key))) {
			return t
		}
		if object = l.GetMetaField(object, event); IsNil(object) {
			return t
		}
		if object.Type() == lua.LTFunction {
			break
		}
	}
	return nil
}

// ContentsKey is the field of a metatable whose userdata holds a table's Contents.
const ContentsKey = "(contents)"

// Contents are those of an empty table that Go holds for it.
type Contents interface{ Len() int }

// ContentsOf returns nil for an ordinary table.
func ContentsOf(t *lua.LTable) (contents Contents) {
	if metatable, ok := t.Metatable.(*lua.LTable); ok {
		if holder, ok := metatable.RawGetString(ContentsKey).(*lua.LUserData); ok {
			contents, _ = holder.Value.(Contents)
		}
	}
	return contents
}

// Length finds a border of a table.
func Length(t *lua.LTable) int {
	n := HighestIndex(t)
	if n == 0 {
		if contents := ContentsOf(t); contents != nil {
			return contents.Len()
		}
	}
	if n < ArrayLimit-1 {
		return n
	}
	step := 1
	for ; step < 1<<40 && Element(t, n+step) != lua.LNil; step *= 2 {
		n += step
	}
	for step /= 2; step > 0; step /= 2 {
		if Element(t, n+step) != lua.LNil {
			n += step
		}
	}
	return n
}
