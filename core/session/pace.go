package session

import (
	"math"
	"time"

	"minebus/core"
	"minebus/core/replay"
)

const (
	// slice is the host time that one Advance may take, so that input is never kept waiting.
	slice = 8 * time.Millisecond
	// sliceWork is how many instructions run between looks at the host's clock.
	sliceWork = 50_000
	// tick is how often a program that is at work is advanced.
	tick = 8 * time.Millisecond
	// headStart is how far a waiting program may run ahead to answer input at once.
	headStart = 50 * time.Millisecond
	// longestFrame is how far a real-time game may run ahead to finish a frame.
	longestFrame = 100 * time.Millisecond
	// longestDebt is how far a slow host tries to catch up.
	longestDebt = 100 * time.Millisecond
)

// A pacer turns real time into ticks. It never changes what the machine computes.
type pacer struct {
	speed  int // an index into speeds
	paused bool
	last   time.Time
	owed   time.Duration // virtual time; negative after a head start
	// gaps are waited after entries that are played back, by their places.
	gaps   map[int]time.Duration
	count  uint64 // at which the debugger wants it to stop
	hooked bool   // a hook has paused the machine
	late   bool   // the last run gave up at its deadline
}

func newPacer(flatOut bool) pacer {
	if flatOut {
		return pacer{speed: len(speeds) - 1, count: core.Never}
	}
	return pacer{speed: normalSpeed, count: core.Never}
}

func (p *pacer) flatOut() bool { return p.speed == len(speeds)-1 }

// factor is virtual over real time. Flat out, waiting still takes real time.
func (p *pacer) factor() float64 {
	if p.flatOut() {
		return 1
	}
	return speeds[p.speed]
}

// accrue adds the real time since the last call to what is owed, and returns that part.
func (p *pacer) accrue(now time.Time) (passed time.Duration) {
	if !p.last.IsZero() && !p.paused {
		passed = time.Duration(float64(now.Sub(p.last)) * p.factor())
	}
	p.last, p.owed = now, p.owed+passed
	return passed
}

func (p *pacer) catchUp(t *replay.Timeline, now time.Time) {
	p.accrue(now)
	if p.paused {
		return
	}
	m, deadline := t.Machine(), time.Now().Add(slice)
	stop := p.run(t, core.Unlimited(), 0, deadline)
	switch {
	case p.late:
		p.owed = min(p.owed, longestDebt)
		return
	case stop != core.Interrupted:
		p.owed = min(p.owed, 0)
		return
	}
	// A frame is finished ahead of time, so that the screen never shows half of one.
	if m.InFrame() && !t.InPast() {
		limit := core.Unlimited()
		limit.Frame, limit.Idle = true, true
		p.run(t, limit, longestFrame, deadline)
	}
	if p.flatOut() {
		limit := core.Unlimited()
		limit.Input = m.Waiting() != nil && !m.Pausing()
		p.run(t, limit, unbounded, deadline)
		p.owed = 0
	}
}

// runAhead lets the program deal with an event before the next frame is drawn.
func (p *pacer) runAhead(t *replay.Timeline) {
	if !p.paused {
		p.run(t, core.UntilInput(core.Never), time.Duration(float64(headStart)*p.factor()), time.Now().Add(slice))
	}
}

const unbounded = time.Duration(math.MaxInt64)

// arrived reports whether the machine is where the debugger wants it to stop.
func (p *pacer) arrived(m *core.Machine) bool { return p.hooked || m.Count() >= p.count }

// run pays what is owed, and so much more. It is Interrupted when that is paid,
// or when it is late for the deadline.
func (p *pacer) run(t *replay.Timeline, limit core.Limit, more time.Duration, deadline time.Time) core.Stop {
	m := t.Machine()
	limit.Count, p.late = p.count, false
	return m.RunInSlices(limit, func(part core.Limit) core.Stop {
		switch {
		case p.arrived(m):
			return core.Paused
		case more != unbounded && p.owed+more < 0 && t.InPast():
			return core.Interrupted
		case more != unbounded:
			part.Clock = m.Clock() + m.Ticks(p.owed+more)
		}
		part.Work = sliceWork
		stop, played := p.pay(t, part, more != unbounded)
		p.late = (stop == core.Exhausted || stop == core.Reached && played) && time.Now().After(deadline)
		if p.late || stop == core.Reached && !played {
			return core.Interrupted
		}
		return stop
	})
}

// pay runs one slice and takes it off what is owed. In the past, a slice ends
// when an entry has been played.
func (p *pacer) pay(t *replay.Timeline, part core.Limit, withGaps bool) (stop core.Stop, played bool) {
	before, playing := t.Position(), t.InPast()
	stop = t.Run(part)
	p.hooked = stop == core.Paused
	clock, played := t.Machine().Clock(), playing && t.Position().Entry != before.Entry
	if played {
		// A rewind or a reboot has moved the clock again since it was due.
		entry := &t.Recording().Entries[t.Position().Entry-1]
		clock = min(entry.Clock, part.Clock)
		if gap := p.gaps[t.Position().Entry]; gap > 0 && withGaps {
			// The gap comes when the program has dealt with the event.
			p.owed -= gap
			if p.count == core.Never && !p.hooked {
				p.hooked = t.RunUpToNext(sliceWork) == core.Paused
			}
		}
	}
	p.owed -= t.Machine().Duration(max(clock, before.Clock) - before.Clock)
	return stop, played
}

func (p *pacer) wait(t *replay.Timeline) (time.Duration, bool) {
	m, next := t.Machine(), t.NextChange()
	switch {
	case p.paused || next == core.Never:
		return 0, false
	case p.flatOut() && (m.Waiting() == nil || t.InPast()), p.owed > tick:
		return 0, true
	case next == m.Clock():
		return tick, true
	}
	return max(p.realTime(m.Duration(next-m.Clock())), time.Millisecond), true
}

func (p *pacer) realTime(virtual time.Duration) time.Duration {
	return time.Duration(min(float64(virtual-p.owed)/p.factor(), float64(time.Hour)))
}
