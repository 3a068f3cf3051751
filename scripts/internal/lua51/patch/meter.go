package patch

import (
	"runtime"
	"sync/atomic"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// ValuesPerStep is how many values may be copied for the price of one instruction.
const ValuesPerStep = 8

// A Meter counts the instructions of a Lua state, whose main thread has it as its
// context. Code from AddCharges subtracts from it as it runs. A thread that has it
// as its own context is counted through Done, which the library calls before each instruction.
type Meter struct {
	// Fuel is the number of steps until the next checkpoint.
	Fuel int64
	// Exceeded is the limit that has been passed, or nil.
	Exceeded error
	// CountsEachStep is for a state whose code has no charges. The library's own loop runs that.
	CountsEachStep bool
	// ForgetsKeys makes tables forget the keys that code with charges removes.
	ForgetsKeys bool
	// Owner enforces the limits.
	Owner Owner

	alerts       uint32                // This many have been taken.
	numbers      *[numberBlock]float64 // The first spareNumbers of these are not yet values.
	spareNumbers uint
	shrunk       []*table // These have lost keys since DropRemovedKeys.
}

// An Owner is what the interpreter needs from the state that it runs for.
type Owner interface {
	// Checkpoint is called when the fuel is spent or after an Alert. It calls
	// TakeAlert, and either refills Fuel or sets Exceeded.
	Checkpoint()
	// RaiseExceeded raises Exceeded as a Lua error.
	RaiseExceeded()
	// RaiseNoLength raises the error of applying # to the value in a register.
	RaiseNoLength(l *lua.LState, register int, value lua.LValue)
}

// MeterOf returns a thread's meter, or nil for a thread of a plug-in that uses the library itself.
func MeterOf(l *lua.LState) *Meter {
	m, _ := l.G.MainThread.Context().(*Meter)
	return m
}

var (
	alerts atomic.Uint32
	closed = make(chan struct{})
)

func init() {
	close(closed)
	alertAtNextCollection()
}

// Alert brings every meter to a checkpoint, from any goroutine.
func Alert() { alerts.Add(1) }

// alertAtNextCollection makes each garbage collection an Alert. A burst of
// allocation sets one off, which makes it the cheap signal to look at the heap.
func alertAtNextCollection() {
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		Alert()
		alertAtNextCollection()
	}, struct{}{})
}

// TakeAlert reports whether there has been an Alert since it was last called.
func (m *Meter) TakeAlert() bool {
	taken := m.alerts
	m.alerts = alerts.Load()
	return m.alerts != taken
}

func (m *Meter) needsCheckpoint() bool { return m.Fuel < 0 || m.alerts != alerts.Load() }

// Deadline reports that there is none.
func (*Meter) Deadline() (time.Time, bool) { return time.Time{}, false }

// Value returns nil.
func (*Meter) Value(any) any { return nil }

// Err returns Exceeded.
func (m *Meter) Err() error { return m.Exceeded }

// Done counts one step, and returns a closed channel if a limit has been passed.
func (m *Meter) Done() <-chan struct{} {
	if m.Fuel--; !m.needsCheckpoint() {
		return nil
	}
	if m.Owner.Checkpoint(); m.Exceeded != nil {
		return closed
	}
	return nil
}
