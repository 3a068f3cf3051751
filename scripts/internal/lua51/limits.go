package lua51

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync/atomic"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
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
	threadCost    = 1000
	callCost      = 4
	bytesPerStep  = 32
	valuesPerStep = 8

	// arrayLimit is the first index that a table hashes. Keys below it come
	// first in pairs, so seeded scripts depend on its value.
	arrayLimit = 1 << 22
)

var (
	errStack   = core.LimitError(fmt.Sprintf("stack overflow: past the limit of %d nested calls or %d values; look for endless recursion", maxCalls, maxRegisters))
	errNesting = core.LimitError(fmt.Sprintf("stack overflow: past the limit of %d nested pcalls, coroutines and hooks; look for endless recursion", maxNesting))

	// collections counts garbage collections. A burst of allocation sets one
	// off, which makes it the cheap signal to look at the heap.
	collections atomic.Uint32
	closed      = make(chan struct{})
)

func init() {
	lua.MaxArrayIndex = arrayLimit
	close(closed)
	countCollection(0)
}

func countCollection(step uint32) {
	collections.Add(step)
	runtime.AddCleanup(new([32]byte), countCollection, 1)
}

// A meter counts instructions: by tolls, or one by one as a context, whose Done
// the library calls before each.
type meter struct {
	fuel        int64 // The next checkpoint comes when this is spent.
	collections uint32
	issued      int64 // The last checkpoint left this much fuel.
	reserve     int64 // The budget had this much left at the last checkpoint.
	untilTick   int64
	exceeded    error // This holds until the outermost call returns.
	liveHeap    int64
	state       *State

	numbers      *[numberBlock]float64 // The first spareNumbers of these are not yet values.
	spareNumbers uint
}

func (*meter) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*meter) Value(any) any               { return nil }
func (m *meter) Err() error                { return m.exceeded }

func (m *meter) Done() <-chan struct{} {
	m.fuel--
	if m.fuel >= 0 && m.collections == collections.Load() {
		return nil
	}
	if m.checkpoint(); m.exceeded != nil {
		return closed
	}
	return nil
}

// countsEachStep reports whether budgets must run out on the very instruction that a recording saw.
func (s *State) countsEachStep() bool { return s.options.Edition == Released }

// Renew refills the budget. It does not revive a script that has hit a limit.
func (s *State) Renew() {
	s.meter.settle()
	s.meter.reserve = s.options.Budget
}

func (m *meter) stepsLeft() int64 { return m.reserve - (m.issued - m.fuel) }

// settle books the fuel that was used and takes back the rest.
func (m *meter) settle() {
	used := m.issued - m.fuel
	m.reserve -= used
	m.untilTick -= used
	m.issued, m.fuel = 0, 0
}

func (m *meter) checkpoint() {
	m.settle()
	options := &m.state.options
	if m.state.turns != nil {
		m.state.turns.check(m)
	}
	if m.reserve < 0 {
		m.exceedSteps("an endless loop")
	}
	if seen := collections.Load(); m.untilTick <= 0 || seen != m.collections {
		m.collections = seen
		m.checkHeap(0)
	}
	if m.untilTick <= 0 {
		m.untilTick = tickInterval
		if options.Tick != nil {
			options.Tick()
		}
	}
	if m.exceeded == nil {
		m.settle()
		m.issued = min(m.reserve, m.untilTick)
		m.fuel = m.issued
	}
}

func (m *meter) exceed(limit error) {
	if m.exceeded == nil {
		m.exceeded = limit
	}
	m.settle()
}

// check raises the limit that was exceeded, if any.
func (m *meter) check(l *lua.LState) {
	if m.exceeded != nil {
		fail(l, "%v", m.exceeded)
	}
}

// charge pays for work that Go does on behalf of Lua.
func (m *meter) charge(l *lua.LState, steps int) {
	if m.fuel -= int64(steps); m.fuel < 0 {
		m.checkpoint()
		m.check(l)
	}
}

// checkHeap sees whether the heap has room for extra bytes. Garbage does not
// count, and may overshoot a little so that a full heap is not collected
// without end.
func (m *meter) checkHeap(extra int64) {
	limit := m.state.options.MaxMemory
	if m.exceeded != nil || heapSize()+extra <= max(limit, m.liveHeap+limit/8) {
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
	if size > float64(m.state.options.MaxMemory/4) {
		m.exceedString(size)
	} else if size > 1<<20 {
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
