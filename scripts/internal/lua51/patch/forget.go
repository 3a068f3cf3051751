package patch

import (
	lua "github.com/yuin/gopher-lua"
)

// The library lists every key that a table has ever had, and a key that is set again
// takes its old place. Under a Meter with ForgetsKeys, a removed key leaves the list at
// once. Only Next still knows its place, until DropRemovedKeys, so that a loop may clear fields.

// Removing must be called before Go sets a key to nil on behalf of Lua.
func (m *Meter) Removing(outer *lua.LTable, key lua.LValue) {
	if !m.ForgetsKeys || ArrayIndex(key) > 0 || IsNil(outer.RawGetH(key)) {
		return
	}
	t := inside(outer)
	a := t.needExtension()
	t.restoreKeys(a)
	if a.removed == nil {
		a.removed = map[lua.LValue]int{}
		m.shrunk = append(m.shrunk, t)
	}
	place := t.k2i[key]
	if a.removed[key] == 0 {
		a.removed[key] = place
	}
	a.emptyKeys.add(place)
	t.keys[place] = lua.LNil
	delete(t.k2i, key)
}

// KeepPlace puts the current key of a loop back where the loop found it, if the loop's body
// has removed it and set it again. Going on from the last place would skip all other keys.
func KeepPlace(outer *lua.LTable, key lua.LValue) {
	t := inside(outer)
	a := t.extension()
	if a == nil || a.removed[key] == 0 || IsNil(outer.RawGetH(key)) {
		return
	}
	t.restoreKeys(a)
	place, last := a.removed[key], t.k2i[key]
	a.emptyKeys.add(last)
	a.emptyKeys.remove(place)
	t.keys[last], t.keys[place], t.k2i[key] = lua.LNil, key, place
	delete(a.removed, key)
}

// beforeStore calls Removing if an instruction that stores in a table will store nil.
func (m *Meter) beforeStore(l *lua.LState, instruction uint32) {
	r := threadOf(l)
	var object, key, value lua.LValue
	if op, a, b, c := Decode(instruction); op == lua.OP_SETGLOBAL {
		function := r.currentFrame.Fn
		object, key, value = function.Env, function.Proto.Constants[instruction&jumpMask], r.operand(a)
	} else {
		object, key, value = r.operand(a), r.operand(b), r.operand(c)
	}
	if !IsNil(value) {
		return
	}
	if t := holder(l, object, key, "__newindex"); t != nil {
		m.Removing(t, key)
	}
}

// DropRemovedKeys lets go of the keys that have been removed since it was last called.
func (m *Meter) DropRemovedKeys() {
	for _, t := range m.shrunk {
		t.extension().removed = nil
		if len(t.keys) > 2*len(t.k2i)+smallHash {
			t.rebuild(t.appendPairs(nil))
		}
	}
	clear(m.shrunk)
	m.shrunk = m.shrunk[:0]
}

// CanContinue reports whether Next knows where a key is.
func CanContinue(outer *lua.LTable, key lua.LValue) bool {
	t := inside(outer)
	if IsNil(key) || ArrayIndex(key) > 0 {
		return true
	}
	if _, listed := t.k2i[key]; listed {
		return true
	}
	a := t.extension()
	return a != nil && (a.removed[key] > 0 || a.hidden[key] > 0)
}
