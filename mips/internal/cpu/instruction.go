package cpu

import (
	"encoding/binary"

	"minebus/core"
	"minebus/mips/internal/isa"
)

// An instruction is a word of the program, decoded for step.
type instruction struct {
	word    uint32
	op      isa.Op
	present bool // false in the gaps that a program leaves, and past its end
	trapped bool
	noticed bool // it may change a register that is watched
	drives  bool // it writes a register that drives a device
	// looks and writes are what it does to sensed registers, a bit for each.
	looks, writes uint32
}

func (in *instruction) rs() uint8          { return uint8(in.word >> 21 & 31) }
func (in *instruction) rt() uint8          { return uint8(in.word >> 16 & 31) }
func (in *instruction) rd() uint8          { return uint8(in.word >> 11 & 31) }
func (in *instruction) shift() uint32      { return in.word >> 6 & 31 }
func (in *instruction) signed() uint32     { return uint32(int16(in.word)) }
func (in *instruction) unsigned() uint32   { return in.word & 0xffff }
func (in *instruction) ft() uint8          { return f0 + in.rt() }
func (in *instruction) fs() uint8          { return f0 + in.rd() }
func (in *instruction) fd() uint8          { return f0 + uint8(in.shift()) }
func (in *instruction) testedFlag() uint32 { return 1 << (in.word >> 18 & 7) }
func (in *instruction) setFlag() uint32    { return 1 << (in.word >> 8 & 7) }

// target returns where a branch or jump at an address leads.
func (in *instruction) target(address uint32) uint32 {
	if in.op == isa.J || in.op == isa.Jal {
		return (address+4)&0xf0000000 | in.word&(1<<26-1)<<2
	}
	return address + 4 + in.signed()<<2
}

// branches reports whether it is a branch on general registers.
func (in *instruction) branches() bool { return in.op >= isa.Beq && in.op <= isa.Bgezal }

// links reports whether it is a call.
func (in *instruction) links() bool {
	return in.op == isa.Jal || in.op == isa.Jalr || in.op == isa.Bltzal || in.op == isa.Bgezal
}

// transfers reports whether it is any branch or jump.
func (in *instruction) transfers() bool { return in.op >= isa.Beq && in.op <= isa.Bc1t }

// clears reports whether it is a usual way to write zero to a register.
func (in *instruction) clears() bool {
	switch in.op {
	case isa.Add, isa.Addu, isa.Or:
		return in.rs() == 0 && in.rt() == 0
	case isa.Addi, isa.Addiu, isa.Ori:
		return in.rs() == 0 && in.unsigned() == 0
	}
	return false
}

// copies reports whether it is a usual way to copy one register to another.
func (in *instruction) copies() bool {
	switch in.op {
	case isa.Add, isa.Addu, isa.Or:
		return (in.rs() == 0) != (in.rt() == 0)
	case isa.Addi, isa.Addiu, isa.Ori:
		return in.rs() != 0 && in.unsigned() == 0
	}
	return false
}

// uses returns the general registers that its operands read and write, a bit each.
func (in *instruction) uses() (reads, writes uint32) {
	for _, field := range in.op.Fields() {
		switch field {
		case isa.Rd:
			writes |= 1 << in.rd()
		case isa.Rs, isa.Offset:
			reads |= 1 << in.rs()
		case isa.Rt:
			if in.writesRt() {
				writes |= 1 << in.rt()
			} else {
				reads |= 1 << in.rt()
			}
		}
	}
	return reads, writes
}

func (in *instruction) writesRt() bool {
	return in.op >= isa.Addi && in.op <= isa.Lui || in.op >= isa.Lb && in.op <= isa.Ll ||
		in.op == isa.Sc || in.op == isa.Mfc0 || in.op == isa.Mfc1
}

// A segment is the user's or the kernel's instructions, as far as there are any.
type segment struct {
	base, limit uint32
	reads       uint32 // the general registers that the assembled code reads, a bit each
	slow        []instruction
	fast        []entry
	// wary is fast without the writes to sensed registers, or nil if there are none.
	wary []entry
	// singles is wary with nothing fused, or nil until the checks need it.
	singles []entry
	usages  []usage // of the instructions in singles
}

func loadSegment(program *core.Program, base, limit uint32) segment {
	t := segment{base: base, limit: limit}
	for _, part := range program.Segments {
		if !part.Code || !t.holds(part.Address) {
			continue
		}
		first, count := int(part.Address-base)/4, min(len(part.Bytes), int(limit-part.Address))/4
		t.slow = append(t.slow, make([]instruction, max(first+count-len(t.slow), 0))...)
		for i := range count {
			word := binary.LittleEndian.Uint32(part.Bytes[4*i:])
			t.slow[first+i] = decoded(word)
			reads, _ := t.slow[first+i].uses()
			t.reads |= reads
		}
	}
	return t
}

func (t *segment) holds(address uint32) bool {
	return address >= t.base && address < t.limit && address%4 == 0
}

// textAt returns the segment that an address could be an instruction of, or nil.
func (c *cpu) textAt(address uint32) *segment {
	switch {
	case c.user.holds(address):
		return &c.user
	case c.kernel.holds(address):
		return &c.kernel
	}
	return nil
}

// absent is fetched where there is no instruction. Nothing writes to it.
var absent instruction

func (c *cpu) fetch(address uint32) *instruction {
	if t := c.textAt(address); t != nil && int(address-t.base)/4 < len(t.slow) {
		return &t.slow[(address-t.base)/4]
	}
	return c.fetchData(address)
}
