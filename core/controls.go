package core

import (
	"cmp"
	"errors"
	"fmt"
)

// Controls is the name under which the machine itself takes events.
const Controls = "machine"

// RebootVerb is the verb of a RebootEvent.
const RebootVerb = "reboot"

// WriteEvent stores 1, 2 or 4 bytes as the program would.
func WriteEvent(address uint32, size int, value uint32) Event {
	return NewEvent(Controls, "write", address, size, value)
}

// SetRegisterEvent changes a register.
func SetRegisterEvent(name string, value uint32) Event {
	return NewEvent(Controls, "set_register", name, value)
}

// CallEvent calls a routine; see Caller. It works even after the program has ended.
func CallEvent(address uint32, args ...uint32) Event {
	event := NewEvent(Controls, "call", address)
	for _, arg := range args {
		event.Args = append(event.Args, int64(arg))
	}
	return event
}

// RebootEvent starts the machine afresh with a seed, a start time and the
// program's arguments.
func RebootEvent(seed, start int64, args ...string) Event {
	event := NewEvent(Controls, RebootVerb, seed, start)
	for _, arg := range args {
		event.Args = append(event.Args, arg)
	}
	return event
}

// controls is the machine as a Receiver.
type controls struct{ m *Machine }

func (controls) Verbs() []Verb {
	return []Verb{
		{Name: "write", Params: Integers("address", "size", "value")},
		{Name: "set_register", Params: []Param{{"name", Text}, {"value", Integer}}},
		{Name: "call", Params: Integers("address"), Variadic: true},
		{Name: RebootVerb, Params: Integers("seed", "start"), Variadic: true},
	}
}

func (controls) Ready() bool { return true }

func (c controls) Deliver(event Event) error {
	switch event.Verb {
	case "write":
		return c.write(uint32(event.Int(0)), event.Int(1), uint32(event.Int(2)))
	case "set_register":
		defer c.m.checkRegisters(true) // whoever sets it knows
		return c.m.processor.SetRegister(event.Text(0), uint32(event.Int(1)))
	case "call":
		return c.call(event)
	default:
		c.m.Restore(c.m.blank)
		c.m.config.Seed, c.m.config.Start, c.m.config.Args = event.Int(0), event.Int(1), nil
		for _, arg := range event.Args[2:] {
			c.m.config.Args = append(c.m.config.Args, fmt.Sprint(arg))
		}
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

func (c controls) call(event Event) error {
	caller, ok := c.m.processor.(Caller)
	if !ok {
		return errors.New("this processor cannot call routines")
	}
	var args []uint32
	for _, arg := range event.Args[1:] {
		number, ok := arg.(int64)
		if !ok {
			return fmt.Errorf("%s: the arguments must be whole numbers", event)
		}
		args = append(args, uint32(number))
	}
	if err := caller.Call(uint32(event.Int(0)), args); err != nil {
		return err
	}
	c.m.halt, c.m.haltAfter = nil, cmp.Or(c.m.haltAfter, c.m.halt)
	c.m.calling, c.m.wakeAt = true, 0
	return nil
}

// Returned is how a Caller says that the routine has returned.
func (m *Machine) Returned() {
	m.halt, m.haltAfter, m.calling = m.haltAfter, nil, false
	m.Stall()
	m.disturb()
}
