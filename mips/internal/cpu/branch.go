package cpu

import "minebus/mips/internal/isa"

func (c *cpu) transfer(in *instruction) *exception {
	if !c.taken(in) {
		if c.rules.AlwaysLinks && in.links() {
			c.set(ra, c.pc+c.callLength())
		}
		return nil
	}
	target := in.target(c.pc)
	if in.op == isa.Jr || in.op == isa.Jalr {
		target = c.r[in.rs()]
	}
	if in.op == isa.Jalr && in.rd() == in.rs() && in.rs() != 0 {
		target = c.pc + c.callLength() // MARS links first, so jalr $ra goes nowhere
	}
	if !c.runnable(target) {
		return c.badJump(in, target)
	}
	switch in.op {
	case isa.Jal, isa.Bltzal, isa.Bgezal:
		c.link(ra)
	case isa.Jalr:
		c.link(in.rd())
	case isa.Jr:
		if c.dry == nil {
			c.calls.pop(target, in.rs() == ra)
		}
	}
	if c.delaySlots {
		c.delayed, c.delayedTarget = true, target
	} else {
		c.next = target
	}
	return nil
}

func (c *cpu) taken(in *instruction) bool {
	s, t := int32(c.r[in.rs()]), int32(c.r[in.rt()])
	switch in.op {
	case isa.Beq:
		return s == t
	case isa.Bne:
		return s != t
	case isa.Blez:
		return s <= 0
	case isa.Bgtz:
		return s > 0
	case isa.Bltz, isa.Bltzal:
		return s < 0
	case isa.Bgez, isa.Bgezal:
		return s >= 0
	case isa.Bc1f:
		return c.r[flags]&in.testedFlag() == 0
	case isa.Bc1t:
		return c.r[flags]&in.testedFlag() != 0
	}
	return true
}

// callLength is the distance from a call to where it returns.
func (c *cpu) callLength() uint32 { return 4 + 4*bit(c.delaySlots) }

func (c *cpu) link(register uint8) {
	c.set(register, c.pc+c.callLength())
	if c.dry == nil {
		c.calls.push(c.pc + c.callLength())
	}
}

const maxCalls = 4096

// A callStack shadows the program's calls, for faults and the debugger. The
// program cannot see it, so a wrong guess about an odd return does no harm.
type callStack struct {
	depth   uint
	lost    int // outer calls that no longer fit
	returns [maxCalls]uint32
}

func (s *callStack) push(returnAddress uint32) {
	if s.depth == maxCalls {
		s.depth = uint(copy(s.returns[:], s.returns[maxCalls/2:]))
		s.lost += maxCalls / 2
	}
	s.returns[s.depth] = returnAddress
	s.depth++
}

// pop notes a jump through a register. One through $ra may pass over calls that
// were left with a plain jump; one through another is mostly no return at all.
func (s *callStack) pop(target uint32, throughRA bool) {
	if !throughRA {
		if s.depth > 0 && s.returns[s.depth-1] == target {
			s.depth--
		}
		return
	}
	const reach = 64
	for i := s.depth; i > 0 && s.depth-i < reach; i-- {
		if s.returns[i-1] == target {
			s.depth = i - 1
			return
		}
	}
	if s.depth == 0 && s.lost > 0 {
		s.lost--
	}
}
