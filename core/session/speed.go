package session

import (
	"fmt"
	"math"
	"time"
)

var speeds = []float64{1.0 / 64, 1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1, 2, 4, 8, 16, 32, 64, math.Inf(1)}

const normalSpeed = 6

// RealTime returns how long it takes until the clock has moved on by a virtual duration.
func (s *Session) RealTime(virtual time.Duration) time.Duration { return s.pacer.realTime(virtual) }

// ChangeSpeed doubles or halves the pace that many times.
func (s *Session) ChangeSpeed(steps int) {
	s.pacer.speed = min(max(s.pacer.speed+steps, 0), len(speeds)-1)
}

// SpeedFactor returns the pace as a multiple of real time. Flat out, it is infinite.
func (s *Session) SpeedFactor() float64 { return speeds[s.pacer.speed] }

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
	s.keeper.ConditionsChanged()
}
