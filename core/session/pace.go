package session

import (
	"fmt"
	"math"
	"time"

	"minebus/core"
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
	// longestDebt is how far a slow host tries to catch up.
	longestDebt = 100 * time.Millisecond
)

var speeds = []float64{1.0 / 64, 1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1, 2, 4, 8, 16, 32, 64, math.Inf(1)}

const normalSpeed = 6

// A pacer turns real time into ticks. It never changes what the machine computes.
type pacer struct {
	speed  int // an index into speeds
	paused bool
	last   time.Time
	owed   time.Duration // virtual time; negative after a head start
}

func newPacer(flatOut bool) pacer {
	if flatOut {
		return pacer{speed: len(speeds) - 1}
	}
	return pacer{speed: normalSpeed}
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

func (p *pacer) catchUp(m *core.Machine, now time.Time) {
	if p.accrue(now); p.paused {
		return
	}
	deadline, before := time.Now().Add(slice), m.Clock()
	stop := runSlice(m, core.ToClock(before+m.Ticks(p.owed)), deadline)
	p.owed -= m.Duration(m.Clock() - before)
	if stop != core.Reached {
		p.owed = min(p.owed, longestDebt)
	} else if p.flatOut() {
		limit := core.Unlimited()
		limit.Input = m.Waiting() != nil && !m.Pausing()
		runSlice(m, limit, deadline)
	}
}

// runAhead lets the program deal with an event before the next frame is drawn.
func (p *pacer) runAhead(m *core.Machine) {
	if p.paused {
		return
	}
	before := m.Clock()
	limit := core.ToClock(before + m.Ticks(p.owed+time.Duration(float64(headStart)*p.factor())))
	limit.Input = true
	runSlice(m, limit, time.Now().Add(slice))
	p.owed -= m.Duration(m.Clock() - before)
}

func runSlice(m *core.Machine, limit core.Limit, deadline time.Time) core.Stop {
	limit.Work = sliceWork
	for {
		if stop := m.Run(limit); stop != core.Exhausted || time.Now().After(deadline) {
			return stop
		}
	}
}

func (p *pacer) wait(m *core.Machine) (time.Duration, bool) {
	next := m.NextChange()
	switch {
	case p.paused || next == core.Never:
		return 0, false
	case p.flatOut() && m.Waiting() == nil, p.owed > tick:
		return 0, true
	case next == m.Clock():
		return tick, true
	}
	return max(p.realTime(m.Duration(next-m.Clock())), time.Millisecond), true
}

func (p *pacer) realTime(virtual time.Duration) time.Duration {
	return time.Duration(min(float64(virtual-p.owed)/p.factor(), float64(time.Hour)))
}

// RealTime returns how long it takes until the clock has moved on by a virtual duration.
func (s *Session) RealTime(virtual time.Duration) time.Duration { return s.pacer.realTime(virtual) }

// ChangeSpeed doubles or halves the pace that many times.
func (s *Session) ChangeSpeed(steps int) {
	s.pacer.speed = min(max(s.pacer.speed+steps, 0), len(speeds)-1)
}

// Speed describes the pace, such as "2x", "1/4x" or "max". It is "" for real time.
func (s *Session) Speed() string {
	switch speed := speeds[s.pacer.speed]; {
	case speed == 1:
		return ""
	case s.pacer.flatOut():
		return "max"
	case speed < 1:
		return fmt.Sprintf("1/%gx", 1/speed)
	default:
		return fmt.Sprintf("%gx", speed)
	}
}

// Paused reports whether the clock is stopped.
func (s *Session) Paused() bool { return s.pacer.paused }

// SetPaused stops or restarts the clock.
func (s *Session) SetPaused(paused bool) {
	s.pacer.paused, s.pacer.last = paused, time.Time{}
}
