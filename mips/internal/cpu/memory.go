package cpu

import (
	"bytes"

	"minebus/core"
	"minebus/mips/internal/isa"
)

// usable reports whether an address is in the data, the stack or the devices.
func (c *cpu) usable(address uint32) bool { return c.layout.HoldsData(address, 1) }

// reach checks an access and maps its page for the fast loop. If the page stays
// unmapped, a device or a hook is about to notice.
func (c *cpu) reach(address uint32, size int, store bool) *exception {
	if address%uint32(size) != 0 || !c.usable(address) && !c.inOpenText(address) {
		return c.badAddress(address, size, store)
	}
	if c.dry != nil {
		return nil
	}
	c.usesDeviceArea = c.usesDeviceArea || c.layout.Devices.Contains(address)
	table, base := &c.tables.Load, address&^(core.PageSize-1)
	if store {
		table = &c.tables.Store
	}
	entry := &table[base>>core.PageBits%core.TableSize]
	if entry.Tag != base && c.layout.HoldsData(base, core.PageSize) {
		c.bus.Map(address, store)
	}
	if entry.Tag != base {
		c.noticed = true
		c.readsDevices = c.readsDevices || !store && c.layout.Devices.Contains(address) && c.bus.PageHasDevice(address)
	}
	return nil
}

func (c *cpu) load(address uint32, size int) (uint32, *exception) {
	if problem := c.reach(address, size, false); problem != nil {
		return 0, problem
	}
	if c.dry != nil {
		return c.dry.load(c.bus, address, size)
	}
	return c.bus.Load(address, size), nil
}

func (c *cpu) store(address uint32, size int, value uint32) *exception {
	if problem := c.reach(address, size, true); problem != nil {
		return problem
	}
	inText := c.inOpenText(address)
	switch {
	case c.dry != nil && inText:
		return unprovable
	case c.dry != nil:
		return c.dry.store(c.bus, address, size, value)
	}
	c.bus.Store(address, size, value)
	if inText {
		c.patch(address &^ 3)
	}
	return nil
}

func (c *cpu) access(fetched *instruction) *exception {
	own := *fetched // a store may replace the very instruction
	in := &own
	address, value := c.r[in.rs()]+in.signed(), c.r[in.rt()]
	switch in.op {
	case isa.Lb, isa.Lbu:
		return c.loadInto(in.rt(), address, 1, in.op == isa.Lb)
	case isa.Lh, isa.Lhu:
		return c.loadInto(in.rt(), address, 2, in.op == isa.Lh)
	case isa.Lw, isa.Ll:
		return c.loadInto(in.rt(), address, 4, false)
	case isa.Lwc1:
		return c.loadInto(in.ft(), address, 4, false)
	case isa.Sb:
		return c.store(address, 1, value)
	case isa.Sh:
		return c.store(address, 2, value)
	case isa.Sw:
		return c.store(address, 4, value)
	case isa.Swc1:
		return c.store(address, 4, c.r[in.ft()])
	case isa.Sc:
		problem := c.store(address, 4, value)
		if problem == nil {
			c.set(in.rt(), 1) // with one processor, it always succeeds
		}
		return problem
	case isa.Ldc1, isa.Sdc1:
		return c.accessDouble(in, address)
	}
	return c.accessPart(in, address)
}

func (c *cpu) loadInto(register uint8, address uint32, size int, signed bool) *exception {
	value, problem := c.load(address, size)
	if problem != nil {
		return problem
	}
	if spare := 32 - 8*size; signed {
		value = uint32(int32(value) << spare >> spare)
	}
	c.set(register, value)
	return nil
}

func (c *cpu) accessDouble(in *instruction, address uint32) *exception {
	if in.ft()%2 != 0 {
		return oddRegister(in)
	}
	if address%8 != 0 && !c.rules.LooseDoubles {
		return c.badAddress(address, 8, in.op == isa.Sdc1)
	}
	var problem *exception
	for half := uint8(0); half < 2 && problem == nil; half++ {
		if at := address + 4*uint32(half); in.op == isa.Ldc1 {
			problem = c.loadInto(in.ft()+half, at, 4, false)
		} else {
			problem = c.store(at, 4, c.r[in.ft()+half])
		}
	}
	return problem
}

// accessPart moves the bytes from an address to one end of its word: for lwl
// and swl down to the start, for lwr and swr up to the end.
func (c *cpu) accessPart(in *instruction, address uint32) *exception {
	first, count, lane := address, 4-address%4, uint32(0)
	if in.op == isa.Lwl || in.op == isa.Swl {
		first, count, lane = address&^3, address%4+1, 3-address%4
	}
	value := c.r[in.rt()]
	for i := range count {
		shift := 8 * (lane + i)
		if in.op == isa.Swl || in.op == isa.Swr {
			if problem := c.store(first+i, 1, value>>shift); problem != nil {
				return problem
			}
			continue
		}
		loaded, problem := c.load(first+i, 1)
		if problem != nil {
			return problem
		}
		value = value&^(0xff<<shift) | loaded<<shift
	}
	c.set(in.rt(), value)
	return nil
}

// loadString returns the bytes up to a zero. The next service overwrites them.
func (c *cpu) loadString(address uint32) ([]byte, *exception) {
	c.scratch = c.scratch[:0]
	for {
		// Printing is frequent enough to take a mapped page whole.
		if entry := &c.tables.Load[address>>core.PageBits%core.TableSize]; entry.Tag == address&^(core.PageSize-1) {
			part, _, ended := bytes.Cut(entry.Bytes[address%core.PageSize:], []byte{0})
			if c.scratch = append(c.scratch, part...); ended {
				return c.scratch, nil
			}
			address += uint32(len(part))
			continue
		}
		value, problem := c.load(address, 1)
		if problem != nil || value == 0 {
			return c.scratch, problem
		}
		c.scratch = append(c.scratch, byte(value))
		address++
	}
}

// loadBytes is like loadString, for a given length.
func (c *cpu) loadBytes(address, length uint32) ([]byte, *exception) {
	c.scratch = c.scratch[:0]
	for i := range length {
		value, problem := c.load(address+i, 1)
		if problem != nil {
			return nil, problem
		}
		c.scratch = append(c.scratch, byte(value))
	}
	return c.scratch, nil
}

func (c *cpu) storeBytes(address uint32, text string) *exception {
	for i := range len(text) {
		if problem := c.store(address+uint32(i), 1, uint32(text[i])); problem != nil {
			return problem
		}
	}
	return nil
}
