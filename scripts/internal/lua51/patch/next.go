package patch

import (
	"math/bits"

	lua "github.com/yuin/gopher-lua"
)

// Next is Lua's next: integer keys from 1 to below 2^22 in ascending order, then
// the rest in the order in which each was first set. Unlike t.Next, it finds sparse
// integer keys, and does not walk over the same removed keys again and again.
func Next(outer *lua.LTable, key lua.LValue) (next, value lua.LValue) {
	t, i := inside(outer), ArrayIndex(key)
	if i == 0 && !IsNil(key) {
		return t.nextHashed(key)
	}
	if slot := t.nextSlot(i); slot < len(t.array) {
		return Number(slot + 1), t.array[slot]
	}
	if a := t.extension(); a != nil {
		if found, ok := a.sparse.after(i); ok {
			return Number(found.key), found.value
		}
	}
	return t.nextHashed(lua.LNil)
}

// nextSlot returns the first place of the array, from i on, that is not nil.
func (t *table) nextSlot(i int) int {
	for end := i + smallArray; i < end; i++ {
		if i >= len(t.array) || !IsNil(t.array[i]) {
			return i
		}
	}
	empty := &t.needExtension().emptySlots
	for i = empty.skip(i); i < len(t.array) && IsNil(t.array[i]); i = empty.skip(i + 1) {
		empty.add(i)
	}
	return i
}

// nextHashed goes on from a key that is no array index, or from the start.
func (t *table) nextHashed(key lua.LValue) (next, value lua.LValue) {
	const shortWalk = 8
	a, i := t.extension(), 0
	if a != nil {
		t.restoreKeys(a)
	}
	if !IsNil(key) {
		place, listed := t.k2i[key]
		if !listed && a != nil {
			place = max(a.hidden[key], a.removed[key], 1)
		}
		i = place + 1
	}
	if a == nil {
		for end := i + shortWalk; i < end; i++ {
			if i >= len(t.keys) {
				return lua.LNil, lua.LNil
			}
			if value := t.outside().RawGetH(t.keys[i]); !IsNil(value) {
				return t.keys[i], value
			}
		}
		a, i = t.needExtension(), i+1
	}
	for i = a.emptyKeys.skip(max(i, 1)); i < len(t.keys); i = a.emptyKeys.skip(i + 1) {
		if value := t.outside().RawGetH(t.keys[i]); !IsNil(value) {
			if a.removed != nil {
				delete(a.removed, t.keys[i])
			}
			return t.keys[i], value
		}
		if a.hidden == nil {
			a.hidden = map[lua.LValue]int{}
		}
		a.emptyKeys.add(i)
		a.hidden[t.keys[i]] = i
		delete(t.k2i, t.keys[i])
	}
	return lua.LNil, lua.LNil
}

// restoreKeys gives keys that were removed and set again their old places. A key that
// Next skips is hidden from the library, which therefore lists it anew when it is set.
func (t *table) restoreKeys(a *extension) {
	if a.checked == len(t.keys) {
		return
	}
	kept := t.keys[:a.checked]
	for _, key := range t.keys[a.checked:] {
		place, wasHidden := a.hidden[key]
		if wasHidden {
			delete(a.hidden, key)
			a.emptyKeys.remove(place)
		} else {
			place, kept = len(kept), append(kept, key)
		}
		t.k2i[key] = place
	}
	t.keys, a.checked = kept, len(kept)
}

// A skipSet is a set of places that finds the end of a long run of them quickly.
type skipSet struct {
	words []uint64
	full  *skipSet // These words have every bit set.
}

func (s *skipSet) add(i int) {
	for len(s.words) <= i/64 {
		s.words = append(s.words, 0)
	}
	if s.words[i/64] |= 1 << (i % 64); ^s.words[i/64] == 0 {
		if s.full == nil {
			s.full = &skipSet{}
		}
		s.full.add(i / 64)
	}
}

func (s *skipSet) remove(i int) {
	for ; s != nil && i/64 < len(s.words); s, i = s.full, i/64 {
		s.words[i/64] &^= 1 << (i % 64)
	}
}

// skip returns the first place from i on that is not in the set.
func (s *skipSet) skip(i int) int {
	for s != nil && i/64 < len(s.words) {
		if free := ^s.words[i/64] >> (i % 64); free != 0 {
			return i + bits.TrailingZeros64(free)
		}
		i = s.full.skip(i/64+1) * 64
	}
	return i
}
