package cpu

import (
	"encoding/binary"
	"slices"

	"minebus/core"
	"minebus/mips/internal/dialect"
	"minebus/mips/internal/isa"
)

// configure takes the layout and the rules that a program was assembled for.
func (c *cpu) configure(program *core.Program) error {
	written, err := dialect.Named(program.Dialect)
	if err != nil {
		return err
	}
	c.rules = written.Runtime
	c.rules.AlwaysLinks = program.AlwaysLinks // a recording keeps the rule that it was made by
	if c.layout, err = isa.LayoutNamed(program.Memory); err != nil {
		return err
	}
	if program.Heap != 0 {
		c.layout.HeapBase = min(program.Heap, c.layout.HeapLimit) // a recording may hold anything
	}
	if program.SelfModifying || c.rules.OpenText {
		c.rewrites = newRewrites(program.SelfModifying)
	}
	return nil
}

// PowerOn lays the program's arguments out on the stack as MARS does: at $sp
// their count, then a pointer to each.
func (c *cpu) PowerOn() {
	args := c.machine.Config().Args
	if c.rules.CArguments {
		args = slices.Concat([]string{c.machine.Program().Name}, args)
	}
	if len(args) == 0 {
		return
	}
	free := c.layout.Stack.Last &^ 3
	words := binary.LittleEndian.AppendUint32(nil, uint32(len(args)))
	for _, arg := range args {
		free -= uint32(len(arg) + 1)
		c.bus.PokeBytes(free+1, []byte(arg))
		words = binary.LittleEndian.AppendUint32(words, free+1)
	}
	if free < c.r[sp] {
		c.r[sp] = free&^3 - 4
	}
	if c.rules.CArguments {
		words = append(words, make([]byte, 8)...) // the ends of argv, and of an empty envp
		c.r[a2] = c.r[sp] - 4
	}
	c.r[sp] -= uint32(len(words))
	c.bus.PokeBytes(c.r[sp], words)
	c.r[a0], c.r[a1] = uint32(len(args)), c.r[sp]+4
}

// runOffEnd ends a program that has come to where there is no instruction. In
// MARS's text, that is a normal exit.
func (c *cpu) runOffEnd() {
	switch {
	case c.rules.MustExit:
		c.faultAtEnd("the program ran past its last instruction", "end main with jr $ra, or with li $v0, 10 and syscall")
	case c.rewrites != nil && c.textAt(c.pc) == nil:
		c.faultAtEnd("the program ran off the end of memory", "code in the data must end with a jump, since a word of zeros is a nop")
	default:
		c.machine.Stall()
		c.machine.Halt(core.Halt{})
	}
}

// faultAtEnd blames the last instruction, since pc has no line.
func (c *cpu) faultAtEnd(what, hint string) {
	if _, known := c.machine.Program().OriginOf(c.pc - 4); known {
		c.pc -= 4
	}
	c.fault(what, hint)
}
