package lua51

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

const (
	constantBit = 0x100     // marks an operand as a constant
	wideMask    = 1<<18 - 1 // the operand of a jump or of LOADK
	jumpBias    = wideMask >> 1
)

func encode(op, a, b, c int) uint32     { return uint32(op<<26 | a<<18 | c<<9 | b) }
func encodeWide(op, a, wide int) uint32 { return uint32(op<<26 | a<<18 | wide) }

// load copies a register or a constant to a register.
func load(register, operand int) uint32 {
	if operand >= constantBit {
		return encodeWide(lua.OP_LOADK, register, operand-constantBit)
	}
	return encode(lua.OP_MOVE, register, operand, 0)
}

// jumpAside is no instruction: it marks where expand is to run the code aside.
const jumpAside = ^uint32(0)

// expand replaces each instruction by others, and keeps jumps and debugging
// information true. Code aside goes after the function's last instruction.
func expand(proto *lua.FunctionProto, replace func(uint32) (inline, aside []uint32)) {
	var code []uint32
	var lines, moved []int
	asides := make([][]uint32, len(proto.Code))
	add := func(pc int, instructions ...uint32) {
		for _, instruction := range instructions {
			code, lines = append(code, instruction), append(lines, proto.DbgSourcePositions[pc])
		}
	}
	for pc, instruction := range proto.Code {
		inline, aside := replace(instruction)
		moved, asides[pc] = append(moved, len(code)), aside
		add(pc, inline...)
	}
	moved = append(moved, len(code))
	jump := func(op, a, from, to int) uint32 {
		if max(to-from, from-to) >= jumpBias {
			panic("a function is too long")
		}
		return encodeWide(op, a, to-from-1+jumpBias)
	}
	for pc, instruction := range proto.Code {
		switch op, a, _, _ := decode(instruction); {
		case op == lua.OP_JMP || op == lua.OP_FORPREP || op == lua.OP_FORLOOP:
			code[moved[pc]] = jump(op, a, moved[pc], moved[pc+1+int(instruction&wideMask)-jumpBias])
		case asides[pc] != nil:
			from := moved[pc] + slices.Index(code[moved[pc]:], jumpAside)
			code[from] = jump(lua.OP_JMP, 0, from, len(code))
			add(pc, asides[pc]...)
			add(pc, jump(lua.OP_JMP, 0, len(code), from+1))
		}
	}
	for i, call := range proto.DbgCalls {
		proto.DbgCalls[i].Pc = moved[call.Pc]
	}
	for _, local := range proto.DbgLocals {
		local.StartPc, local.EndPc = moved[local.StartPc], moved[max(local.EndPc, 0)]
	}
	proto.Code, proto.DbgSourcePositions = code, lines
}
