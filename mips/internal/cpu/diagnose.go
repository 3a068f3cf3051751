package cpu

import (
	"fmt"

	"minebus/mips/internal/isa"
)

// This file tells the usual causes of each fault apart.

const overPopped = "$sp is higher than it started: more was popped than pushed. A routine that calls another without saving $ra returns into itself, and pops for ever"

func (c *cpu) overflow(in *instruction, s uint32, operator rune, t uint32) *exception {
	hint := "add, addi and sub trap on overflow; addu, addiu and subu wrap around"
	if in.rs() == sp && s > c.layout.StackPointer && s <= c.layout.Stack.Last {
		hint = overPopped
	}
	return raised(arithmeticOverflow, "arithmetic overflow: %d %c %d does not fit in 32 bits", int32(s), operator, int32(t)).hinting(hint)
}

func oddRegister(in *instruction) *exception {
	return raised(reservedInstruction, "%s needs even-numbered registers", in.op).
		hinting("a double fills a pair of registers, such as $f2 and $f3, and is named by the first")
}

// inExpansion reports whether the instruction at pc is part of a pseudo-instruction.
func (c *cpu) inExpansion() bool {
	origin, _ := c.machine.Program().OriginOf(c.pc)
	return origin.Size > 4
}

// broke recognises the checks that div, rem and mulo expand to.
func (c *cpu) broke(in *instruction, code uint32) *exception {
	switch next := c.fetch(c.pc + 4).op; {
	case !c.inExpansion():
		return raised(code, "break instruction with code %d, and the program has no handler", in.word>>6)
	case next == isa.Div || next == isa.Divu:
		return raised(code, "division by zero")
	}
	return raised(code, "arithmetic overflow: the product does not fit in 32 bits")
}

func (c *cpu) badJump(in *instruction, target uint32) *exception {
	return &exception{fatal: true, explain: func() (what, hint string) {
		what = fmt.Sprintf("cannot jump to address 0x%08x, which is not an instruction", target)
		switch returns := in.op == isa.Jr && in.rs() == ra; {
		case (returns || in.op == isa.Jr && target == 0) && c.Depth() == 0:
			hint = "nothing called this code, so there is nowhere to return to. MARS does not call main: end the program with li $v0, 10 and syscall, or use --dialect spim, which does"
			if main, found := c.machine.Program().Lookup("main"); found && main > c.pc && c.machine.Program().Entry != main {
				hint = "nothing called this routine: execution starts at the first instruction, not at main. Move main to the top, or use --start main, or --dialect spim"
			}
		case returns:
			hint = "$ra no longer holds the return address: check that it is restored from where it was saved, and that pushes and pops of $sp match"
		case c.usable(target):
			hint = "that address is in the data" + c.nearLabel(target) + "; is a .text missing before the code? Running data takes --self-modifying"
		}
		return what, hint
	}}
}

func (c *cpu) badAddress(address uint32, size int, store bool) *exception {
	e := &exception{code: loadError, address: address}
	action := "load a %s from"
	if store {
		e.code, action = storeError, "store a %s to"
	}
	e.explain = func() (what, hint string) {
		unit := map[int]string{1: "byte", 2: "halfword", 4: "word", 8: "double"}[size]
		what = fmt.Sprintf("cannot "+action+" address 0x%08x", unit, address)
		if c.usable(address) || c.inOpenText(address) {
			return fmt.Sprintf("%s%s: it is not a multiple of %d", what, c.nearLabel(address), size), c.whyUnaligned(address, size)
		}
		reason, hint := c.whyUnusable(address)
		return what + ": " + reason, hint
	}
	return e
}

func (c *cpu) nearLabel(address uint32) string {
	symbol, found := c.machine.Program().SymbolBefore(address)
	switch {
	case !found || address >= c.layout.HeapBase && address < c.heap:
		return ""
	case symbol.Address == address:
		return " (" + symbol.Name + ")"
	}
	return fmt.Sprintf(" (%s+%d)", symbol.Name, address-symbol.Address)
}

func (c *cpu) whyUnaligned(address uint32, size int) string {
	symbol, found := c.machine.Program().SymbolBefore(address)
	switch {
	case address >= c.layout.HeapBase && address < c.heap && size == 8:
		return "service 9 aligns only to 4 bytes: allocate multiples of 8"
	case found && symbol.Address%uint32(size) != 0 && (address < c.layout.HeapBase || address >= c.heap):
		return fmt.Sprintf("%s itself is not aligned, for .space, .byte and strings start anywhere: put .align %d before it",
			symbol.Name, map[int]int{2: 1, 4: 2, 8: 3}[size]) + c.blameAccents(symbol.Address, size)
	case c.layout.Stack.Contains(address) && size == 8 && c.r[sp]%8 == 4:
		return "$sp starts 4 bytes off a multiple of 8: move it by 4 more, or save a double as two words with swc1"
	case c.layout.Stack.Contains(address) && c.r[sp]%uint32(size) != 0:
		return fmt.Sprintf("$sp is not aligned: move it only by multiples of %d", size)
	}
	return fmt.Sprintf("multiply an index by %d before adding it to an address; for single bytes use lb and sb", size)
}

func (c *cpu) whyUnusable(address uint32) (reason, hint string) {
	const near, deep, stackEnd = 1 << 20, 1000, isa.KernelTextBase
	switch {
	case c.layout.Compact && !c.layout.Data.Contains(c.r[sp]):
		return "$sp has left the stack", fmt.Sprintf("the data and the stack share %s: check that pushes and pops match, and that recursion ends", c.layout.Data.Room())
	case c.layout.Compact && c.textAt(address&^3) == nil:
		return "there is no memory there", fmt.Sprintf("under --memory %s, data is at %s, and devices are at %s", c.layout.Name, c.layout.Data, c.layout.Devices)
	case address < isa.StackLimit && address > isa.StackLimit-near && c.Depth() > deep:
		return "the stack is full", fmt.Sprintf("%d calls have not returned: this looks like endless recursion, so check the base case", c.Depth())
	case address < isa.StackLimit && address > isa.StackLimit-near:
		return "the stack is full", "the stack holds 4 MiB: check that each push has a matching pop"
	case address >= stackEnd && address < stackEnd+near && c.r[sp] > isa.StackPointer:
		return "it is above the stack", overPopped
	case c.textAt(address&^3) != nil:
		return "it is in the text segment" + c.nearLabel(address), "programs cannot read or change their instructions without --self-modifying; variables belong under .data"
	case address >= isa.DataLimit && address < isa.DataLimit+near:
		return "it is past the end of the data segment", "has a loop run off the end of an array?"
	case c.fetch(c.pc).op == isa.Syscall && c.r[v0] == printStringService:
		return "there is no memory there", "service 4 prints the string whose address is in $a0: load that with la, not lw. Service 1 prints a number, and 11 a character"
	case address < near:
		return "there is no memory there", "this looks like a value or an unset register used as an address: la loads a label's address, lw what is stored there"
	}
	return "there is no memory there", "data is at 0x10000000 to 0x103fffff, and the stack is below 0x80000000"
}
