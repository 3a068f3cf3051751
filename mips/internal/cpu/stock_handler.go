package cpu

import (
	"fmt"

	"minebus/mips/internal/isa"
)

// stockNames are what SPIM's handler calls each exception.
var stockNames = map[uint32]string{
	loadError: "Address error in inst/data fetch", storeError: "Address error in store", busError: "Bad data address",
	breakpoint: "Breakpoint", reservedInstruction: "Reserved instruction", arithmeticOverflow: "Arithmetic overflow", trap: "Trap",
}

// stockHandles reports whether an exception is to be skipped. A service that
// fails is a fault all the same, and so is a full stack.
func (c *cpu) stockHandles(e *exception) bool {
	const largestFrame = 1 << 20
	stackIsFull := !c.layout.Compact && e.address < c.layout.Stack.First && e.address > c.layout.Stack.First-largestFrame
	return c.rules.StockHandler && !e.fatal && !stackIsFull && !c.fetch(c.layout.Handler).present && c.fetch(c.pc).op != isa.Syscall
}

// reportAndSkip does what SPIM's handler does, in one step.
func (c *cpu) reportAndSkip(e *exception) {
	code := e.code
	if code == loadError || code == storeError {
		c.r[vaddr] = e.address
		if !c.usable(e.address) && !c.inOpenText(e.address) {
			code = busError
		}
	}
	if c.stderr != nil && !c.warnedAt[c.pc] {
		what, _ := e.explain()
		c.warnOnce(what)
	}
	if problem := c.print(fmt.Sprintf("  Exception %d  [%s]  occurred and ignored\n", code, stockNames[code])); problem != nil {
		c.fault(e.explain())
		return
	}
	c.r[cause] &^= causeBits
	c.pc += 4
	if c.delayed {
		c.pc, c.delayed, c.delayedTarget = c.delayedTarget, false, 0
	}
	c.r[epc] = c.pc
	c.machine.Retire(1)
}
