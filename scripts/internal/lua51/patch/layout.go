// Package patch holds all that reaches into gopher-lua's private parts. It mirrors
// private fields of the pinned version and replaces four instructions, in order to
//
//   - store sparse integer keys compactly, where the library fills one array, gaps and all;
//   - count steps by added charge instructions, where the library asks a context before each;
//   - run the common instructions in a faster loop;
//   - save and restore a heap, whose tables forget their removed keys.
//
// TestLayout fails if an upgrade of the library moves a field.
package patch

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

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
	currentFrame *callFrame
}

// A callFrame is the library's record of one call.
type callFrame struct {
	_         int
	Fn        *lua.LFunction
	_         uintptr
	Pc        int
	_         int
	LocalBase int
	_         [3]int
	TailCall  int
}

// A debugRecord is the start of a lua.Debug.
type debugRecord struct{ frame *callFrame }

// CallPosition returns the instruction that a call from l.GetStack is running, and
// how many tail calls led to it.
func CallPosition(debug *lua.Debug) (pc, tailCalls int) {
	frame := (*debugRecord)(unsafe.Pointer(debug)).frame
	return max(frame.Pc-1, 0), frame.TailCall
}

func threadOf(l *lua.LState) *runningThread { return (*runningThread)(unsafe.Pointer(l)) }

// operand reads a register or a constant.
func (r *runningThread) operand(n int) lua.LValue {
	if n >= ConstantBit {
		return r.currentFrame.Fn.Proto.Constants[n-ConstantBit]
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
	lua.MaxArrayIndex = ArrayLimit
	instructionHandlers[lua.OP_NOP] = interpret
	instructionHandlers[lua.OP_GETTABLE] = getTable
	instructionHandlers[lua.OP_SETTABLE] = setTable
	stockSetList, instructionHandlers[lua.OP_SETLIST] = instructionHandlers[lua.OP_SETLIST], setList
}

func getTable(l *lua.LState, instruction uint32, _ unsafe.Pointer) int {
	r := threadOf(l)
	_, a, b, c := Decode(instruction)
	object, key, target := r.operand(b), r.operand(c), r.currentFrame.LocalBase+a
	var value lua.LValue
	if t, ok := object.(*lua.LTable); ok {
		if i := ArrayIndex(key); i > 0 && i <= len(inside(t).array) {
			value = inside(t).array[i-1]
		} else {
			value = Get(t, key)
		}
		if IsNil(value) && !IsNil(t.Metatable) {
			value = LookUp(l, object, key)
		}
	} else {
		value = LookUp(l, object, key)
	}
	r.makeRoom(l, target)
	r.reg.array[target], r.reg.top = value, max(r.reg.top, target+1)
	return 0
}

func setTable(l *lua.LState, instruction uint32, _ unsafe.Pointer) int {
	r := threadOf(l)
	_, a, b, c := Decode(instruction)
	object, key, value := r.operand(a), r.operand(b), r.operand(c)
	i := ArrayIndex(key)
	t, isTable := object.(*lua.LTable)
	switch {
	case i > 0 && isTable && i <= len(inside(t).array) && !IsNil(inside(t).array[i-1]):
		inside(t).array[i-1] = value
	case i > 0 && MeterOf(l) != nil:
		assign(l, object, key, value)
	default:
		l.SetTable(object, key, value)
	}
	return 0
}

// setList stores a constructor's items, which replace keys that it gave in brackets.
func setList(l *lua.LState, instruction uint32, base unsafe.Pointer) int {
	stockSetList(l, instruction, base)
	_, a, _, _ := Decode(instruction)
	if t, ok := threadOf(l).operand(a).(*lua.LTable); ok {
		inside(t).syncWithArray()
	}
	return 0
}
