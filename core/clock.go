package core

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"time"
)

// Never is a count or a clock value that is not reached.
const Never = math.MaxUint64

// lastTick leaves room to add any duration to the clock without overflow.
const lastTick = 1 << 62

type timer struct {
	at     uint64
	device string
	name   string
}

// Count returns the number of instructions executed since power-on.
func (m *Machine) Count() uint64 { return m.count }

// Clock returns the number of ticks since power-on.
func (m *Machine) Clock() uint64 { return m.clock }

// Ticks converts a duration to ticks, rounding down.
func (m *Machine) Ticks(d time.Duration) uint64 {
	return scale(uint64(max(d, 0)), m.config.Rate, uint64(time.Second))
}

// Duration converts ticks to a duration, rounding down.
func (m *Machine) Duration(ticks uint64) time.Duration {
	return time.Duration(scale(ticks, uint64(time.Second), m.config.Rate))
}

func scale(value, times, over uint64) uint64 {
	high, low := bits.Mul64(value, times)
	if high >= over {
		return lastTick
	}
	quotient, _ := bits.Div64(high, low, over)
	return min(quotient, lastTick)
}

// Retire accounts for instructions that the processor has executed.
func (m *Machine) Retire(instructions uint64) {
	m.count += instructions
	m.clock += instructions
}

// Stall accounts for a tick in which the processor changed its state without
// finishing an instruction, as when it takes an interrupt.
func (m *Machine) Stall() { m.clock++ }

// Sleep rests the processor once the current instruction has finished.
func (m *Machine) Sleep(d time.Duration) { m.SleepUntil(m.clock + 1 + m.Ticks(d)) }

// SleepUntil is Sleep up to a tick, so that a series of sleeps does not drift.
func (m *Machine) SleepUntil(tick uint64) {
	m.wakeAt = max(tick, m.clock+1)
	m.pausedAt, m.frameEndedAt = m.count+1, m.count+1
	m.sleepsUntil = m.wakeAt + m.Ticks(time.Second)
}

// Hold keeps the processor from its next instruction for a while, as slow hardware
// does. Timers go on meanwhile. Unlike a sleep, it does not end a frame.
func (m *Machine) Hold(d time.Duration) { m.wakeAt = max(m.wakeAt, m.clock+1+m.Ticks(d)) }

// TimeOfDay tells the current instruction the milliseconds since 1970.
func (m *Machine) TimeOfDay() int64 {
	m.pausedAt = m.count + 1
	if m.clock >= m.sleepsUntil {
		m.frameEndedAt = m.pausedAt
	}
	return m.config.Start + int64(scale(m.clock, 1000, m.config.Rate))
}

// Pausing reports whether the last instruction slept or looked at the time,
// which is where a real-time game is between two frames.
func (m *Machine) Pausing() bool { return m.count > 0 && m.pausedAt == m.count }

// BetweenFrames is like Pausing, but a program that has slept in the last second
// ends its frames by sleeping, and may look at the time in the middle of one.
func (m *Machine) BetweenFrames() bool { return m.Pausing() && m.frameEndedAt == m.count }

// Asleep reports whether the machine is Pausing because of a sleep.
func (m *Machine) Asleep() bool { return m.Pausing() && m.wakeAt >= m.clock }

// IdlesInFrames reports whether the program is in an idle loop that pauses, as a
// real-time game is while nothing moves.
func (m *Machine) IdlesInFrames() bool { return m.loop.Instructions > 0 && m.pausedAt > m.provenAt }

// InFrame reports whether the program is at work, and has paused lately enough
// to be a real-time game that will soon pause again.
func (m *Machine) InFrame() bool {
	const longestFrame = 1 << 21
	return m.pausedAt > 0 && m.count > m.pausedAt && m.count-m.pausedAt < longestFrame && !m.idle()
}

// SetTimer has a Sleeper woken after a delay of at least one tick. It replaces
// the device's timer of the same name.
func (m *Machine) SetTimer(device Device, name string, delay time.Duration) {
	m.CancelTimer(device, name)
	m.timers = append(m.timers, timer{m.clock + max(m.Ticks(delay), 1), device.Name(), name})
	slices.SortStableFunc(m.timers, func(a, b timer) int { return cmp.Compare(a.at, b.at) })
}

// CancelTimer drops a timer, if it is set.
func (m *Machine) CancelTimer(device Device, name string) {
	m.timers = slices.DeleteFunc(m.timers, func(t timer) bool { return t.device == device.Name() && t.name == name })
}

// HasTimer reports whether a device has any timer set.
func (m *Machine) HasTimer(device Device) bool {
	return slices.ContainsFunc(m.timers, func(t timer) bool { return t.device == device.Name() })
}

func (m *Machine) nextTimer() uint64 {
	if len(m.timers) == 0 {
		return Never
	}
	return m.timers[0].at
}

func (m *Machine) fireTimer() {
	due := m.timers[0]
	m.timers = slices.Delete(m.timers, 0, 1)
	device, _ := m.Device(due.device)
	if sleeper, ok := device.(Sleeper); ok {
		sleeper.Wake(due.name)
	}
	m.disturb()
	m.blocked = false
}
