package cpu

import (
	"fmt"
	"io"
	"slices"

	"minebus/core/text"
	"minebus/mips/internal/isa"
)

// Headless is what the processor offers to the run command.
type Headless interface {
	// SetStdout sends descriptor 1 to a function instead of the console.
	SetStdout(write func([]byte))
	// SetStderr sends descriptor 2, and warnings about files, to a writer.
	SetStderr(w io.Writer)
	// ReturnsAgain reports whether the next instruction is a jr $ra to a call
	// that has already returned.
	ReturnsAgain() bool
}

func (c *cpu) SetStdout(write func([]byte)) { c.stdout = write }

func (c *cpu) SetStderr(w io.Writer) { c.stderr, c.warnedAt = w, map[uint32]bool{} }

// warnOnce writes a warning about the instruction at pc, if there is a standard error.
func (c *cpu) warnOnce(warning string) {
	if c.stderr != nil && !c.warnedAt[c.pc] {
		c.warnedAt[c.pc] = true
		fmt.Fprintln(c.stderr, text.Safe(c.place(c.pc)+": warning: "+warning))
	}
}

func (c *cpu) ReturnsAgain() bool {
	in := c.fetch(c.pc)
	return in.op == isa.Jr && in.rs() == ra && c.fetch(c.r[ra]-c.callLength()).links() &&
		!slices.Contains(c.calls.returns[:c.calls.depth], c.r[ra])
}
