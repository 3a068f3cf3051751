package main

// A role says where an instruction is common enough to be worth fusing.
type role int

const (
	alone  role = iota
	second      // after another
	either      // before or after another
)

// An instruction is one case of the fast loop. In its code:
//
//	A, B, C   are the registers that the operands name, and K is c as a constant
//	A2, B2, C2 are the registers after those: the high words of doubles
//	MASK      is a as a constant, and LINK the address b bytes past the instruction
//	LEAVE     hands the instruction, which has changed nothing, to step
//	GOTO(i)   continues at index i
//	HERE      is the instruction's own index
type instruction struct {
	name string
	role role
	code string
}

var instructions = []instruction{
	{"Addu", either, "A = B + C"},
	{"Addiu", either, "A = B + K"},
	{"Add", either, checked("B", "+", "C")},
	{"Addi", either, checked("B", "+", "K")},
	{"Sub", either, checked("B", "-", "C")},
	{"Subu", alone, "A = B - C"},
	{"And", alone, "A = B & C"},
	{"Or", alone, "A = B | C"},
	{"Xor", second, "A = B ^ C"},
	{"Nor", alone, "A = ^(B | C)"},
	{"Andi", either, "A = B & K"},
	{"Ori", either, "A = B | K"},
	{"Xori", alone, "A = B ^ K"},
	{"Slt", either, "A = bit(int32(B) < int32(C))"},
	{"Sltu", either, "A = bit(B < C)"},
	{"Slti", either, "A = bit(int32(B) < int32(K))"},
	{"Sltiu", alone, "A = bit(B < K)"},
	{"Sll", either, "A = B << (K & 31)"},
	{"Srl", second, "A = B >> (K & 31)"},
	{"Sra", alone, "A = uint32(int32(B) >> (K & 31))"},
	{"Sllv", alone, "A = C << (B & 31)"},
	{"Srlv", alone, "A = C >> (B & 31)"},
	{"Srav", alone, "A = uint32(int32(C) >> (B & 31))"},
	{"Movz", alone, "if C == 0 { A = B }"},
	{"Movn", alone, "if C != 0 { A = B }"},

	{"Mul", either, product("int64(int32(B)) * int64(int32(C))") + "; A = uint32(p)"},
	{"Mult", alone, product("int64(int32(B)) * int64(int32(C))")},
	{"Multu", alone, product("uint64(B) * uint64(C)")},
	{"Div", alone, "if n, d := int32(B), int32(C); d != 0 { c.r[hi], c.r[lo] = uint32(n % d), uint32(n / d) }"},
	{"Divu", alone, "if n, d := B, C; d != 0 { c.r[hi], c.r[lo] = n % d, n / d }"},

	{"Lw", either, page("Load", "4") + loadWord},
	{"Lhu", alone, page("Load", "2") + "A = uint32(" + half + ")"},
	{"Lh", alone, page("Load", "2") + "A = uint32(int16(" + half + "))"},
	{"Lbu", either, page("Load", "1") + "A = uint32(e.Bytes[at & 0xfff])"},
	{"Lb", either, page("Load", "1") + "A = uint32(int8(e.Bytes[at & 0xfff]))"},
	{"Sw", either, page("Store", "4") + storeWord},
	{"Sh", alone, page("Store", "2") + storeHalf},
	{"Sb", either, page("Store", "1") + "e.Bytes[at & 0xfff] = byte(A)"},

	{"Beq", either, "if A == B { GOTO(int(K)) }"},
	{"Bne", either, "if A != B { GOTO(int(K)) }"},
	{"Blez", alone, "if int32(A) <= 0 { GOTO(int(K)) }"},
	{"Bgtz", second, "if int32(A) > 0 { GOTO(int(K)) }"},
	{"Bltz", alone, "if int32(A) < 0 { GOTO(int(K)) }"},
	{"Bgez", alone, "if int32(A) >= 0 { GOTO(int(K)) }"},
	{"J", second, "GOTO(int(K))"},
	{"Bc1f", alone, "if c.r[flags] & MASK == 0 { GOTO(int(K)) }"},
	{"Bc1t", alone, "if c.r[flags] & MASK != 0 { GOTO(int(K)) }"},
	{"Jal", second, call("c.r[ra]") + "GOTO(int(K))"},
	{"Bltzal", alone, "if int32(A) < 0 {" + call("c.r[ra]") + "GOTO(int(K)) }"},
	{"Bgezal", alone, "if int32(A) >= 0 {" + call("c.r[ra]") + "GOTO(int(K)) }"},
	{"Return", second, leaveCall("len(code)") + "GOTO(int(index))"},
	{"Jr", alone, jumpRegister("len(code)") + "GOTO(int(index))"},
	{"Jalr", alone, callRegister("len(code)") + "GOTO(int(index))"},

	// With delay slots, a jump goes by way of a detour: see slots.go.
	{"DelayedReturn", alone, leaveCall(beforeDetours) + detour},
	{"DelayedJr", alone, jumpRegister(beforeDetours) + detour},
	{"DelayedJalr", alone, "to := len(code) / detourScale + detourLength * HERE\n" + callRegister(beforeDetours) + "c.r[pending] = index\nGOTO(to)"},
	// This is no instruction of the program, so it costs nothing.
	{"Resume", second, "to := int(B + K); pc, end = to, end + to - HERE; continue"},
}

