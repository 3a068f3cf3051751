package lua51

import (
	"fmt"
	"runtime"
	"runtime/metrics"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/lua51/patch"
)

const (
	// DefaultBudget ends an endless loop within a few seconds.
	DefaultBudget = 150_000_000
	// DefaultMaxMemory is the default for Options.MaxMemory.
	DefaultMaxMemory = 512 << 20

	maxCalls     = 20_000
	maxRegisters = 1 << 20
	maxNesting   = 200
	tickInterval = 100_000

	// Library functions pay for their work in instructions, at these rates.
	threadCost   = 1000
	callCost     = 4
	bytesPerStep = 32
)

var (
	errStack   = core.LimitError(fmt.Sprintf("stack overflow: past the limit of %d nested calls or %d values; look for endless recursion", maxCalls, maxRegisters))
	errNesting = core.LimitError(fmt.Sprintf("stack overflow: past the limit of %d nested pcalls, coroutines and hooks; look for endless recursion", maxNesting))
)

// A meter enforces a state's limits at the checkpoints of its patch.Meter.
type meter struct {
	patch.Meter // Exceeded holds until the outermost call returns.

	issued        int64 // The last checkpoint left this much fuel.
	reserve       int64 // The budget had this much left at the last checkpoint.
	untilTick     int64
	untilWeighing int64 // This counts only in a restorable state.
	liveHeap      int64
	state         *State
}

// RaiseExceeded implements patch.Owner.
func (m *meter) RaiseExceeded() {
	m.state.active[len(m.state.active)-1].RaiseError("%v", m.Exceeded)
}

// RaiseNoLength implements patch.Owner.
func (*meter) RaiseNoLength(l *lua.LState, register int, value lua.LValue) {
	throw(lua.LString(frames(l, 1)[0].complain("get length of", register, value.Type().String())))
}

// Renew refills the budget. It does not revive a script that has hit a limit.
func (s *State) Renew() {
	s.meter.settle()
	s.meter.reserve = s.options.Budget
}

func (m *meter) stepsLeft() int64 { return m.reserve - (m.issued - m.Fuel) }

// settle books the fuel that was used and takes back the rest.
func (m *meter) settle() {
	used := m.issued - m.Fuel
	m.reserve -= used
	m.untilTick -= used
	m.untilWeighing -= used
	m.issued, m.Fuel = 0, 0
}

// Checkpoint implements patch.Owner.
func (m *meter) Checkpoint() {
	m.settle()
	options := &m.state.options
	if m.state.turns != nil {
		m.state.turns.check(m)
	}
	if m.reserve < 0 {
		m.exceedSteps("an endless loop")
	}
	if options.Restorable && m.untilWeighing < 0 {
		m.untilWeighing = weighingInterval
		if patch.Weigh(m.state.roots()) > maxHeap {
			m.exceed(errHeap)
		}
	}
	if alerted := m.TakeAlert(); alerted || m.untilTick <= 0 {
		m.checkHeap(0)
	}
	if m.untilTick <= 0 {
		m.untilTick = tickInterval
		if options.Tick != nil {
			options.Tick()
		}
	}
	if m.Exceeded == nil {
		m.settle()
		m.issued = min(m.reserve, m.untilTick)
		if options.Restorable {
			m.issued = min(m.issued, m.untilWeighing)
		}
		m.Fuel = m.issued
	}
}

func (m *meter) exceed(limit error) {
	if m.Exceeded == nil {
		m.Exceeded = limit
	}
	m.settle()
}

// check raises the limit that was exceeded, if any.
func (m *meter) check(l *lua.LState) {
	if m.Exceeded != nil {
		fail(l, "%v", m.Exceeded)
	}
}

// charge pays for work that Go does on behalf of Lua.
func (m *meter) charge(l *lua.LState, steps int) {
	if m.Fuel -= int64(steps); m.Fuel < 0 {
		m.Checkpoint()
		m.check(l)
	}
}

// checkHeap sees whether the heap has room for extra bytes. Garbage does not
// count, and may overshoot a little so that a full heap is not collected
// without end.
func (m *meter) checkHeap(extra int64) {
	limit := m.state.options.MaxMemory
	if m.Exceeded != nil || heapSize()+extra <= max(limit, m.liveHeap+limit/8) {
		return
	}
	runtime.GC()
	if live := heapSize(); live+extra > limit {
		m.exceedMemory()
	} else {
		m.liveHeap = live
	}
}

func (m *meter) exceedSteps(suspect string) {
	if m.state.turns != nil {
		m.exceed(slowTurn(suspect))
	}
	m.exceed(core.LimitError(fmt.Sprintf("the script ran past the limit of %d Lua steps; look for %s%s", m.state.options.Budget, suspect, m.orRaise("--lua-steps"))))
}

func (m *meter) exceedMemory() {
	if m.state.turns != nil {
		m.exceed(errHoard)
	}
	m.exceed(core.LimitError(fmt.Sprintf("the script ran past the memory limit of %.4g MiB; look for a string or table that keeps growing%s", mebibytes(m.state.options.MaxMemory), m.orRaise("--lua-memory"))))
}

func (m *meter) exceedString(size float64) {
	m.exceed(core.LimitError(fmt.Sprintf("a string of %.0f bytes is past the limit of %.4g MiB for one string, a quarter of the memory limit; keep it in pieces%s", size, mebibytes(m.state.options.MaxMemory/4), m.orRaise("--lua-memory"))))
}

// orRaise ends a limit's advice with its flag, if there is one.
func (m *meter) orRaise(flag string) string {
	if !m.state.options.HasFlags || m.state.turns != nil {
		return ""
	}
	return ", or raise " + flag
}

func mebibytes(bytes int64) float64 { return float64(bytes) / (1 << 20) }

func heapSize() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}

// allocate pays for a string before it is made. One string may take a quarter
// of the memory, since building it needs copies.
func allocate(l *lua.LState, size float64) {
	m := &stateOf(l).meter
	switch {
	case m.state.options.Restorable && size > maxHeap:
		m.exceed(errHeap)
	case size > float64(m.state.options.MaxMemory/4):
		m.exceedString(size)
	case size > 1<<20:
		m.checkHeap(int64(size))
	}
	m.check(l)
	m.charge(l, callCost+int(size)/bytesPerStep)
}

func charge(l *lua.LState, steps int) { stateOf(l).meter.charge(l, steps) }

// A buffer builds a string within the limits.
type buffer struct {
	l     *lua.LState
	bytes []byte
}

func (b *buffer) add(s string) {
	if size := len(b.bytes) + len(s); size > cap(b.bytes) {
		allocate(b.l, float64(size))
	}
	b.bytes = append(b.bytes, s...)
}

func (b *buffer) value() lua.LString { return lua.LString(b.bytes) }
