package cpu

import (
	"math/bits"

	"minebus/mips/internal/isa"
)

// step executes the instruction at pc. If it raises an exception, pc stays there.
func (c *cpu) step(in *instruction) *exception {
	if in.looks|in.writes != 0 && !c.notePolls(in) {
		return unprovable
	}
	inSlot, slotTarget := c.delayed, c.delayedTarget
	branchesAgain := inSlot && in.transfers() && c.taken(in)
	c.next = c.pc + 4
	if problem := c.execute(in); problem != nil {
		return problem
	}
	if branchesAgain {
		c.delayedTarget = slotTarget // As in MARS, this only puts the first branch off.
	} else if inSlot {
		c.next, c.delayed, c.delayedTarget = slotTarget, false, 0
	}
	c.pc = c.next
	return nil
}

// execute relies on isa listing related instructions together.
func (c *cpu) execute(in *instruction) *exception {
	switch op := in.op; {
	case op == isa.Invalid:
		return raised(reservedInstruction, "0x%08x is not an instruction", in.word)
	case op <= isa.Movt:
		return c.arithmetic(in)
	case op <= isa.Mtlo:
		c.multiply(in)
		return nil
	case op <= isa.Sdc1:
		return c.access(in)
	case op <= isa.Bc1t:
		return c.transfer(in)
	case op <= isa.Eret:
		return c.control(in)
	}
	return c.float(in)
}

func (c *cpu) arithmetic(in *instruction) *exception {
	s, t, result := c.r[in.rs()], c.r[in.rt()], in.rd()
	if in.writesRt() {
		t, result = in.signed(), in.rt()
	}
	value := c.r[result]
	switch in.op {
	case isa.Add, isa.Addi:
		if value = s + t; (s^value)&(t^value)>>31 != 0 {
			return c.overflow(in, s, '+', t)
		}
	case isa.Sub:
		if value = s - t; (s^t)&(s^value)>>31 != 0 {
			return c.overflow(in, s, '-', t)
		}
	case isa.Addu, isa.Addiu:
		value = s + t
	case isa.Subu:
		value = s - t
	case isa.Slt, isa.Slti:
		value = bit(int32(s) < int32(t))
	case isa.Sltu, isa.Sltiu:
		value = bit(s < t)
	case isa.Movz, isa.Movn, isa.Movf, isa.Movt:
		if c.moves(in) {
			value = s
		}
	default:
		value = logic(in, s, t)
	}
	c.set(result, value)
	return nil
}

func logic(in *instruction, s, t uint32) uint32 {
	switch in.op {
	case isa.And:
		return s & t
	case isa.Or:
		return s | t
	case isa.Xor:
		return s ^ t
	case isa.Nor:
		return ^(s | t)
	case isa.Andi:
		return s & in.unsigned()
	case isa.Ori:
		return s | in.unsigned()
	case isa.Xori:
		return s ^ in.unsigned()
	case isa.Lui:
		return t << 16
	case isa.Sll:
		return t << in.shift()
	case isa.Srl:
		return t >> in.shift()
	case isa.Sra:
		return uint32(int32(t) >> in.shift())
	case isa.Sllv:
		return t << (s & 31)
	case isa.Srlv:
		return t >> (s & 31)
	case isa.Srav:
		return uint32(int32(t) >> (s & 31))
	case isa.Clz:
		return uint32(bits.LeadingZeros32(s))
	default:
		return uint32(bits.LeadingZeros32(^s))
	}
}

// moves reports whether the condition of a conditional move holds.
func (c *cpu) moves(in *instruction) bool {
	switch in.op {
	case isa.Movz, isa.MovzS, isa.MovzD:
		return c.r[in.rt()] == 0
	case isa.Movn, isa.MovnS, isa.MovnD:
		return c.r[in.rt()] != 0
	case isa.Movf, isa.MovfS, isa.MovfD:
		return c.r[flags]&in.testedFlag() == 0
	default:
		return c.r[flags]&in.testedFlag() != 0
	}
}

func (c *cpu) multiply(in *instruction) {
	s, t := c.r[in.rs()], c.r[in.rt()]
	signed, unsigned := uint64(int64(int32(s))*int64(int32(t))), uint64(s)*uint64(t)
	both := uint64(c.r[hi])<<32 | uint64(c.r[lo])
	switch in.op {
	case isa.Mul:
		c.set(in.rd(), uint32(signed))
		both = signed
	case isa.Mult:
		both = signed
	case isa.Multu:
		both = unsigned
	case isa.Madd:
		both += signed
	case isa.Maddu:
		both += unsigned
	case isa.Msub:
		both -= signed
	case isa.Msubu:
		both -= unsigned
	case isa.Div:
		if t != 0 {
			both = uint64(int32(s)%int32(t))<<32 | uint64(uint32(int32(s)/int32(t)))
		}
	case isa.Divu:
		if t != 0 {
			both = uint64(s%t)<<32 | uint64(s/t)
		}
	case isa.Mfhi:
		c.set(in.rd(), c.r[hi])
	case isa.Mflo:
		c.set(in.rd(), c.r[lo])
	case isa.Mthi:
		both = uint64(s)<<32 | uint64(c.r[lo])
	case isa.Mtlo:
		both = uint64(c.r[hi])<<32 | uint64(s)
	}
	c.r[hi], c.r[lo] = uint32(both>>32), uint32(both)
}
