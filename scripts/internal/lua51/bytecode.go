package lua51

import lua "github.com/yuin/gopher-lua"

// constantBit marks an operand as a constant.
const constantBit = 0x100

func encode(op, a, b, c int) uint32     { return uint32(op<<26 | a<<18 | c<<9 | b) }
func encodeWide(op, a, wide int) uint32 { return uint32(op<<26 | a<<18 | wide) }

// load copies a register or a constant to a register.
func load(register, operand int) uint32 {
	if operand >= constantBit {
		return encodeWide(lua.OP_LOADK, register, operand-constantBit)
	}
	return encode(lua.OP_MOVE, register, operand, 0)
}

// expand replaces each instruction by others, and keeps jumps and debugging information true.
func expand(proto *lua.FunctionProto, replace func(uint32) []uint32) {
	var code []uint32
	var lines, moved []int
	for pc, instruction := range proto.Code {
		moved = append(moved, len(code))
		for _, word := range replace(instruction) {
			code, lines = append(code, word), append(lines, proto.DbgSourcePositions[pc])
		}
	}
	moved = append(moved, len(code))
	for pc, instruction := range proto.Code {
		if target, jumps := (flow{words: proto.Code}).target(pc); jumps {
			distance := moved[target] - moved[pc] - 1
			if max(distance, -distance) > jumpBias {
				panic("a loop or a branch is too long")
			}
			code[moved[pc]] = instruction&^jumpMask | uint32(distance+jumpBias)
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
