package patch

// ConstantBit marks an operand as a constant.
const ConstantBit = 0x100

// Encode makes an instruction with three operands.
func Encode(op, a, b, c int) uint32 { return uint32(op<<26 | a<<18 | c<<9 | b) }

func encodeWide(op, a, wide int) uint32 { return uint32(op<<26 | a<<18 | wide) }

// Decode takes an instruction apart.
func Decode(instruction uint32) (op, a, b, c int) {
	return int(instruction >> 26), int(instruction >> 18 & 0xff), int(instruction & 0x1ff), int(instruction >> 9 & 0x1ff)
}