const (
	beforeDetours = "len(code) / detourScale - detourGap"
	detour        = "c.r[pending] = index\nGOTO(int(K))"
)

func call(link string) string {
	return "depth := c.calls.depth; if depth >= maxCalls { LEAVE }\n" +
		"back := LINK; " + link + ", c.calls.returns[depth], c.calls.depth = back, back, depth + 1\n"
}

func leaveCall(length string) string {
	return "top := c.calls.depth - 1; index := (c.r[ra] - base) / 4\n" +
		"if top >= maxCalls || c.calls.returns[top] != c.r[ra] || index >= uint32(" + length + ") { LEAVE }\n" +
		"c.calls.depth = top\n"
}

// indexOfA finds the instruction whose address is in A.
func indexOfA(length string) string {
	return "index := (A - base) / 4; if A % 4 != 0 || index >= uint32(" + length + ") { LEAVE }\n"
}

func jumpRegister(length string) string {
	return indexOfA(length) + "if top := c.calls.depth - 1; top < maxCalls && c.calls.returns[top] == A { c.calls.depth = top }\n"
}

func callRegister(length string) string { return indexOfA(length) + call("C") }

// These spell out what encoding/binary does. The compiler turns each into one
// move, but would not inline a call into a function this large.
const (
	word      = "m := (*[4]byte)(e.Bytes[at & 0xffc:]); "
	loadWord  = word + "A = uint32(m[0]) | uint32(m[1]) << 8 | uint32(m[2]) << 16 | uint32(m[3]) << 24"
	storeWord = word + "w := A; m[0], m[1], m[2], m[3] = byte(w), byte(w >> 8), byte(w >> 16), byte(w >> 24)"
	half      = "uint16(e.Bytes[at & 0xffe]) | uint16(e.Bytes[at & 0xffe + 1]) << 8"
	storeHalf = "m, w := (*[2]byte)(e.Bytes[at & 0xffe:]), A; m[0], m[1] = byte(w), byte(w >> 8)"
)

// checked is arithmetic that traps on overflow.
func checked(x, operator, y string) string {
	return "v := int64(int32(" + x + ")) " + operator + " int64(int32(" + y + ")); if v != int64(int32(v)) { LEAVE }; A = uint32(v)"
}

func product(expression string) string {
	return "p := " + expression + "; c.r[hi], c.r[lo] = uint32(p >> 32), uint32(p)"
}

// page finds the page of an access. The low bits that must be zero stay in the
// comparison, so one test covers both the mapping and the alignment.
func page(table, size string) string {
	return "at := B + K; e := &c.tables." + table + "[at >> core.PageBits % core.TableSize]\n" +
		"if e.Tag != at &^ (core.PageSize - " + size + ") { LEAVE }\n"
}
