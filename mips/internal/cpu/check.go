package cpu

import (
	"maps"
	"math/bits"
	"slices"

	"minebus/core"
	"minebus/mips/internal/isa"
)

// This file implements core.Checker. While it checks, the processor takes every
// instruction through checkedStep or sprintChecked.

// nowhere is no instruction's address. 0 is one, in the compact-text layout.
const nowhere = 1

type checks struct {
	shadow     *shadow // nil unless it is checking
	violations []core.Violation
	known      map[violationKey]int // places in violations, or waived
	usages     *[cachedUsages]usage // by address
	serviceUse usage
}

// A shadow is what the checks know of the state. It is part of a snapshot.
type shadow struct {
	begun bool // it has seen an instruction
	shadowRegisters
	given   registerSet // set from outside before it had begun
	frames  []frame
	pending pendingTransfer
	memory  shadowMemory
	outside *outsideShadow // while a script calls a routine
}

type shadowRegisters struct {
	unset, stale registerSet
	lastCall     uint32    // the last that returned, which made the temporaries stale
	changedBy    [4]uint32 // the call that made each argument register stale
	wroteRA      uint32    // the instruction that last did, or nowhere
}

// staleSince returns the call that made a register stale.
func (s *shadowRegisters) staleSince(i int) uint32 {
	if temporaries>>i&1 != 0 {
		return s.lastCall
	}
	return s.changedBy[i-a0]
}

func (s *shadowRegisters) noteWritten(use *usage) {
	s.unset, s.stale = s.unset&^use.writes, s.stale&^use.writes
}

func (s *shadow) clone() *shadow {
	if s == nil {
		return nil
	}
	twin := *s
	twin.frames, twin.memory.pages = slices.Clone(s.frames), maps.Clone(s.memory.pages)
	// From now on neither owns a page, and each copies one before it writes.
	s.memory.owner, twin.memory.owner = new(byte), new(byte)
	return &twin
}

func (c *cpu) Checking() bool               { return c.shadow != nil }
func (c *cpu) Violations() []core.Violation { return c.violations }

func (c *cpu) Check(on bool) {
	if !on {
		c.shadow = nil
	} else if c.shadow == nil {
		c.shadow = &shadow{}
	}
}

// restoreShadow starts afresh if the snapshot is from a time without checks.
func (c *cpu) restoreShadow(saved *shadow) {
	if c.shadow != nil {
		c.shadow = saved.clone()
		c.Check(true)
	}
}

func (c *cpu) AdoptChecks(twin core.Processor, arrived bool) {
	other := twin.(*cpu)
	for _, violation := range other.violations {
		c.keep(violation)
	}
	if arrived {
		c.shadow = other.shadow
	}
}

// beginChecks waits for the first instruction, since devices, arguments and
// scripts set things up until then.
func (c *cpu) beginChecks() {
	s, atPowerOn := c.shadow, c.machine.Count() == 0
	s.begun, s.wroteRA = true, nowhere
	s.frames = []frame{{entry: c.pc, site: nowhere, back: c.r[ra], unknown: !atPowerOn}}
	if !atPowerOn {
		return
	}
	for i := range 64 {
		if c.r[slotOf(i)] == 0 {
			s.unset |= 1 << i
		}
	}
	s.unset &^= s.given | setAtPowerOn
	s.memory.whole, s.memory.heapBase = true, c.heap
	s.memory.stackTop = c.layout.Stack.Last + 1
	if c.r[a0] != 0 {
		s.memory.stackTop = c.r[sp] // the arguments are there
	}
}

// noteSet tells the checks of a register that a script or a device has set.
func (c *cpu) noteSet(index uint8) {
	if s := c.shadow; s != nil && (index < 32 || index == hi || index == lo || index >= f0) {
		set := setOf(index)
		s.given, s.unset, s.stale = s.given|set, s.unset&^set, s.stale&^set
	}
}

// inHandler reports whether an exception handler is running. It works with
// whatever registers it finds, and keeps no convention.
func (c *cpu) inHandler() bool { return c.r[status]&exceptionLevel != 0 || c.kernel.holds(c.pc) }

