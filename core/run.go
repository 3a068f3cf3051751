package core

import "fmt"

// A Limit says how far Run may go. Start from Unlimited, ToClock, ToCount or
// UntilInput, since the zero value goes nowhere.
type Limit struct {
	// Count and Clock are where to stop, at the first that is reached.
	Count, Clock uint64
	// Work bounds the instructions really executed, leaving out skipped ones.
	Work uint64
	// Input stops the run when the program wants input or is idle.
	Input bool
	// Idle stops it when only an event could change anything. A run with no
	// count or clock to reach always stops there.
	Idle bool
	// Frame stops it, as Reached, when the machine is Pausing.
	Frame bool
	// Return stops it, as Reached, when the routine of a CallEvent has returned.
	Return bool
	// Hold keeps queued events queued, as playback must.
	Hold bool
}

// Unlimited runs until the program ends or only an event could change anything.
func Unlimited() Limit { return Limit{Count: Never, Clock: Never, Work: Never} }

// ToClock runs until the clock shows a value.
func ToClock(clock uint64) Limit { return Limit{Count: Never, Clock: clock, Work: Never} }

// ToCount runs until that many instructions have been executed since power-on.
func ToCount(count uint64) Limit { return Limit{Count: count, Clock: Never, Work: Never} }

// UntilInput runs until the program wants input, for at most work instructions.
func UntilInput(work uint64) Limit { return Limit{Count: Never, Clock: Never, Work: work, Input: true} }

// A Stop is why Run returned.
type Stop int

// The reasons to stop.
const (
	Reached     Stop = iota // the count, the clock, the frame or the return of the limit
	Exhausted               // the work of the limit
	WantsInput              // see Waiter
	Idle                    // blocked on the console, or in a loop that changes nothing
	Paused                  // by a hook
	Halted                  // see Machine.Halted
	Interrupted             // by the caller of RunInSlices, between two slices
)

// timerWork is what a timer counts for, so that timers alone exhaust a limit.
const timerWork = 100

// Run lets the machine go on, delivering queued events as devices get ready.
func (m *Machine) Run(limit Limit) Stop {
	m.paused = false
	begun := m.work
	for {
		// Timers come first so that a state at some tick includes all that were due.
		for m.nextTimer() <= m.clock && m.halt == nil {
			m.fireTimer()
			m.work += timerWork
		}
		for !limit.Hold && len(m.queue) > 0 && m.deliverNext() {
			continue
		}
		m.checkRegisters(false)
		if stop, stopped := m.shouldStop(limit); stopped {
			return stop
		}
		if m.work-begun >= limit.Work {
			return Exhausted
		}
		if !m.advance(limit, limit.Work-(m.work-begun)) {
			return Idle
		}
	}
}

// RunInSlices is Run for a caller that has something to do along the way. The
// slice gets what is left of the limit, runs any part of that, and returns why
// the part ended. It is called again for as long as only the part has ended.
func (m *Machine) RunInSlices(limit Limit, slice func(rest Limit) Stop) Stop {
	for begun, rest := m.work, limit; ; {
		stop := slice(rest)
		rest.Work = limit.Work - min(m.work-begun, limit.Work)
		unfinished := stop == Exhausted && rest.Work > 0 || stop == Reached && !m.atGoal(limit) && !m.atEnd(limit)
		if !unfinished {
			return stop
		}
	}
}

func (m *Machine) atGoal(limit Limit) bool {
	return limit.Return && !m.calling || limit.Frame && m.Pausing()
}
func (m *Machine) atEnd(limit Limit) bool { return m.count >= limit.Count || m.clock >= limit.Clock }

func (m *Machine) shouldStop(limit Limit) (Stop, bool) {
	if most := m.config.MaxSteps; most > 0 && m.count >= most {
		m.Halt(Halt{Err: LimitError(fmt.Sprintf("%sstopped at the limit of %d instructions (--max-steps)", m.Where(), most))})
	} else if m.clock >= lastTick {
		m.Halt(Halt{Err: LimitError("the program has slept past the end of the virtual clock")})
	}
	switch {
	case m.halt != nil:
		return Halted, true
	case m.paused:
		return Paused, true
	case m.atGoal(limit):
		return Reached, true
	case limit.Input && m.Waiting() != nil:
		return WantsInput, true
	case limit.Input && m.idle() && !m.busy(), limit.Idle && m.unobserved() && len(m.timers) == 0:
		return Idle, true
	}
	return Reached, m.atEnd(limit)
}

// advance makes one stretch of progress, or reports that there is no end to it.
func (m *Machine) advance(limit Limit, work uint64) bool {
	lastClock := min(limit.Clock, m.nextTimer())
	// An idle loop that pauses has frames, and to skip its turns would pass them.
	hasFrames := limit.Frame && m.IdlesInFrames()
	switch {
	case m.blocked && lastClock == Never:
		return false
	case m.blocked:
		m.clock = lastClock
		return true
	case m.clock < m.wakeAt:
		m.clock = min(m.wakeAt, lastClock)
		return true
	case lastClock == Never && limit.Count == Never && m.unobserved() && !hasFrames:
		return false
	}
	lastCount := limit.Count
	if m.config.MaxSteps > 0 {
		lastCount = min(lastCount, m.config.MaxSteps)
	}
	if !hasFrames && m.skipLoops(lastCount, lastClock) || m.hooks.fire(m) {
		return true
	}
	before := m.count
	m.processor.Execute(min(lastClock-m.clock, min(lastCount, m.nextCheck())-m.count, work))
	m.work += m.count - before
	return true
}

// Work returns how much the machine has really executed, as Limit.Work counts.
func (m *Machine) Work() uint64 { return m.work }

// AddWork accounts for what an instruction has cost beyond the usual, in
// instructions. It moves neither the count nor the clock.
func (m *Machine) AddWork(work uint64) { m.work += work }

// Waiting returns the device that the program wants input from, or nil.
func (m *Machine) Waiting() Device {
	for _, waiter := range m.waiters {
		if waiter.WantsInput() {
			return waiter.(Device)
		}
	}
	return nil
}

func (m *Machine) busy() bool {
	for _, device := range m.devices {
		if worker, ok := device.(Worker); ok && m.HasTimer(device) && worker.Busy() {
			return true
		}
	}
	return false
}

// NextChange returns the tick before which nothing happens without an event:
// the present one while the program is at work, or Never.
func (m *Machine) NextChange() uint64 {
	switch {
	case m.halt != nil:
		return Never
	case m.unobserved():
		return m.nextTimer()
	}
	return min(max(m.clock, m.wakeAt), m.nextTimer())
}

// Where returns "file:line: " for the next instruction, or "" if it has none.
func (m *Machine) Where() string {
	origin, ok := m.config.Program.OriginOf(m.processor.PC())
	if !ok {
		return ""
	}
	return m.config.Program.Where(origin.Position) + ": "
}
