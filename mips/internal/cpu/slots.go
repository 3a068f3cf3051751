package cpu

import "minebus/mips/internal/isa"

// With delay slots, a taken branch goes to its detour: a copy of its slot, then
// a jump to its target that costs nothing. So the fast loop keeps no state for
// slots, and its branches and pairs serve with and without them.
//
// The detours follow the instructions, with a place for every instruction.
const (
	detourGap    = 1 // an empty entry, for a program that runs off its end
	detourLength = 2
	detourScale  = 1 + detourLength
)

// detour returns the index of the detour of the branch at an index.
func (t *segment) detour(index int) int { return len(t.slow) + detourGap + index*detourLength }

func (t *segment) compileDetour(code []entry, index int, slotKind kind, slot operands) {
	resume := operands{b: pending}
	if op := t.slow[index].op; op != isa.Jr && op != isa.Jalr {
		target, _ := t.targetOf(index) // without one, the branch is left to step
		resume = operands{c: uint32(target)}
	}
	if index+1 < len(t.slow) && t.slow[index+1].transfers() {
		slotKind = 0
	}
	first := t.detour(index)
	code[first] = entry{fuse(slotKind, kResume), slot.a, slot.b, slot.c, resume}
	code[first+1] = entry{kind: kResume, b: resume.b, c: resume.c}
}

// leaveDetour returns the instruction that is next when the fast loop has stopped
// in a detour. If that is the slot, the branch is still to take effect.
func (c *cpu) leaveDetour(t *segment, stop int) int {
	branch := (stop - t.detour(0)) / detourLength
	resume := t.fast[t.detour(branch)+1]
	target := c.r[resume.b] + resume.c
	if stop != t.detour(branch) {
		return int(target)
	}
	c.delayed, c.delayedTarget = true, t.base+target*4
	return branch + 1
}
