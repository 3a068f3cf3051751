package lua51

// constantBit marks an operand as a constant.
const constantBit = 0x100

func encode(op, a, b, c int) uint32     { return uint32(op<<26 | a<<18 | c<<9 | b) }
func encodeWide(op, a, wide int) uint32 { return uint32(op<<26 | a<<18 | wide) }
