package cpu

import "minebus/mips/internal/isa"

// A kind selects a case of the fast loop. The zero kind leaves the loop.
type kind uint16

// operands are an instruction as the fast loop wants it. As a rule, a is the
// register written or stored, b a register read, and c a third register, a
// constant or the index of a branch's target.
type operands struct {
	a, b uint8
	c    uint32
}

// An entry is an instruction and, in case they are fused, the one after it.
// Every instruction has an entry, so a jump may land inside a fused pair.
type entry struct {
	kind kind
	a, b uint8
	c    uint32
	next operands
}

const fusedLength = 2

func (c *cpu) compile() {
	for _, t := range []*segment{&c.user, &c.kernel} {
		t.fast = make([]entry, len(t.slow))
		c.compileRange(t, 0, len(t.slow))
	}
}

func (c *cpu) compileRange(t *segment, from, to int) {
	nextKind, next := c.translate(t, to)
	for i := to - 1; i >= from; i-- {
		single, own := c.translate(t, i)
		t.fast[i] = entry{fuse(single, nextKind), own.a, own.b, own.c, next}
		nextKind, next = single, own
	}
}

var fastKinds = [isa.OpCount]kind{
	isa.Add: kAdd, isa.Addu: kAddu, isa.Sub: kSub, isa.Subu: kSubu, isa.Mul: kMul,
	isa.And: kAnd, isa.Or: kOr, isa.Xor: kXor, isa.Nor: kNor, isa.Slt: kSlt, isa.Sltu: kSltu,
	isa.Movz: kMovz, isa.Movn: kMovn, isa.Sllv: kSllv, isa.Srlv: kSrlv, isa.Srav: kSrav,
	isa.Sll: kSll, isa.Srl: kSrl, isa.Sra: kSra,
	isa.Addi: kAddi, isa.Addiu: kAddiu, isa.Slti: kSlti, isa.Sltiu: kSltiu,
	isa.Andi: kAndi, isa.Ori: kOri, isa.Xori: kXori,
	isa.Mult: kMult, isa.Multu: kMultu, isa.Div: kDiv, isa.Divu: kDivu,
	isa.Lw: kLw, isa.Lh: kLh, isa.Lhu: kLhu, isa.Lb: kLb, isa.Lbu: kLbu, isa.Sw: kSw, isa.Sh: kSh, isa.Sb: kSb,
	isa.Lwc1: kLw, isa.Swc1: kSw,
	isa.Beq: kBeq, isa.Bne: kBne, isa.Blez: kBlez, isa.Bgtz: kBgtz, isa.Bltz: kBltz, isa.Bgez: kBgez,
	isa.J: kJ, isa.Jal: kJal,
	isa.AddS: kAddS, isa.SubS: kSubS, isa.MulS: kMulS, isa.DivS: kDivS,
}

// translate returns how the fast loop executes an instruction, if it can.
func (c *cpu) translate(t *segment, index int) (kind, operands) {
	if index >= len(t.slow) {
		return 0, operands{}
	}
	in := &t.slow[index]
	switch {
	case !in.present || in.trapped || in.noticed || in.looks|in.writes != 0 || c.delaySlots && in.transfers():
		return 0, operands{}
	case in.op == isa.Jr && in.rs() == ra:
		return kReturn, operands{}
	case in.transfers():
		target := in.target(t.base + uint32(index)*4)
		if !t.holds(target) {
			return 0, operands{}
		}
		return fastKinds[in.op], operands{in.rs(), in.rt(), (target - t.base) / 4}
	}
	return translateStraight(in)
}

func translateStraight(in *instruction) (kind, operands) {
	k, rd, rt := fastKinds[in.op], written(in.rd()), written(in.rt())
	switch in.op {
	case isa.Lui:
		return kAddiu, operands{rt, 0, in.word << 16}
	case isa.Mfhi:
		return kAddiu, operands{rd, hi, 0}
	case isa.Mflo:
		return kAddiu, operands{rd, lo, 0}
	case isa.Mfc1:
		return kAddiu, operands{rt, in.fs(), 0}
	case isa.Mtc1:
		return kAddiu, operands{in.fs(), in.rt(), 0}
	case isa.MovS:
		return kAddiu, operands{in.fd(), in.fs(), 0}
	case isa.Sll, isa.Srl, isa.Sra:
		return k, operands{rd, in.rt(), in.shift()}
	case isa.Andi, isa.Ori, isa.Xori:
		return k, operands{rt, in.rs(), in.unsigned()}
	case isa.Addi, isa.Addiu, isa.Slti, isa.Sltiu, isa.Lw, isa.Lh, isa.Lhu, isa.Lb, isa.Lbu:
		return k, operands{rt, in.rs(), in.signed()}
	case isa.Sw, isa.Sh, isa.Sb:
		return k, operands{in.rt(), in.rs(), in.signed()}
	case isa.Lwc1, isa.Swc1:
		return k, operands{in.ft(), in.rs(), in.signed()}
	case isa.AddS, isa.SubS, isa.MulS, isa.DivS:
		return k, operands{in.fd(), in.fs(), uint32(in.ft())}
	}
	return k, operands{rd, in.rs(), uint32(in.rt())}
}

func written(register uint8) uint8 {
	if register == 0 {
		return discard
	}
	return register
}
