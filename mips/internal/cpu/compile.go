package cpu

import (
	"slices"

	"minebus/mips/internal/isa"
)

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
		length := len(t.slow)
		if c.delaySlots {
			length = t.detour(0) * detourScale
		}
		t.fast, t.wary, t.singles = make([]entry, length), nil, nil
		if slices.ContainsFunc(t.slow, func(in instruction) bool { return in.writes != 0 }) {
			t.wary = make([]entry, length)
		}
		c.compileRange(t, 0, len(t.slow))
	}
}

func (c *cpu) compileRange(t *segment, from, to int) {
	c.compileInto(t.fast, t, from, to, false)
	if t.wary != nil {
		c.compileInto(t.wary, t, from, to, true)
	}
	if t.singles != nil {
		c.compileSingles(t, from, to)
	}
}

func (c *cpu) compileInto(code []entry, t *segment, from, to int, wary bool) {
	nextKind, next := c.translate(t, to, wary)
	for i := to - 1; i >= from; i-- {
		single, own := c.translate(t, i, wary)
		code[i] = entry{fuse(single, nextKind), own.a, own.b, own.c, next}
		if c.delaySlots && t.slow[i].transfers() {
			t.compileDetour(code, i, nextKind, next)
			if withNop[single] != 0 && nextKind == kSll && next.a == discard {
				target, _ := t.targetOf(i)
				code[i].kind, code[i].c = withNop[single], uint32(target)
			}
		}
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
	isa.J: kJ, isa.Jal: kJal, isa.Bltzal: kBltzal, isa.Bgezal: kBgezal, isa.Bc1f: kBc1f, isa.Bc1t: kBc1t,
	isa.Ldc1: kLdc1, isa.Sdc1: kSdc1, isa.Movf: kMovf, isa.Movt: kMovt,
	isa.AddS: kAddS, isa.AddD: kAddD, isa.SubS: kSubS, isa.SubD: kSubD, isa.MulS: kMulS, isa.MulD: kMulD,
	isa.DivS: kDivS, isa.DivD: kDivD, isa.SqrtS: kSqrtS, isa.SqrtD: kSqrtD,
	isa.CEqS: kCEqS, isa.CEqD: kCEqD, isa.CLtS: kCLtS, isa.CLtD: kCLtD, isa.CLeS: kCLeS, isa.CLeD: kCLeD,
	isa.RoundWS: kRoundWS, isa.RoundWD: kRoundWD, isa.TruncWS: kTruncWS, isa.TruncWD: kTruncWD,
	isa.CeilWS: kCeilWS, isa.CeilWD: kCeilWD, isa.FloorWS: kFloorWS, isa.FloorWD: kFloorWD,
	isa.CvtWS: kTruncWS, isa.CvtWD: kTruncWD, isa.CvtSD: kCvtSD, isa.CvtSW: kCvtSW, isa.CvtDS: kCvtDS, isa.CvtDW: kCvtDW,
	isa.MovS: kAddiu, isa.AbsS: kAndi, isa.NegS: kXori, isa.MovD: kFlipD, isa.AbsD: kAbsD, isa.NegD: kFlipD,
	isa.MovzS: kMovz, isa.MovnS: kMovn, isa.MovfS: kMovf, isa.MovtS: kMovt,
	isa.MovzD: kMovzD, isa.MovnD: kMovnD, isa.MovfD: kMovfD, isa.MovtD: kMovtD,
}

// translate returns how the fast loop executes an instruction, if it can.
func (c *cpu) translate(t *segment, index int, wary bool) (kind, operands) {
	if index >= len(t.slow) {
		return 0, operands{}
	}
	in := &t.slow[index]
	switch {
	case !in.present || in.trapped || in.noticed || in.drives || in.looks != 0 || wary && in.writes != 0:
		return 0, operands{}
	case in.op == isa.Jr || in.op == isa.Jalr:
		return c.translateIndirect(t, index)
	case in.transfers():
		return c.translateBranch(t, index)
	case in.op > isa.Mtc1:
		return translateFloat(in)
	}
	return translateStraight(in)
}

func (c *cpu) translateBranch(t *segment, index int) (kind, operands) {
	in := &t.slow[index]
	target, found := t.targetOf(index)
	if !found || c.rules.AlwaysLinks && in.links() && in.branches() { // the fast loop links only when it branches
		return 0, operands{}
	}
	if c.delaySlots {
		target = t.detour(index)
	}
	o := operands{in.rs(), in.rt(), uint32(target)}
	if in.links() {
		o.b = uint8(c.callLength())
	} else if in.op == isa.Bc1f || in.op == isa.Bc1t {
		o.a = uint8(in.testedFlag())
	}
	return fastKinds[in.op], o
}

// targetOf returns the index that a branch leads to, if that is in the segment.
func (t *segment) targetOf(index int) (int, bool) {
	address := t.slow[index].target(t.base + uint32(index)*4)
	target := int((address - t.base) / 4)
	return target, t.holds(address) && target <= len(t.slow)
}

func (c *cpu) translateIndirect(t *segment, index int) (kind, operands) {
	in := &t.slow[index]
	plain, delayed, o := kJr, kDelayedJr, operands{in.rs(), 0, uint32(t.detour(index))}
	switch {
	case in.op == isa.Jalr && in.rd() == in.rs():
		return 0, operands{}
	case in.op == isa.Jalr:
		plain, delayed, o = kJalr, kDelayedJalr, operands{in.rs(), uint8(c.callLength()), uint32(written(in.rd()))}
	case in.rs() == ra:
		plain, delayed = kReturn, kDelayedReturn
	}
	if c.delaySlots {
		return delayed, o
	}
	return plain, o
}

func translateFloat(in *instruction) (kind, operands) {
	if in.splitsDouble() {
		return 0, operands{}
	}
	o := operands{in.fd(), in.fs(), uint32(in.ft())}
	switch in.op {
	case isa.MovS, isa.MovD:
		o.c = 0
	case isa.AbsS, isa.AbsD:
		o.c = signBit - 1
	case isa.NegS, isa.NegD:
		o.c = signBit
	case isa.MovzS, isa.MovzD, isa.MovnS, isa.MovnD:
		o.c = uint32(in.rt())
	case isa.MovfS, isa.MovfD, isa.MovtS, isa.MovtD:
		o.c = in.testedFlag()
	case isa.CEqS, isa.CEqD, isa.CLtS, isa.CLtD, isa.CLeS, isa.CLeD:
		o.a = uint8(in.setFlag())
	}
	return fastKinds[in.op], o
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
	case isa.Movf, isa.Movt:
		return k, operands{rd, in.rs(), in.testedFlag()}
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
	case isa.Ldc1, isa.Sdc1:
		if in.ft()%2 != 0 {
			return 0, operands{}
		}
		return k, operands{in.ft(), in.rs(), in.signed()}
	}
	return k, operands{rd, in.rs(), uint32(in.rt())}
}

func written(register uint8) uint8 {
	if register == 0 {
		return discard
	}
	return register
}
