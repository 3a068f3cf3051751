package cpu

import (
	"minebus/core"
	"minebus/mips/internal/isa"
)

// This file implements core.Debuggable.

func (c *cpu) Trap(address uint32, on bool) {
	if c.rewrites != nil {
		c.rewrites.traps[address] = on
	}
	if in := c.fetch(address); in.present && c.textAt(address) != nil {
		in.trapped = on
		t := c.textAt(address)
		index := int(address-t.base) / 4
		c.compileRange(t, max(index-fusedLength+1, 0), index+1)
	}
}

func (c *cpu) Disassemble(address uint32) (uint32, string, bool) {
	in := c.fetch(address)
	return in.word, isa.Disassemble(in.word, address), in.present
}

func (c *cpu) Notice(registers []string) {
	c.watched = registers
	var general uint32
	var product, floats, others bool
	for _, name := range registers {
		switch index, found := registerIndex(name); {
		case found && index < 32:
			general |= 1 << index
		case index == hi || index == lo:
			product = true
		case index >= f0 || index == flags:
			floats = true
		default:
			others = true
		}
	}
	for _, t := range []*segment{&c.user, &c.kernel} {
		for i := range t.slow {
			in := &t.slow[i]
			_, writes := in.uses()
			in.noticed = others || (writes|bit(in.links())<<ra)&general != 0 ||
				product && in.op > isa.Movt && in.op <= isa.Mtlo ||
				floats && (in.op > isa.Eret || in.op == isa.Lwc1 || in.op == isa.Ldc1)
		}
		c.compileRange(t, 0, len(t.slow))
	}
}

func (c *cpu) Exits(r core.Range) []uint32 {
	exits := []uint32{r.Base + r.Size}
	for address := r.Base; r.Contains(address); address += 4 {
		switch in := c.fetch(address); {
		case in.links():
			exits = append(exits, address+c.callLength())
		case in.op == isa.Jr:
			exits = append(exits, c.r[in.rs()])
		case in.op == isa.Eret:
			exits = append(exits, c.r[epc])
		case in.transfers() && (in.target(address) == r.Base || !r.Contains(in.target(address))):
			exits = append(exits, in.target(address))
		}
	}
	if c.delayed {
		exits = append(exits, c.delayedTarget)
	}
	return exits
}

func (c *cpu) Calls() []core.Call {
	calls := make([]core.Call, c.calls.depth)
	for i, back := range c.calls.returns[:c.calls.depth] {
		calls[i] = core.Call{Site: back - c.callLength(), Return: back}
		if in := c.fetch(calls[i].Site); in.links() && in.op != isa.Jalr {
			calls[i].Target = in.target(calls[i].Site)
		}
	}
	return calls
}

func (c *cpu) Depth() int { return int(c.calls.depth) + c.calls.lost }
