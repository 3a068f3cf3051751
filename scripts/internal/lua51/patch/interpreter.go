package patch

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// The library pays for a call and several lookups at each instruction, drops the
// sign of a zero, and has another formula for %. So code of the current edition,
// from the charge that each function begins with, runs in a loop of ours. That knows
// only the common instructions when all goes well, and leaves the rest to the library.

// interpret is the handler of a charge. Other code has the same opcode as padding.
func interpret(l *lua.LState, _ uint32, base unsafe.Pointer) int {
	m := MeterOf(l)
	if m == nil || m.CountsEachStep {
		return 0
	}
	r := threadOf(l)
	r.currentFrame.Pc--
	for {
		instruction := m.runFastPath(r)
		op, a, b, _ := Decode(instruction)
		switch {
		case op == lua.OP_NOP:
			if m.Owner.Checkpoint(); m.Exceeded != nil {
				m.Owner.RaiseExceeded()
			}
		case r.currentFrame.LocalBase+a >= len(r.reg.array):
			top := r.reg.top
			r.makeRoom(l, r.currentFrame.LocalBase+a)
			r.reg.top = top
			r.currentFrame.Pc--
		case op == lua.OP_LEN && l.GetMetaField(r.operand(b), "__len") == lua.LNil:
			m.Owner.RaiseNoLength(l, b, r.operand(b))
		case op == lua.OP_VARARG: // Long lists pay for their copying, or one that grows with each call would run for hours.
			instructionHandlers[op](l, instruction, base)
			m.Fuel -= int64(max(r.reg.top-r.currentFrame.LocalBase-a, 0) / ValuesPerStep)
		case m.ForgetsKeys && (op == lua.OP_SETTABLE || op == lua.OP_SETTABLEKS || op == lua.OP_SETGLOBAL):
			m.beforeStore(l, instruction)
			instructionHandlers[op](l, instruction, base)
		default:
			if finished := instructionHandlers[op](l, instruction, base); finished == 1 {
				return finished
			}
		}
	}
}

// runFastPath runs the current function up to an instruction that it cannot
// finish, and returns that.
func (m *Meter) runFastPath(r *runningThread) uint32 {
	frame := r.currentFrame
	code, constants, pc := frame.Fn.Proto.Code, frame.Fn.Proto.Constants, frame.Pc
	registers, top := r.reg.array[frame.LocalBase:], r.reg.top-frame.LocalBase
	operand := func(n int) lua.LValue {
		if n >= ConstantBit {
			return constants[n-ConstantBit]
		}
		return registers[n]
	}
loop:
	for {
		instruction := code[pc]
		op, a, b, c := Decode(instruction)
		pc++
		if a >= len(registers) {
			break
		}
		var result lua.LValue // The instructions that go on with continue have none.
		switch op {
		case lua.OP_NOP:
			m.Fuel -= int64(instruction & jumpMask)
			if m.needsCheckpoint() {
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
			if i := ArrayIndex(key) - 1; uint(i) < uint(len(inside(t).array)) && !IsNil(inside(t).array[i]) {
				inside(t).array[i] = operand(c)
			} else if replaced := inside(t).replaceField(key, operand(c)); !replaced {
				break loop
			}
			continue
		case lua.OP_LEN:
			switch value := operand(b).(type) {
			case lua.LString:
				result = Number(len(value))
			case *lua.LTable:
				result = m.box(float64(Length(value)))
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
	return !IsNil(value)
}

// mayHaveEquality reports whether a value is of a kind that can have the metamethod __eq.
func mayHaveEquality(value lua.LValue) bool {
	switch value.(type) {
	case *lua.LTable, *lua.LUserData:
		return true
	}
	return false
}

// present returns an item of a table, or Go's nil if __index may apply.
func present(t *lua.LTable, key lua.LValue) (value lua.LValue) {
	if i := ArrayIndex(key) - 1; uint(i) < uint(len(inside(t).array)) {
		value = inside(t).array[i]
	} else if name, ok := key.(lua.LString); ok {
		value = t.RawGetString(string(name))
	} else {
		value = Get(t, key)
	}
	if IsNil(value) && !IsNil(t.Metatable) {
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
	case t.strdict[string(name)] != nil && !IsNil(value):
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
	return Modulo(x, y)
}
