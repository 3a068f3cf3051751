package core

import "math/bits"

// The processor is asked for an idle loop soon after each disturbance and then
// more rarely, so that a long computation pays next to nothing. Every second
// probe looks twice as far, every fourth four times, and so on.
//
// That alone would find a long loop late. So each time the run since the
// disturbance has doubled, a probe looks ahead by a share of that run, or far
// enough to find a loop like the last, to which programs tend to return. Only a
// program that may be waiting for input pays for that.
const (
	firstProbeGap = 1 << 9
	lastProbeGap  = 1 << 20
	shortestReach = 32
	mostDoublings = 13
	runPerReach   = 64
)

// schedule is what the machine has found out about the program. It is no part
// of a snapshot, since it can all be found out again.
type schedule struct {
	blocked  bool
	work     uint64
	loop     Loop // zero unless the program is proven to be in it
	provenAt uint64
	trustAt  uint64 // the count from which the loop may be skipped
	probeAt  uint64 // depends on counts alone, so slicing cannot move it
	probeGap uint64
	probes   uint

	disturbedAt    uint64
	lastLongProbe  uint64 // counted from disturbedAt
	lastLoopLength uint64 // outlasts a disturbance

	hooksChecked bool // hookInLoop is up to date
	hookInLoop   bool
}

// disturb forgets the idle loop, because something has changed from outside.
func (m *Machine) disturb() {
	m.loop = Loop{}
	m.probeGap, m.probes = firstProbeGap, 0
	m.probeAt = m.count + firstProbeGap
	m.disturbedAt, m.lastLongProbe = m.count, 0
}

// watchOneTurn has the idle loop really run once, since a device may be ready
// at only one point of it.
func (m *Machine) watchOneTurn() { m.trustAt = m.count + m.loop.Instructions }

// InIdleLoop reports whether the program is in the loop that was last proven.
func (m *Machine) InIdleLoop() bool { return m.loop.Instructions > 0 }

func (m *Machine) idle() bool {
	return m.blocked || m.loop.Instructions > 0 && m.count >= m.trustAt
}

// unobserved is idle with no hook to call, so that running on would show nothing.
func (m *Machine) unobserved() bool { return m.blocked || m.idle() && !m.loopCallsHook() }

// loopCallsHook tries the proof again with the hooks on, and keeps the answer.
func (m *Machine) loopCallsHook() bool {
	if m.bus.muted || len(m.bus.hooks)+len(m.hooks.list)+len(m.registerHooks) == 0 {
		return false
	}
	if !m.hooksChecked {
		_, proven := m.processor.(IdleProver).ProveLoop(int(m.loop.Instructions))
		m.hooksChecked, m.hookInLoop = true, !proven
	}
	return m.hookInLoop
}

// nextCheck returns the count at which Run must look at idleness again.
func (m *Machine) nextCheck() uint64 {
	switch {
	case m.loop.Instructions == 0:
		return m.probeAt
	case m.count < m.trustAt:
		return m.trustAt
	}
	return Never
}

// skipLoops looks for an idle loop when that is due, and jumps over as many
// whole turns as fit. It reports whether it jumped.
func (m *Machine) skipLoops(lastCount, lastClock uint64) bool {
	if m.loop.Instructions == 0 {
		if m.count >= m.probeAt {
			m.probe()
		}
		return false
	}
	if !m.unobserved() {
		return false
	}
	turns := min((lastCount-m.count)/m.loop.Instructions, (min(lastClock, lastTick)-m.clock)/m.loop.Ticks)
	if turns == 0 {
		return false
	}
	skipped := Loop{turns * m.loop.Instructions, turns * m.loop.Ticks}
	if m.BetweenFrames() {
		m.frameEndedAt += skipped.Instructions
	}
	if m.Pausing() {
		m.pausedAt += skipped.Instructions
	}
	m.count += skipped.Instructions
	m.clock += skipped.Ticks
	m.processor.(IdleProver).SkipLoops(skipped)
	return true
}

// reach returns how far the present probe looks ahead.
func (m *Machine) reach() int {
	reach := uint64(shortestReach) << min(bits.TrailingZeros(m.probes), mostDoublings)
	if run := m.count - m.disturbedAt; run >= 2*m.lastLongProbe && m.mayPoll() {
		m.lastLongProbe = run
		reach = max(reach, run/runPerReach, min(run, 2*m.lastLoopLength))
	}
	return int(min(reach, shortestReach<<mostDoublings))
}

func (m *Machine) mayPoll() bool {
	prover, ok := m.processor.(IdleProver)
	return ok && prover.MayPoll()
}

func (m *Machine) proveLoop(reach int) (loop Loop, proven bool) {
	if prover, ok := m.processor.(IdleProver); ok {
		muted := m.bus.muted
		m.bus.muted = true // or hooks would decide where a wait for input ends
		loop, proven = prover.ProveLoop(reach)
		m.bus.muted = muted
	}
	return loop, proven
}

func (m *Machine) probe() {
	m.probes++
	if loop, proven := m.proveLoop(m.reach()); proven {
		m.loop, m.provenAt, m.hooksChecked = loop, m.count, false
		m.lastLoopLength = loop.Instructions
		m.watchOneTurn()
		return
	}
	m.probeGap = min(2*m.probeGap, lastProbeGap)
	m.probeAt = m.count + m.probeGap
}
