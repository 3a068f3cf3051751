package cpu

import (
	"maps"
	"math/bits"
	"slices"

	"minebus/core"
	"minebus/mips/internal/isa"
)

// This file implements core.Checker. While it checks, the processor takes every
// instruction through checkedStep, and none through the fast loop.

type checks struct {
	shadow     *shadow // nil unless it is checking
	violations []core.Violation
	known      map[violationKey]int // places in violations, or waived
	usages     []usage              // a cache, by address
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
	staleSince   [64]uint32 // the call that made each register stale
	wroteRA      uint32     // the instruction that last did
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
	s.begun = true
	s.frames = []frame{{entry: c.pc, back: c.r[ra], unknown: !atPowerOn}}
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
	if s.memory.stackTop = c.r[sp] + 4; c.r[a0] != 0 {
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

// checkedStep is step, with the checks around it.
func (c *cpu) checkedStep(in *instruction) *exception {
	s := c.shadow
	if !s.begun {
		c.beginChecks()
	}
	pc, use, address := c.pc, c.usageOf(in), c.r[in.rs()]+in.signed()
	// A handler works with whatever registers it finds, and keeps no convention.
	inHandler := c.r[status]&exceptionLevel != 0 || c.kernel.holds(pc)
	saves := use.stored != 0 && (in.rs() == sp || in.rs() == fp || c.onStack(address))
	savesUnset := saves && s.unset&use.stored != 0
	if saves {
		use.reads &^= use.stored &^ (1 << in.rs())
	}
	if !inHandler {
		c.checkReads(use.reads)
		c.checkTransfer(in)
	}
	results := [...]uint32{c.r[v0], c.r[v1], c.r[a0], c.r[a1]}
	if problem := c.step(in); problem != nil {
		if problem != blocked && problem != stalled {
			s.pending = pendingTransfer{}
		}
		return problem
	}
	if in.op == isa.Syscall {
		for i, before := range results {
			use.writes |= registerSet(bit(c.r[v0+i] != before)) << (v0 + i)
		}
	}
	s.unset, s.stale = s.unset&^use.writes, s.stale&^use.writes
	if use.size != 0 {
		c.checkAccess(pc, use, address, savesUnset, inHandler)
	}
	if !inHandler {
		s.noteWriter(pc, use)
	}
	if s.pending.site != 0 && !c.delayed {
		c.finishTransfer()
	}
	return nil
}

func (c *cpu) checkReads(reads registerSet) {
	s := c.shadow
	for bad := reads & (s.unset | s.stale); bad != 0; bad &= bad - 1 {
		i := bits.TrailingZeros64(uint64(bad))
		switch name := nameOf(i); {
		case c.belongsToDevice(i):
		case s.unset>>i&1 != 0:
			c.violate(unsetRegister, name, c.pc, s.top().entry, "$%s is read before anything has set it", name)
		default:
			c.violate(staleRegister, name, c.pc, s.top().entry, "$%s is relied on after the call at %s, which need not keep it", name, c.placeFrom(c.pc, s.staleSince[i]))
		}
	}
	s.unset, s.stale = s.unset&^reads, s.stale&^reads // one slip, one finding
}

func (c *cpu) belongsToDevice(i int) bool {
	return slices.ContainsFunc(c.machine.Devices(), func(device core.Device) bool {
		claimer, ok := device.(core.Claimer)
		return ok && slices.ContainsFunc(claimer.Claim().Registers, func(name string) bool {
			index, _ := registerIndex(name)
			return index == slotOf(i)
		})
	})
}
