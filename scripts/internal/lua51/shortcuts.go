package lua51

import (
	"math"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// The library pays for a call and several lookups at each instruction, drops the
// sign of a zero, and has another formula for %. So code of the current edition,
// from the toll that each function begins with, runs in a loop of ours. That knows
// only the common instructions when all goes well, and leaves the rest to the library.

// enterShortcuts is the handler of a toll. Other code has the same opcode as padding.
func enterShortcuts(l *lua.LState, _ uint32, base unsafe.Pointer) int {
	m, ours := l.G.MainThread.Context().(*meter)
	if !ours || m.state.countsEachStep() {
		return 0
	}
	r := threadOf(l)
	r.currentFrame.Pc--
	for {
		instruction := m.takeShortcuts(r)
		op, a, b, _ := decode(instruction)
		switch {
		case op == lua.OP_NOP:
			m.halt()
		case r.currentFrame.LocalBase+a >= len(r.reg.array):
			top := r.reg.top
			r.makeRoom(l, r.currentFrame.LocalBase+a)
			r.reg.top = top
			r.currentFrame.Pc--
		case op == lua.OP_LEN && l.GetMetaField(r.operand(b), "__len") == lua.LNil:
			throw(lua.LString(frames(l, 1)[0].complain("get length of", b, r.operand(b).Type().String())))
		case op == lua.OP_VARARG: // Long lists pay for their copying, or one that grows with each call would run for hours.
			instructionHandlers[op](l, instruction, base)
			m.fuel -= int64(max(r.reg.top-r.currentFrame.LocalBase-a, 0) / valuesPerStep)
		default:
			if finished := instructionHandlers[op](l, instruction, base); finished == 1 {
				return finished
			}
		}
	}
}

// takeShortcuts runs the current function up to an instruction that it cannot
// finish, and returns that.
func (m *meter) takeShortcuts(r *runningThread) uint32 {
	frame := r.currentFrame
	code, constants, pc := frame.Fn.Proto.Code, frame.Fn.Proto.Constants, frame.Pc
	registers, top := r.reg.array[frame.LocalBase:], r.reg.top-frame.LocalBase
	operand := func(n int) lua.LValue {
		if n >= constantBit {
			return constants[n-constantBit]
		}
		return registers[n]
	}
loop:
	for {
		instruction := code[pc]
		op, a, b, c := decode(instruction)
		pc++
		if a >= len(registers) {
			break
		}
		var result lua.LValue // The instructions that go on with continue have none.
		switch op {
		case lua.OP_NOP:
			m.fuel -= int64(instruction & jumpMask)
			if m.fuel < 0 || m.collections != collections.Load() {
				break loop
			}
			continue
		case lua.OP_MOVE, lua.OP_MOVEN: // The moves that follow the first of several are whole instructions.
			result = registers[b]
		case lua.OP_LOADK:
			result = constants[instruction&jumpMask]
		case lua.OP_LOADBOOL:
			result, pc = lua.LBool(b != 0), pc+min(c, 1)
		case lua.OP_NOT:
			result = lua.LBool(!isTrue(registers[b]))
		case lua.OP_GETUPVAL:
			result = frame.Fn.Upvalues[b].Value()
		case lua.OP_GETGLOBAL:
			result = present(frame.Fn.Env, constants[instruction&jumpMask])
		case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
			if t, ok := registers[b].(*lua.LTable); ok {
				result = present(t, operand(c))
			}
		case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
			t, ok := registers[a].(*lua.LTable)
			if !ok {
				break loop
			}
			key := operand(b)
			if i := arrayIndex(key) - 1; uint(i) < uint(len(inside(t).array)) && !isNil(inside(t).array[i]) {
				inside(t).array[i] = operand(c)
			} else if replaced := inside(t).replaceField(key, operand(c)); !replaced {
				break loop
			}
			continue
		case lua.OP_LEN:
			switch value := operand(b).(type) {
			case lua.LString:
				result = number(len(value))
			case *lua.LTable:
				result = m.box(float64(length(value)))
			}
		case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD:
			x, xIsNumber := operand(b).(lua.LNumber)
			y, yIsNumber := operand(c).(lua.LNumber)
			if xIsNumber && yIsNumber {
				result = m.box(calculate(op, float64(x), float64(y)))
			}
		case lua.OP_JMP:
			pc += int(instruction&jumpMask) - jumpBias
			continue
		case lua.OP_TEST:
			pc += skipIf(isTrue(registers[a]) == (c == 0))
			continue
		case lua.OP_EQ:
			x, y := operand(b), operand(c)
			equal := x == y
			if !equal && mayHaveEquality(x) && mayHaveEquality(y) {
				break loop
			}
			pc += skipIf(equal == (a == 0))
			continue
		case lua.OP_LT, lua.OP_LE:
			x, xIsNumber := operand(b).(lua.LNumber)
			y, yIsNumber := operand(c).(lua.LNumber)
			if !xIsNumber || !yIsNumber {
				break loop
			}
			pc += skipIf((x < y || op == lua.OP_LE && x == y) == (a == 0))
			continue
		case lua.OP_FORLOOP:
			if a+3 >= len(registers) {
				break loop
			}
			i, isNumber := registers[a].(lua.LNumber)
			limit, hasLimit := registers[a+1].(lua.LNumber)
			step, hasStep := registers[a+2].(lua.LNumber)
			i += step
			if goesOn := step > 0 && i <= limit || step < 0 && i >= limit; !goesOn || !isNumber || !hasLimit || !hasStep {
				break loop
			}
			result = m.box(float64(i))
			registers[a] = result
			a, pc = a+3, pc+int(instruction&jumpMask)-jumpBias
		}
		if result == nil {
			break
		}
		registers[a], top = result, max(top, a+1)
	}
	frame.Pc, r.reg.top = pc, frame.LocalBase+top
	return code[pc-1]
}

func skipIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func isTrue(value lua.LValue) bool {
	if b, ok := value.(lua.LBool); ok {
		return bool(b)
	}
	return !isNil(value)
}

// mayHaveEquality reports whether a value is of a kind that can have the metamethod __eq.
func mayHaveEquality(value lua.LValue) bool {
	switch value.(type) {
	case *lua.LTable, *lua.LUserData:
		return true
	}
	return false
}

// present returns an item of a table, or Go's nil if a metamethod may have a say.
func present(t *lua.LTable, key lua.LValue) (value lua.LValue) {
	if i := arrayIndex(key) - 1; uint(i) < uint(len(inside(t).array)) {
		value = inside(t).array[i]
	} else if name, ok := key.(lua.LString); ok {
		value = t.RawGetString(string(name))
	} else {
		value = Get(t, key)
	}
	if isNil(value) && !isNil(t.Metatable) {
		return nil
	}
	return value
}

// replaceField gives a string key that has a value another, and reports whether
// it could. It leaves a new key to the library, but with a small map to put it in:
// the library's own has room for 32, and makes each object take almost 3 kB.
func (t *table) replaceField(key, value lua.LValue) bool {
	name, isString := key.(lua.LString)
	switch {
	case !isString:
	case t.strdict == nil:
		t.strdict = map[string]lua.LValue{}
	case t.strdict[string(name)] != nil && !isNil(value):
		t.strdict[string(name)] = value
		return true
	}
	return false
}

func calculate(op int, x, y float64) float64 {
	switch op {
	case lua.OP_ADD:
		return x + y
	case lua.OP_SUB:
		return x - y
	case lua.OP_MUL:
		return x * y
	case lua.OP_DIV:
		return x / y
	}
	return modulo(x, y)
}

// box makes a number into a value. Go would allocate each by itself, so they are
// cut from blocks, which are small because one number keeps its whole block alive.
func (m *meter) box(n float64) lua.LValue {
	if i := int(n); uint(i) < uint(len(smallNumbers)) && math.Float64bits(float64(i)) == math.Float64bits(n) {
		return smallNumbers[i]
	}
	if m.spareNumbers == 0 {
		m.numbers = new([numberBlock]float64)
		m.spareNumbers = numberBlock
	}
	m.spareNumbers--
	place := &m.numbers[m.spareNumbers%numberBlock]
	*place = n
	value := smallNumbers[0]
	(*[2]unsafe.Pointer)(unsafe.Pointer(&value))[1] = unsafe.Pointer(place) // An interface is a type and a pointer.
	return value
}

const numberBlock = 32
