package cpu

import (
	"fmt"

	"minebus/mips/internal/isa"
)

// outsideReturn is where a routine that was called from outside returns to. No
// program is long enough to have an instruction there.
const outsideReturn = isa.TextLimit - 4

// An outsideCall is a call of a routine by a script.
type outsideCall struct {
	active  bool
	before  *registers
	entry   uint32
	depth   uint
	results [2]uint32
}

func (c *cpu) Call(address uint32, args []uint32) error {
	const argumentRegisters = 4
	if len(args) > argumentRegisters {
		return fmt.Errorf("a routine takes at most %d arguments in registers, not %d", argumentRegisters, len(args))
	}
	if !c.fetch(address).present {
		return fmt.Errorf("0x%08x is not the address of an instruction", address)
	}
	if c.outside.active {
		c.unwindOutside() // the last routine never returned
	}
	if c.shadow != nil && !c.shadow.begun {
		c.beginChecks()
	}
	c.outside = outsideCall{active: true, entry: address, before: new(c.registers), depth: c.calls.depth}
	copy(c.r[a0:], args)
	c.r[ra], c.pc, c.delayed, c.delayedTarget = outsideReturn, address, false, 0
	c.calls.push(outsideReturn)
	c.beginOutsideCheck(len(args))
	return nil
}

func (c *cpu) Results() ([2]uint32, bool) { return c.outside.results, !c.outside.active }

func (c *cpu) returnOutside() {
	results := [2]uint32{c.r[v0], c.r[v1]}
	c.checkOutsideReturn()
	c.unwindOutside()
	c.outside = outsideCall{results: results}
	c.machine.Returned()
}

func (c *cpu) unwindOutside() {
	c.endOutsideCheck()
	pending := c.interrupts
	c.registers = *c.outside.before
	c.interrupts, c.calls.depth = pending, min(c.calls.depth, c.outside.depth)
}
