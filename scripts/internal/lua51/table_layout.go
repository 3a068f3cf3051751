package lua51

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// The library keeps every integer key below arrayLimit in one array, gaps and
// all, and offers no hook to change that. So this file, alone, mirrors the
// private fields of the pinned version and takes over the instructions that
// index by number, and the tolls. TestTableLayout fails if an upgrade moves a field.

// A table is a lua.LTable with its fields in reach.
type table struct {
	Metatable lua.LValue
	array     []lua.LValue
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue       // Every key that dict or strdict ever had, oldest first.
	k2i       map[lua.LValue]int // Their places in keys.
}

func inside(t *lua.LTable) *table     { return (*table)(unsafe.Pointer(t)) }
func (t *table) outside() *lua.LTable { return (*lua.LTable)(unsafe.Pointer(t)) }

// A runningThread is the start of a lua.LState.
type runningThread struct {
	_       [4]uintptr
	_       bool
	Options lua.Options
	_       int32
	reg     *struct {
		array []lua.LValue
		top   int
	}
	_            [3]uintptr
	currentFrame *struct {
		_         int
		Fn        *lua.LFunction
		_         uintptr
		Pc        int
		_         int
		LocalBase int
	}
}

func threadOf(l *lua.LState) *runningThread { return (*runningThread)(unsafe.Pointer(l)) }

// operand reads a register or a constant.
func (r *runningThread) operand(n int) lua.LValue {
	if n >= constantBit {
		return r.currentFrame.Fn.Proto.Constants[n-constantBit]
	}
	return r.reg.array[r.currentFrame.LocalBase+n]
}

func (r *runningThread) makeRoom(l *lua.LState, register int) {
	for register >= len(r.reg.array) {
		l.Push(lua.LNil) // Only the library can grow the registers.
	}
}

type instructionHandler = func(l *lua.LState, instruction uint32, base unsafe.Pointer) int

//go:linkname instructionHandlers github.com/yuin/gopher-lua.jumpTable
var instructionHandlers [lua.OP_NOP + 1]instructionHandler

var stockSetList instructionHandler

func init() {
	instructionHandlers[lua.OP_NOP] = enterShortcuts
	instructionHandlers[lua.OP_GETTABLE] = getTable
	instructionHandlers[lua.OP_SETTABLE] = setTable
	stockSetList, instructionHandlers[lua.OP_SETLIST] = instructionHandlers[lua.OP_SETLIST], setList
}

func getTable(l *lua.LState, instruction uint32, _ unsafe.Pointer) int {
	r := threadOf(l)
	_, a, b, c := decode(instruction)
	object, key, target := r.operand(b), r.operand(c), r.currentFrame.LocalBase+a
	var value lua.LValue
	if t, ok := object.(*lua.LTable); ok {
		if i := arrayIndex(key); i > 0 && i <= len(inside(t).array) {
			value = inside(t).array[i-1]
		} else {
			value = Get(t, key)
		}
		if isNil(value) && !isNil(t.Metatable) {
			value = lookUp(l, object, key)
		}
	} else {
		value = lookUp(l, object, key)
	}
	r.makeRoom(l, target)
	r.reg.array[target], r.reg.top = value, max(r.reg.top, target+1)
	return 0
}

func setTable(l *lua.LState, instruction uint32, _ unsafe.Pointer) int {
	r := threadOf(l)
	_, a, b, c := decode(instruction)
	object, key, value := r.operand(a), r.operand(b), r.operand(c)
	i := arrayIndex(key)
	t, isTable := object.(*lua.LTable)
	switch {
	case i > 0 && isTable && i <= len(inside(t).array) && !isNil(inside(t).array[i-1]):
		inside(t).array[i-1] = value
	case i > 0 && isOurs(l):
		assign(l, object, i, value)
	default:
		l.SetTable(object, key, value)
	}
	return 0
}

// setList stores a constructor's items, which replace keys that it gave in brackets.
func setList(l *lua.LState, instruction uint32, base unsafe.Pointer) int {
	stockSetList(l, instruction, base)
	_, a, _, _ := decode(instruction)
	if t, ok := threadOf(l).operand(a).(*lua.LTable); ok {
		inside(t).settle()
	}
	return 0
}

// isOurs tells our threads from those of a plug-in that uses the library itself.
func isOurs(l *lua.LState) bool {
	_, ok := l.G.MainThread.Context().(*meter)
	return ok
}
