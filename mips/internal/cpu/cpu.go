package cpu

import (
	"encoding/binary"
	"io"
	"maps"
	"slices"

	"minebus/core"
	"minebus/mips/internal/dialect"
	"minebus/mips/internal/isa"
	"minebus/mips/internal/java"
)

// Name is the name of the device.
const Name = "cpu"

type cpu struct {
	registers
	calls  callStack
	tables core.PageTables

	machine      *core.Machine
	bus          *core.Bus
	user, kernel segment
	delaySlots   bool
	layout       isa.Layout
	rules        dialect.Runtime
	rewrites     *rewrites // nil unless the program may change its code

	system
	checks
	polls   []*poll
	drivers []driver
	driven  uint32   // the drivers' registers, a bit each
	watched []string // the registers given to Notice
	host    hostFiles
	// stderr, unless nil, takes descriptor 2 in place of the console.
	stderr   io.Writer
	warnedAt map[uint32]bool // the instructions that warnOnce has spoken of
	stdout   func([]byte)    // nil for the console

	next    uint32    // where the instruction in step continues
	noticed bool      // that instruction did something for the machine to look at
	dry     *dryRun   // set while ProveLoop looks ahead
	loop    core.Loop // the last that was proven
	scratch []byte    // for the services

	// idleReads has, by register, the count modulo the length of loop at which
	// that loop first reads it.
	idleReads map[uint8]uint64
}

// system is what the services remember.
type system struct {
	heap      uint32
	streams   map[int32]java.Random
	forgotten uint64 // draws from streams past maxStreams
	files     [maxFiles]openFile
	outside   outsideCall
	prompted  bool // a dialog has printed its question
	// readsDevices tells a game that takes its input from the bus, and keeps a
	// flag in a sensed register, from a program that waits on that register.
	readsDevices   bool
	usesDeviceArea bool // it has loaded or stored there, with or without a device
	counter        counter
}

type snapshot struct {
	registers
	system
	calls     []uint32
	lostCalls int
	polls     []pollState
	patches   map[uint32]uint32
	shadow    *shadow
}

// New makes the processor and loads the machine's program into it.
func New(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	program := m.Program()
	c := &cpu{machine: m, bus: m.Bus(), delaySlots: program.DelaySlots, host: newHostFiles(m.Config())}
	if err := c.configure(program); err != nil {
		return nil, err
	}
	c.idleReads = map[uint8]uint64{}
	c.bus.Serve(&c.tables)
	c.user, c.kernel = loadSegment(program, c.layout.Text.First, c.layout.Text.Last+1), loadSegment(program, c.layout.KernelText.First, c.layout.KernelText.Last+1)
	c.compile()
	c.pc, c.heap, c.streams = program.Entry, c.layout.HeapBase, map[int32]java.Random{}
	c.r[gp], c.r[sp], c.r[status] = c.layout.GlobalPointer, c.layout.StackPointer, initialStatus
	return c, spec.Options.Allow()
}

func (c *cpu) Name() string { return Name }
func (c *cpu) PC() uint32   { return c.pc }
func (c *cpu) Close() error { return c.host.close() }

func (c *cpu) Snapshot() any {
	s := &snapshot{c.registers, c.system, slices.Clone(c.calls.returns[:c.calls.depth]), c.calls.lost, c.pollStates(), c.rewrites.save(), c.shadow.clone()}
	s.streams = maps.Clone(c.streams)
	return s
}

func (c *cpu) Restore(saved any) {
	s := saved.(*snapshot)
	c.registers, c.system = s.registers, s.system
	c.streams = maps.Clone(s.streams)
	c.calls.depth, c.calls.lost = uint(copy(c.calls.returns[:], s.calls)), s.lostCalls
	c.restorePolls(s.polls)
	c.restorePatches(s.patches)
	c.restoreShadow(s.shadow)
}

func (c *cpu) AppendState(b []byte) []byte {
	words := slices.Concat(c.r[:32], c.r[f0:f0+32], []uint32{
		c.pc, c.r[hi], c.r[lo], c.r[flags], c.r[vaddr], c.r[status], c.r[cause], c.r[epc],
		bit(c.delayed), c.delayedTarget, c.interrupts, c.heap, bit(c.prompted), bit(c.outside.active), uint32(c.forgotten), uint32(len(c.streams)),
	})
	for _, id := range slices.Sorted(maps.Keys(c.streams)) {
		words = append(words, uint32(id), uint32(c.streams[id]), uint32(c.streams[id]>>32))
	}
	for descriptor, file := range c.files {
		if file.name != "" {
			words = append(words, uint32(descriptor), file.mode, uint32(file.offset))
		}
	}
	if c.counter.active() {
		words = append(words, c.counter.left, c.counter.forced, bit(c.counter.fetched))
	}
	for _, word := range words {
		b = binary.LittleEndian.AppendUint32(b, word)
	}
	return b
}

// Execute runs the fast loop as far as it goes, takes one step, and so on.
func (c *cpu) Execute(budget uint64) {
	budget = c.stopAtIdleReads(budget)
	for first := true; budget > 0; first = false {
		if c.interruptDue() {
			c.takeInterrupt(&c.interrupts)
			return
		}
		if c.counts() {
			if first {
				c.executeCounted(budget)
			}
			return
		}
		if done := c.sprint(budget); done > 0 {
			c.machine.Retire(done)
			if budget -= done; budget == 0 {
				return
			}
			first = false
		}
		in := c.fetch(c.pc)
		if !first && (in.trapped || in.looks != 0) || !c.retire(in) {
			return
		}
		budget--
	}
}

// sprint runs the fast loop, and returns how many instructions it executed.
func (c *cpu) sprint(budget uint64) uint64 {
	const longest = 1 << 30
	t := c.textAt(c.pc)
	if t == nil || c.delayed || budget < fusedLength {
		return 0
	}
	if c.shadow != nil {
		return uint64(c.sprintChecked(t, int(min(budget, longest))))
	}
	// A fused entry that starts within the budget may end past it.
	allowed := int(min(budget, longest)) - (fusedLength - 1)
	code := t.fast
	if t.wary != nil && c.writesMatter() {
		code = t.wary
	}
	if int(c.pc-t.base)/4 >= len(t.slow) {
		return 0
	}
	index, left := c.runFast(code, t.base, int(c.pc-t.base)/4, allowed)
	if c.delaySlots && index >= t.detour(0) {
		index = c.leaveDetour(t, index)
	}
	c.pc, c.r[discard], c.r[pending] = t.base+uint32(index)*4, 0, 0
	return uint64(allowed - left)
}

// retire steps and accounts for it. It reports whether Execute may go on.
func (c *cpu) retire(in *instruction) bool {
	if !in.present && c.outside.active && c.pc == outsideReturn {
		c.returnOutside()
		return false
	}
	if !in.present {
		c.runOffEnd()
		return false
	}
	c.noticed = in.noticed
	var problem *exception
	if c.shadow != nil {
		problem = c.checkedStep(in)
	} else {
		problem = c.step(in)
	}
	if problem != nil {
		c.raise(problem)
		return false
	}
	if in.drives {
		c.drive(in)
	}
	c.machine.Retire(1)
	return !c.noticed
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
