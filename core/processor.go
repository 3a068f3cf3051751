package core

import (
	"fmt"
	"strings"

	"minebus/core/text"
)

// A Processor is the device that executes the program. It reports back through
// the machine's Retire, Stall, Sleep and Halt.
type Processor interface {
	Device
	// Execute makes some progress, of at most budget ticks, unless it blocks on
	// the console. It returns after anything that a device or a hook could have
	// noticed, and before any instruction but the first that is trapped or that
	// looks at a polled register.
	Execute(budget uint64)
	// PC returns the address of the next instruction.
	PC() uint32
	// Registers lists the registers by group.
	Registers() []RegisterGroup
	// Register reads a register by any of its names, with or without "$".
	Register(name string) (value uint32, ok bool)
	// SetRegister writes a register.
	SetRegister(name string, value uint32) error
}

// ReadRegister is Processor.Register with an error that suggests a name.
func ReadRegister(processor Processor, name string) (uint32, error) {
	if value, found := processor.Register(name); found {
		return value, nil
	}
	var names []string
	for _, group := range processor.Registers() {
		names = append(names, group.Names...)
	}
	return 0, fmt.Errorf("there is no register %q%s", name, text.Hint(strings.TrimPrefix(name, "$"), names))
}

// A RegisterGroup is a set of registers that are shown together.
type RegisterGroup struct {
	Name  string
	Names []string
}

// A Loop is a cycle that leaves the machine as it found it, but for the count
// and the clock.
type Loop struct{ Instructions, Ticks uint64 }

// An IdleProver is a processor that can tell when running on would be a waste.
type IdleProver interface {
	// MayPoll reports whether a device's input could reach the program in a loop.
	MayPoll() bool
	// ProveLoop looks at most reach instructions ahead, and changes nothing.
	// It refuses a loop that would call a hook, unless Machine.HooksMuted.
	ProveLoop(reach int) (Loop, bool)
	// SkipLoops tells the processor that whole turns of the loop, this long in
	// all, were skipped.
	SkipLoops(Loop)
}

// A PollSensor is a processor that can tell when the program waits for one of
// its registers to change.
type PollSensor interface {
	// Poll returns a handle on a register. If began is not nil it is called
	// just before a look at the register, once for each spell of polling.
	Poll(register string, began func()) (Poll, error)
	// SensePolls starts sensing for the handles that have no callback. It is
	// not done at once because it slows down code that uses those registers.
	SensePolls()
}

// A Poll is a register that a device and the program hand values through.
type Poll interface {
	// Polling reports whether the next instruction is the look at the register
	// of a loop that waits for it to change.
	Polling() bool
	// Waiting reports whether a value that is set now would be taken as input:
	// the program is Polling, or its idle loop is about to read the register.
	// It may differ in playback, so it must decide only when to deliver events.
	Waiting() bool
	// EverPolled reports whether the program has been seen polling it.
	EverPolled() bool
	Value() uint32
	Set(value uint32)
	// Rearm has the callback called again even if the same spell goes on.
	Rearm()
}

// A WriteSensor is a processor whose registers can drive a device.
type WriteSensor interface {
	// OnWrite has a function called at the end of each instruction that writes a
	// register, even with the value that it had. Unlike a hook, it may act.
	OnWrite(register string, wrote func(value uint32)) error
}

// A FetchCounter is a processor with one countdown of the instructions that it
// fetches from the program, leaving out the kernel's.
type FetchCounter interface {
	// SetCountdown has a Sleeper woken by that many fetches from now, before the
	// last one's instruction runs. 0 stops the countdown.
	SetCountdown(fetches uint32, sleeper Sleeper, timer string)
	// Countdown returns the fetches that are left.
	Countdown() uint32
	// ForceInterrupt interrupts the instruction that is being fetched, or else the
	// next, even if the program has disabled interrupts. It is lost in a handler.
	ForceInterrupt(line int)
}

// A Mapper is a processor that lets programs use only some addresses.
type Mapper interface {
	// CheckAddress says why a program cannot load and store at an address.
	CheckAddress(address uint32) error
}

// An Interruptible processor has interrupt lines.
type Interruptible interface {
	// Interrupt asks for one interrupt on a line from 0 to 7. It stays pending
	// until the program allows it, or until it is withdrawn.
	Interrupt(line int, pending bool)
}

// A Call is the address of a call, of its routine if that is known, and of
// where it returns to.
type Call struct{ Site, Target, Return uint32 }

// A Debuggable processor can stop at an address and explain where it is.
type Debuggable interface {
	// Trap makes Execute return before the instruction at an address.
	Trap(address uint32, on bool)
	// Notice makes Execute return after any instruction that may change one of
	// these registers, and no others.
	Notice(registers []string)
	// Exits returns where execution can go on after the instructions of a range,
	// run from the present state, with any call among them returned.
	Exits(Range) []uint32
	// Calls returns the calls that have not returned, the innermost last. Very
	// deep stacks lose their outermost calls.
	Calls() []Call
	// Depth returns the number of calls that have not returned.
	Depth() int
	// Disassemble returns the instruction at an address.
	Disassemble(address uint32) (word uint32, text string, ok bool)
}

// A Caller is a processor that can call a routine from outside the program.
// When the routine returns, it puts the registers back and calls Machine.Returned.
type Caller interface {
	Call(address uint32, args []uint32) error
	// Results returns what the last routine returned, or false if it has not yet.
	Results() (values [2]uint32, returned bool)
}
