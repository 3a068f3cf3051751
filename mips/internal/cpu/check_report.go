package cpu

import (
	"fmt"
	"slices"
	"strings"

	"minebus/core"
)

// The kinds of violation.
const (
	unsetRegister = "unset"
	staleRegister = "clobbered"
	notRestored   = "not_restored"
	lostReturn    = "return_address"
	unsetMemory   = "unset_memory"
)

// waiver in a line's comment says that the programmer means it.
const waiver, waived = "check: ignore", -1

type violationKey struct {
	kind, register string
	line           core.Position
}

func keyOf(v core.Violation) violationKey {
	if v.Kind == staleRegister {
		v.Kind = unsetRegister // at one line, both are the same slip
	}
	return violationKey{v.Kind, v.Register, v.Position}
}

// violate notes a violation by the instruction at an address, in a call.
func (c *cpu) violate(kind, register string, address uint32, call *frame, format string, args ...any) {
	program := c.machine.Program()
	line, known := c.lineOf(address)
	if !known {
		return // it is not the programmer's
	}
	violation := core.Violation{Kind: kind, Register: register, Position: line, Times: 1}
	if i, seen := c.known[keyOf(violation)]; seen {
		if i != waived {
			c.violations[i].Times++
		}
		return
	}
	if strings.Contains(program.LineText(line), waiver) {
		c.remember(keyOf(violation), waived)
		return
	}
	violation.Routine, violation.Message = c.routineOf(call, address), fmt.Sprintf(format, args...)
	c.keep(violation)
}

// routineOf names the routine of a call that has come to an address. Of several
// labels at its entry, it prefers the one that was called, and then main.
func (c *cpu) routineOf(call *frame, address uint32) string {
	program, entry := c.machine.Program(), call.entry
	if _, written := program.OriginOf(entry); !written {
		entry = address
	}
	var names []string
	if line, known := c.lineOf(call.site); known && call.site != nowhere {
		names = strings.FieldsFunc(program.LineText(line), func(r rune) bool { return strings.ContainsRune(" \t,;#()", r) })
	}
	for _, name := range append(names, "main") {
		if slices.Contains(program.Symbols, core.Symbol{Name: name, Address: entry}) {
			return name
		}
	}
	if symbol, found := program.SymbolBefore(entry); found {
		return symbol.Name
	}
	return "start"
}

func (c *cpu) remember(key violationKey, place int) {
	if c.known == nil {
		c.known = map[violationKey]int{}
	}
	c.known[key] = place
}

// lineOf returns the line of an instruction or, in a macro, the line that uses it.
func (c *cpu) lineOf(address uint32) (core.Position, bool) {
	origin, known := c.machine.Program().OriginOf(address)
	if len(origin.Via) > 0 {
		return origin.Via[len(origin.Via)-1], true
	}
	return origin.Position, known
}

// placeFrom names an instruction's line in a message about another's.
func (c *cpu) placeFrom(from, address uint32) string {
	here, _ := c.lineOf(from)
	if there, known := c.lineOf(address); known && there.Source == here.Source {
		return fmt.Sprintf("line %d", there.Line)
	}
	return c.place(address)
}

// keep lists a violation if it is new, and reports it if that was asked for.
func (c *cpu) keep(violation core.Violation) {
	key := keyOf(violation)
	if _, seen := c.known[key]; seen {
		return
	}
	c.remember(key, len(c.violations))
	c.violations = append(c.violations, violation)
	switch report := violation.Report(c.machine.Program()); {
	case !c.machine.Config().Check:
	case c.stderr != nil:
		fmt.Fprintln(c.stderr, report)
	default:
		c.machine.Warn(report)
	}
}
