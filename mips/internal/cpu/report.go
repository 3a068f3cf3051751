package cpu

import (
	"errors"
	"fmt"
	"strings"

	"minebus/core/text"
	"minebus/mips/internal/isa"
)

// report describes a fault at pc: the line, its registers, and how it was reached.
func (c *cpu) report(what, hint string) error {
	var out strings.Builder
	program := c.machine.Program()
	origin, known := program.OriginOf(c.pc)
	fmt.Fprintf(&out, "%s: fault: %s", c.place(c.pc), what)
	if known {
		fmt.Fprintf(&out, "\n    %s", excerpt(program.LineText(origin.Position)))
	}
	if values := c.involved(); values != "" {
		fmt.Fprintf(&out, "\n    with %s", values)
	}
	if hint != "" {
		fmt.Fprintf(&out, "\n    hint: %s", hint)
	}
	for _, call := range origin.Via {
		fmt.Fprintf(&out, "\n    in the macro used at %s: %s", program.Where(call), excerpt(program.LineText(call)))
	}
	c.writeCalls(&out)
	return errors.New(out.String())
}

func (c *cpu) place(address uint32) string {
	if c.outside.active && address+c.callLength() == outsideReturn {
		return "a script"
	}
	if origin, known := c.machine.Program().OriginOf(address); known {
		return c.machine.Program().Where(origin.Position)
	}
	return fmt.Sprintf("0x%08x", address)
}

func excerpt(line string) string {
	const longest = 120
	line = strings.Join(strings.Fields(text.Legible(line)), " ")
	if runes := []rune(line); len(runes) > longest {
		return string(runes[:longest]) + "..."
	}
	return line
}

// involved lists the registers that the statement at pc has read.
func (c *cpu) involved() string {
	first, reads := c.pc, uint32(0)
	if origin, known := c.machine.Program().OriginOf(c.pc); known {
		first = origin.Address
	}
	for address := first; address <= c.pc; address += 4 {
		used, _ := c.fetch(address).uses()
		reads |= used
	}
	if first < c.pc {
		reads &^= 1 << at // the assembler's, not the programmer's
	}
	if c.fetch(c.pc).op == isa.Syscall {
		reads |= 1<<v0 | (1<<argumentsOf(c.r[v0])-1)<<a0
	}
	var values []string
	for i := 1; i < 32; i++ {
		if reads>>i&1 != 0 {
			values = append(values, fmt.Sprintf("$%s = 0x%08x (%d)", isa.RegisterNames[i], c.r[i], int32(c.r[i])))
		}
	}
	return strings.Join(values, ", ")
}

// writeCalls lists the calls, innermost first, folding recursion.
func (c *cpu) writeCalls(out *strings.Builder) {
	const mostLines = 10
	calls, shown := c.Calls(), 0
	for lines := 0; len(calls) > 0 && lines < mostLines; lines++ {
		site, repeats := calls[len(calls)-1].Site, 0
		for len(calls) > 0 && calls[len(calls)-1].Site == site {
			calls, repeats = calls[:len(calls)-1], repeats+1
		}
		shown += repeats
		origin, known := c.machine.Program().OriginOf(site)
		if !known && c.user.holds(site) && c.fetch(site).present {
			continue // a dialect's own call of main
		}
		fmt.Fprintf(out, "\n    called from %s", c.place(site))
		if known {
			fmt.Fprintf(out, ": %s", excerpt(c.machine.Program().LineText(origin.Position)))
		}
		if repeats > 1 {
			fmt.Fprintf(out, " (%d times)", repeats)
		}
	}
	if more := c.Depth() - shown; more > 0 {
		fmt.Fprintf(out, "\n    and %d calls before those", more)
	}
}
