package cpu

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"minebus/core"
	"minebus/core/text"
	"minebus/mips/internal/isa"
)

// Places in registers.r.
const (
	at, v0, v1     = 1, 2, 3
	a0, a1, a2     = 4, 5, 6
	gp, sp, fp, ra = 28, 29, 30, 31

	discard = 32 // the fast loop writes here instead of to $zero
	hi, lo  = 33, 34
	flags   = 35 // the eight condition flags of coprocessor 1

	vaddr, status, cause, epc = 36, 37, 38, 39

	pending = 40 // the index that a jump through a register leads to, during its detour

	f0, f12 = 64, 76
)

type registers struct {
	// r has every register, and room for any byte to index it unchecked.
	r  [256]uint32
	pc uint32
	// delayed is set while the instruction in a delay slot is next.
	delayed       bool
	delayedTarget uint32
	interrupts    uint32 // a bit for each pending line
}

// controlRegisters are those of coprocessor 0, by number.
var controlRegisters = map[uint32]uint8{8: vaddr, 12: status, 13: cause, 14: epc}

var specialRegisters = map[string]uint8{
	"s8": fp, "hi": hi, "lo": lo, "fcc": flags, "vaddr": vaddr, "status": status, "cause": cause, "epc": epc,
}

func plainName(name string) string { return strings.ToLower(strings.TrimPrefix(name, "$")) }

func registerIndex(name string) (uint8, bool) {
	name = plainName(name)
	if i := slices.Index(isa.RegisterNames[:], name); i >= 0 {
		return uint8(i), true
	}
	digits, float := strings.CutPrefix(name, "f")
	if number, err := strconv.ParseUint(digits, 10, 5); err == nil {
		return uint8(number) + f0*uint8(bit(float)), true
	}
	index, found := specialRegisters[name]
	return index, found
}

func (c *cpu) Registers() []core.RegisterGroup {
	floats := make([]string, 32)
	for i := range floats {
		floats[i] = "f" + strconv.Itoa(i)
	}
	return []core.RegisterGroup{
		{Name: "integer", Names: slices.Concat(isa.RegisterNames[:], []string{"pc", "hi", "lo"})},
		{Name: "floating point", Names: floats},
		{Name: "control", Names: []string{"vaddr", "status", "cause", "epc", "fcc"}},
	}
}

func (c *cpu) Register(name string) (uint32, bool) {
	if index, found := registerIndex(name); found {
		return c.r[index], true
	}
	return c.pc, plainName(name) == "pc"
}

func (c *cpu) SetRegister(name string, value uint32) error {
	index, found := registerIndex(name)
	switch {
	case plainName(name) == "pc" && !c.runnable(value):
		return fmt.Errorf("0x%08x is not the address of an instruction", value)
	case plainName(name) == "pc":
		c.pc, c.delayed, c.delayedTarget = value, false, 0
	case !found:
		return unknownRegister(name)
	case index == 0:
		return fmt.Errorf("$zero cannot be changed")
	default:
		c.r[index] = value
		c.noteWrites(1 << index)
		c.noteSet(index)
	}
	return nil
}

func unknownRegister(name string) error {
	return fmt.Errorf("there is no register %q%s", name, text.Hint(plainName(name), isa.RegisterNames[:]))
}

// set writes a general register for an instruction.
func (c *cpu) set(index uint8, value uint32) {
	if index != 0 {
		c.r[index] = value
	}
}