// checkedStep is step, with the checks around it.
func (c *cpu) checkedStep(in *instruction) *exception {
	s := c.shadow
	if !s.begun {
		c.beginChecks()
	}
	pc, use, address := c.pc, c.usageOf(in), c.r[in.rs()]+in.signed()
	inHandler, savesUnset := c.inHandler(), false
	if use.reads&(s.unset|s.stale) != 0 && !inHandler {
		savesUnset = c.checkReads(in, use, address)
	}
	if use.transfers && !inHandler {
		c.checkTransfer(in)
	}
	if problem := c.step(in); problem != nil {
		if problem != blocked && problem != stalled {
			s.pending = pendingTransfer{}
		}
		return problem
	}
	s.noteWritten(use)
	if savesUnset {
		s.memory.mark(core.Range{Base: address, Size: use.size}, holdsUnset)
	} else if use.loads && !inHandler {
		c.checkLoad(pc, use, address)
	}
	if use.writes&(preserved|1<<ra) != 0 && !inHandler {
		s.noteWriter(pc, use)
	}
	if s.pending.waits && !c.delayed {
		c.finishTransfer()
	}
	return nil
}

// checkReads is for an instruction that reads a register which is unset or stale.
// It reports whether that only saves an unset one in memory.
func (c *cpu) checkReads(in *instruction, use *usage, address uint32) (savesUnset bool) {
	s, reads := c.shadow, use.reads
	onStack := use.stored != 0 && (in.rs() == sp || in.rs() == fp || c.onStack(address))
	if onStack || c.copyIsRestored(in, use) {
		savesUnset = s.unset&use.stored != 0
		reads &= registerSet(bit(use.stored != 0)) << in.rs() // the base of a store is still needed
	}
	// Without arguments, argc and argv are zeros that main, or a routine that
	// gets them untouched, has a right to read.
	if reads&s.unset&arguments != 0 && in.op != isa.Syscall && (len(s.frames) == 1 || s.unset>>a0&1 != 0) {
		s.unset &^= arguments
	}
	for bad := reads & (s.unset | s.stale); bad != 0; bad &= bad - 1 {
		i := bits.TrailingZeros64(uint64(bad))
		switch name := nameOf(i); {
		case c.belongsToDevice(i):
		case s.unset>>i&1 != 0:
			c.violate(unsetRegister, name, c.pc, s.top(), "$%s is read before anything has set it", name)
		default:
			c.violate(staleRegister, name, c.pc, s.top(), "$%s is relied on after the call at %s, which need not keep it", name, c.placeFrom(c.pc, s.staleSince(i)))
		}
	}
	s.unset, s.stale = s.unset&^reads, s.stale&^reads // one slip, one finding
	return savesUnset
}

// copyIsRestored reports whether an instruction saves $ra or a preserved register
// in another or in a variable, as the opposite instruction further down shows.
func (c *cpu) copyIsRestored(in *instruction, use *usage) bool {
	const reach = 4096
	source, target := use.stored, registerSet(0)
	if in.copies() {
		source, target = use.reads, use.writes
	}
	if source&(preserved|1<<ra) == 0 {
		return false
	}
	for i := range uint32(reach) {
		later := c.fetch(c.pc + 4 + 4*i)
		switch its := later.usage(); {
		case !later.present, its.writes&target != 0:
			return false
		case its.writes != source:
		case in.op == isa.Sw && later.op == isa.Lw && later.rs() == in.rs() && later.signed() == in.signed():
			return true
		case target != 0 && later.copies() && its.reads == target:
			return true
		}
	}
	return false
}

func (c *cpu) belongsToDevice(i int) bool {
	return c.claimed(func(claim core.Claim) bool {
		return slices.ContainsFunc(claim.Registers, func(name string) bool {
			index, _ := registerIndex(name)
			return index == slotOf(i)
		})
	})
}

// claimed reports whether the claim of any device passes a test.
func (c *cpu) claimed(test func(core.Claim) bool) bool {
	return slices.ContainsFunc(c.machine.Devices(), func(device core.Device) bool {
		claimer, ok := device.(core.Claimer)
		return ok && test(claimer.Claim())
	})
}
