package patch

import (
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// These are roughly the bytes that the library uses. They decide where a game
// passes its memory limit, so they are the same on every processor.
const (
	valueBytes    = 16
	elementBytes  = 24  // An item of a list, with its number.
	fieldBytes    = 96  // Any other key, in two maps and a list.
	objectBytes   = 96  // An empty table, a function or a userdata.
	hashBytes     = 384 // The maps of a table that has fields.
	threadBytes   = 2048
	longString    = 64 // From this length on, a string that is shared counts once.
	smallHash     = 8  // A table may list this many removed keys however few it has.
	emptiestArray = 2 * slotsPerKey
)

// Weighty is the value of a userdata that has memory to itself, which counts as part of the heap.
type Weighty interface {
	// Weight returns the number of bytes.
	Weight() int64
}

// A Heap is a copy of all that Lua can change in the objects that some roots lead to.
// It refers to the objects themselves, so that restoring it keeps their identities.
type Heap struct {
	tables    []savedTable
	values    []lua.LValue // Each table's array and then its pairs, in the order of tables.
	functions []savedFunction
	upvalues  []savedUpvalue
	weight    int64
}

type savedTable struct {
	table        *table
	metatable    lua.LValue
	array, pairs int // It has so many of Heap.values.
}

type savedFunction struct {
	function *lua.LFunction
	env      *lua.LTable
}

type savedUpvalue struct {
	upvalue *lua.Upvalue
	value   lua.LValue
}

// Save copies a heap while no Lua is running. It reserves room by an earlier copy, which may be nil.
func Save(roots []lua.LValue, earlier *Heap) *Heap {
	w := walker{saves: true}
	if earlier != nil {
		w.tables = make([]savedTable, 0, len(earlier.tables)*9/8)
		w.values = make([]lua.LValue, 0, len(earlier.values)*9/8)
		w.functions = make([]savedFunction, 0, len(earlier.functions)*9/8)
		w.upvalues = make([]savedUpvalue, 0, len(earlier.upvalues)*9/8)
	}
	w.walk(roots)
	return new(w.Heap)
}

// Weigh estimates the bytes that some roots lead to. The answer does not depend on
// the garbage collector, nor on whether the heap has been saved or restored.
func Weigh(roots []lua.LValue) int64 {
	var w walker
	w.walk(roots)
	return w.weight
}

// Stack returns the values on a thread's stack.
func Stack(l *lua.LState) []lua.LValue {
	registers := threadOf(l).reg
	return registers.array[:registers.top]
}

// Size estimates the bytes that the copy keeps alive, if it shares no object with another.
func (h *Heap) Size() int {
	return int(h.weight) + valueBytes*(cap(h.values)+3*cap(h.tables)+cap(h.functions)+2*cap(h.upvalues))
}

// Restore puts every object back as it was, while no Lua is running.
func (h *Heap) Restore() {
	values := h.values
	for _, saved := range h.tables {
		t, array, pairs := saved.table, values[:saved.array], values[saved.array:][:saved.pairs]
		values = values[saved.array+saved.pairs:]
		t.Metatable = saved.metatable
		clear(t.array)
		t.array = append(t.array[:0], array...)
		if !t.overwrite(pairs) {
			t.rebuild(pairs)
		}
	}
	for _, saved := range h.functions {
		saved.function.Env = saved.env
	}
	for _, saved := range h.upvalues {
		saved.upvalue.SetValue(saved.value)
	}
}

// A walker visits each object once. It has its own list of work, since a chain of objects may be long.
type walker struct {
	Heap
	saves   bool
	seen    map[unsafe.Pointer]struct{}
	strings map[*byte]int // So many bytes have been counted from each address.
	pending []lua.LValue
}

func (w *walker) walk(roots []lua.LValue) {
	w.seen = make(map[unsafe.Pointer]struct{}, cap(w.tables)+cap(w.functions)+cap(w.upvalues))
	w.strings = map[*byte]int{}
	for _, root := range roots {
		w.visit(root)
	}
	for len(w.pending) > 0 {
		last := len(w.pending) - 1
		object := w.pending[last]
		w.pending = w.pending[:last]
		switch object := object.(type) {
		case *lua.LTable:
			w.addTable(inside(object))
		case *lua.LFunction:
			w.addFunction(object)
		case *lua.LUserData:
			w.visit(object.Metatable)
			if value, ok := object.Value.(Weighty); ok {
				w.weight += value.Weight()
			}
		}
	}
}

// isNew notes an address, and reports whether this is the first time.
func (w *walker) isNew(address unsafe.Pointer) bool {
	count := len(w.seen)
	w.seen[address] = struct{}{}
	return len(w.seen) > count
}

func (w *walker) visit(value lua.LValue) {
	var address unsafe.Pointer
	switch value := value.(type) {
	case lua.LString:
		w.addString(string(value))
		return
	case *lua.LState:
		w.weight += threadBytes
		return
	case *lua.LFunction:
		if value.IsG && len(value.Upvalues) == 0 {
			return // Lua can change nothing in it.
		}
		address = unsafe.Pointer(value)
	case *lua.LTable:
		address = unsafe.Pointer(value)
	case *lua.LUserData:
		address = unsafe.Pointer(value)
	default:
		return
	}
	if w.isNew(address) {
		w.weight += objectBytes
		w.pending = append(w.pending, value)
	}
}

func (w *walker) addString(text string) {
	counted := 0
	if len(text) >= longString {
		start := unsafe.StringData(text)
		counted = min(w.strings[start], len(text))
		w.strings[start] += len(text) - counted
	}
	w.weight += int64(len(text) - counted)
}

func (w *walker) addTable(t *table) {
	if w.saves {
		t.thinArray()
		w.values = append(w.values, t.array...)
	}
	w.visit(t.Metatable)
	for _, value := range t.array {
		w.visit(value)
	}
	start := len(w.values)
	w.values = t.appendPairs(w.values)
	for _, value := range w.values[start:] {
		w.visit(value)
	}
	pairs, fields := len(w.values)-start, len(t.strdict)+len(t.dict)
	w.weight += int64(elementBytes*(t.countElements()+pairs/2-fields) + fieldBytes*fields + hashBytes*min(fields, 1))
	if w.saves {
		w.tables = append(w.tables, savedTable{t, t.Metatable, len(t.array), pairs})
	} else {
		w.values = w.values[:0]
	}
}

func (w *walker) addFunction(function *lua.LFunction) {
	if function.Env != nil {
		w.visit(function.Env)
	}
	w.functions = append(w.functions, savedFunction{function, function.Env})
	for _, upvalue := range function.Upvalues {
		if upvalue != nil && w.isNew(unsafe.Pointer(upvalue)) {
			w.weight += objectBytes / 2
			w.visit(upvalue.Value())
			w.upvalues = append(w.upvalues, savedUpvalue{upvalue, upvalue.Value()})
		}
	}
}

// countElements counts the places of the array that are not nil.
func (t *table) countElements() (count int) {
	for _, value := range t.array {
		if !IsNil(value) {
			count++
		}
	}
	return count
}

// thinArray stores the items of a mostly empty array afresh, which makes them sparse.
// A queue, or a table keyed by rising numbers, would otherwise grow without end.
func (t *table) thinArray() {
	array := t.array
	if len(array) <= smallArray || len(array) <= emptiestArray*t.countElements() {
		return
	}
	t.array = nil
	t.syncWithArray()
	for i, value := range array {
		SetElement(t.outside(), i+1, value)
	}
}

// appendPairs appends each key that is not in the array, and its value, in the order of Next.
func (t *table) appendPairs(pairs []lua.LValue) []lua.LValue {
	keys := t.keys
	if a := t.extension(); a != nil {
		t.restoreKeys(a)
		keys = t.keys[1:]
		for _, run := range a.sparse.runs {
			for _, item := range run {
				pairs = append(pairs, Number(item.key), item.value)
			}
		}
	}
	for _, key := range keys {
		if value := t.outside().RawGetH(key); !IsNil(value) {
			pairs = append(pairs, key, value)
		}
	}
	return pairs
}

// overwrite sets the values of pairs if the table lists just their keys, and reports whether it does.
func (t *table) overwrite(pairs []lua.LValue) bool {
	if 2*len(t.keys) != len(pairs) {
		return false
	}
	for i, key := range t.keys {
		if key != pairs[2*i] {
			return false
		}
		if name, ok := key.(lua.LString); ok {
			t.strdict[string(name)] = pairs[2*i+1]
		} else {
			t.dict[key] = pairs[2*i+1]
		}
	}
	return true
}

// rebuild replaces all but the array with pairs from appendPairs.
func (t *table) rebuild(pairs []lua.LValue) {
	t.dict, t.strdict, t.keys, t.k2i = nil, map[string]lua.LValue{}, nil, nil
	for pair := range slices.Chunk(pairs, 2) {
		if i := ArrayIndex(pair[0]); i > 0 {
			t.needExtension().sparse.set(i, pair[1])
		} else {
			t.outside().RawSetH(pair[0], pair[1])
		}
	}
}
