package cpu

import (
	"fmt"

	"minebus/core"
	"minebus/mips/internal/isa"
)

// The codes that an exception leaves in the cause register.
const (
	loadError           = 4
	storeError          = 5
	busError            = 7 // of the stock handler alone
	serviceError        = 8
	breakpoint          = 9
	reservedInstruction = 10
	arithmeticOverflow  = 12
	trap                = 13
)

// Bits of the status and cause registers.
const (
	initialStatus     = 0x0000ff11
	interruptsEnabled = 1 << 0
	exceptionLevel    = 1 << 1
	causeBits         = 0x0000ff7c
	firstLine         = 8
)

// An exception is why an instruction did not finish.
type exception struct {
	code    uint32
	address uint32 // of a load or store error
	fatal   bool   // no handler can take it
	// explain is called only for a fault, since handlers may take millions.
	explain func() (what, hint string)
}

// These stand for no fault at all, and never reach the program.
var (
	blocked    = &exception{} // the instruction waits for the console
	stalled    = &exception{} // it has done a first part, and is to be executed again
	unprovable = &exception{} // a dry run cannot go on
)

func raised(code uint32, format string, args ...any) *exception {
	return &exception{code: code, explain: func() (string, string) { return fmt.Sprintf(format, args...), "" }}
}

func (e *exception) hinting(hint string) *exception {
	explain := e.explain
	e.explain = func() (string, string) { what, _ := explain(); return what, hint }
	return e
}

// raise goes to the program's handler, or stops the machine if it has none.
func (c *cpu) raise(e *exception) {
	switch {
	case e == blocked:
	case e == stalled:
		c.machine.Stall()
	case c.stockHandles(e):
		c.reportAndSkip(e)
	case e.fatal || !c.fetch(c.layout.Handler).present:
		c.fault(e.explain())
	default:
		if e.code == loadError || e.code == storeError {
			c.r[vaddr] = e.address
		}
		c.enterHandler(e.code << 2)
		c.machine.Retire(1)
	}
}

func (c *cpu) fault(what, hint string) {
	c.machine.Stall()
	c.machine.Halt(core.Halt{Err: c.report(what, hint)})
}

func (c *cpu) enterHandler(why uint32) {
	c.r[cause] = c.r[cause]&^causeBits | why
	c.r[status] |= exceptionLevel
	c.r[epc], c.pc = c.pc, c.layout.Handler
	c.delayed, c.delayedTarget = false, 0
}

func (c *cpu) Interrupt(line int, pending bool) {
	c.interrupts = c.interrupts&^(1<<line) | bit(pending)<<line
}

// interruptDue ignores the mask bits of the status register, as MARS does.
func (c *cpu) interruptDue() bool {
	return c.interrupts != 0 && !c.delayed && c.r[status]&(interruptsEnabled|exceptionLevel) == interruptsEnabled
}

// takeInterrupt takes the lowest of some pending lines out of them.
func (c *cpu) takeInterrupt(lines *uint32) {
	if !c.fetch(c.layout.Handler).present {
		c.fault("a device raised an interrupt, and the program has no handler",
			fmt.Sprintf("a handler starts with .ktext %#x; or leave the device's interrupts off", c.layout.Handler))
		return
	}
	lowest := *lines & -*lines
	*lines &^= lowest
	c.enterHandler(lowest << firstLine)
	c.machine.Stall()
}

// control executes the system instructions.
func (c *cpu) control(in *instruction) *exception {
	switch in.op {
	case isa.Syscall:
		return c.service()
	case isa.Break:
		if c.rules.BreakPauses {
			return c.pause()
		}
		return c.broke(in, breakpoint)
	case isa.Mfc0:
		c.set(in.rt(), c.r[controlRegisters[uint32(in.rd())]]) // one that MARS lacks reads as $zero
	case isa.Mtc0:
		c.set(controlRegisters[uint32(in.rd())], c.r[in.rt()])
	case isa.Eret:
		if !c.runnable(c.r[epc]) {
			return c.badJump(in, c.r[epc])
		}
		c.r[status] &^= exceptionLevel
		c.next = c.r[epc]
	default:
		if in.word == isa.Teq.Bits() && c.inExpansion() {
			return c.broke(in, trap)
		}
		if c.traps(in) {
			return raised(trap, "the condition of %s holds, and the program has no handler for the trap", in.op)
		}
	}
	return nil
}

// pause makes an instruction a breakpoint.
func (c *cpu) pause() *exception {
	if c.dry != nil {
		return unprovable
	}
	c.noticed = true
	if !c.machine.HooksMuted() {
		c.warnOnce("break pauses only in the debugger of minebus play, so the program goes on")
		c.machine.Pause()
	}
	return nil
}

func (c *cpu) traps(in *instruction) bool {
	s, t := c.r[in.rs()], c.r[in.rt()]
	if in.op >= isa.Tgei {
		t = in.signed()
	}
	switch in.op {
	case isa.Teq, isa.Teqi:
		return s == t
	case isa.Tne, isa.Tnei:
		return s != t
	case isa.Tge, isa.Tgei:
		return int32(s) >= int32(t)
	case isa.Tgeu, isa.Tgeiu:
		return s >= t
	case isa.Tlt, isa.Tlti:
		return int32(s) < int32(t)
	default:
		return s < t
	}
}
