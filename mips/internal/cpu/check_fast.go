package cpu

import "minebus/core"

// compileSingles fills in t.singles and t.usages for a range of instructions.
func (c *cpu) compileSingles(t *segment, from, to int) {
	for i := from; i < to; i++ {
		in := &t.slow[i]
		k, o := c.translate(t, i, true)
		if in.links() && in.branches() {
			k = 0 // once it has linked, its condition may read differently
		}
		t.singles[i], t.usages[i] = entry{kind: k, a: o.a, b: o.b, c: o.c}, in.usage()
	}
}

// sprintChecked is sprint while checking: it has the fast loop execute one
// instruction at a time, and checks each afterwards. It leaves handlers, delay
// slots and reads of unset or stale registers to checkedStep.
func (c *cpu) sprintChecked(t *segment, budget int) (done int) {
	s := c.shadow
	if !s.begun || s.pending.waits || c.inHandler() {
		return 0
	}
	if t.singles == nil {
		t.singles, t.usages = make([]entry, len(t.fast)), make([]usage, len(t.slow))
		c.compileSingles(t, 0, len(t.slow))
	}
	index := int(c.pc-t.base) / 4
	for ; done < budget && uint(index) < uint(len(t.slow)) && !c.delayed; done++ {
		in, pc := &t.slow[index], t.base+uint32(index)*4
		use, address := &t.usages[index], c.r[in.rs()]+in.signed()
		if use.reads&(s.unset|s.stale) != 0 {
			break
		}
		next, left := c.runFast(t.singles, t.base, index, 1)
		if left != 0 {
			break
		}
		if index = next; index > len(t.slow) {
			index = c.leaveDetour(t, index)
		}
		s.noteWritten(use)
		switch {
		case use.loads:
			c.checkLoad(pc, use, address)
		case use.size != 0:
			s.memory.mark(core.Range{Base: address, Size: use.size}, storedTo)
		case use.transfers:
			c.pc = pc
			c.checkTransfer(in)
		}
		if use.writes&(preserved|1<<ra) != 0 {
			s.noteWriter(pc, use)
		}
		if s.pending.waits && !c.delayed {
			c.pc = t.base + uint32(index)*4
			c.finishTransfer()
		}
	}
	c.pc, c.r[discard], c.r[pending] = t.base+uint32(index)*4, 0, 0
	return done
}
