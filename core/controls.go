package core

import "fmt"

// Controls is the name under which the machine itself takes events.
const Controls = "machine"

// WriteEvent stores 1, 2 or 4 bytes as the program would.
func WriteEvent(address uint32, size int, value uint32) Event {
	return NewEvent(Controls, "write", address, size, value)
}

// SetRegisterEvent changes a register.
func SetRegisterEvent(name string, value uint32) Event {
	return NewEvent(Controls, "set_register", name, value)
}

// RebootEvent starts the machine afresh with a seed and a start time.
func RebootEvent(seed, start int64) Event {
	return NewEvent(Controls, "reboot", seed, start)
}

// controls is the machine as a Receiver.
type controls struct{ m *Machine }

func (controls) Verbs() []Verb {
	return []Verb{
		{Name: "write", Params: Integers("address", "size", "value")},
		{Name: "set_register", Params: []Param{{"name", Text}, {"value", Integer}}},
		{Name: "reboot", Params: Integers("seed", "start")},
	}
}

func (controls) Ready() bool { return true }

func (c controls) Deliver(event Event) error {
	switch event.Verb {
	case "write":
		return c.write(uint32(event.Int(0)), event.Int(1), uint32(event.Int(2)))
	case "set_register":
		return c.m.processor.SetRegister(event.Text(0), uint32(event.Int(1)))
	default:
		c.m.Restore(c.m.blank)
		c.m.config.Seed, c.m.config.Start = event.Int(0), event.Int(1)
		c.m.powerOn()
		return nil
	}
}

func (c controls) write(address uint32, size int64, value uint32) error {
	if size != 1 && size != 2 && size != 4 {
		return fmt.Errorf("a write has 1, 2 or 4 bytes, not %d", size)
	}
	if address%uint32(size) != 0 {
		return fmt.Errorf("address 0x%08x is not a multiple of %d", address, size)
	}
	for _, segment := range c.m.config.Program.Segments {
		if segment.Code && (Range{segment.Address, uint32(len(segment.Bytes))}).Contains(address) {
			return fmt.Errorf("address 0x%08x holds an instruction, and the program cannot be changed", address)
		}
	}
	c.m.bus.store(address, int(size), value)
	return nil
}
