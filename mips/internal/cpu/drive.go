package cpu

// This file implements core.WriteSensor. The fast loop leaves to step only the
// instructions that write such a register.

// A driver is a register whose every write a device acts on.
type driver struct {
	register uint8
	wrote    func(value uint32)
}

func (c *cpu) OnWrite(register string, wrote func(value uint32)) error {
	index, found := registerIndex(register)
	if !found || index == 0 || index >= 32 {
		return unknownRegister(register)
	}
	c.drivers, c.driven = append(c.drivers, driver{index, wrote}), c.driven|1<<index
	c.markPolls()
	return nil
}

// drive is called when an instruction that drives a device has done its write.
func (c *cpu) drive(in *instruction) {
	_, writes := in.uses()
	c.noticed = true
	for _, d := range c.drivers {
		if writes>>d.register&1 != 0 {
			d.wrote(c.r[d.register])
		}
	}
}
