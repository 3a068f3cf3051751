package core

import (
	"maps"
	"slices"
)

// A Snapshot is the whole state of a machine. It shares memory with the machine
// until that is written, and can only be restored to the machine it came from.
type Snapshot struct {
	state       state
	seed, start int64
	args        []string
	pages       map[uint32]*page
	devices     []any
	bootEvents  []queued
	blocked     bool
	size        int
}

// Snapshot saves the state. Of the queue it keeps only what devices put there
// at power-on; other events are still outside the machine.
func (m *Machine) Snapshot() *Snapshot {
	s := &Snapshot{state: m.state, seed: m.config.Seed, start: m.config.Start, args: m.config.Args, pages: maps.Clone(m.bus.pages), blocked: m.blocked}
	s.state.timers = slices.Clone(m.timers)
	for _, p := range s.pages {
		p.shared = true
	}
	if s.size = (len(s.pages) + 1) * PageSize; m.console != nil {
		transcript, _ := m.console.Transcript()
		s.size += 2 * len(transcript)
	}
	m.bus.tables.clearStores()
	for _, device := range m.devices {
		s.devices = append(s.devices, device.Snapshot())
		if sizer, ok := device.(Sizer); ok {
			s.size += sizer.SnapshotSize()
		}
	}
	for _, q := range m.queue {
		if q.fromBoot {
			s.bootEvents = append(s.bootEvents, q)
		}
	}
	return s
}

// Size estimates the bytes that the snapshot holds if it shares none.
func (s *Snapshot) Size() int { return s.size }

// Restore goes back, or forward, to a snapshot, and drops queued events.
func (m *Machine) Restore(s *Snapshot) {
	m.state = s.state
	m.timers = slices.Clone(s.state.timers)
	m.config.Seed, m.config.Start, m.config.Args = s.seed, s.start, s.args
	m.bus.restorePages(s.pages)
	for i, device := range m.devices {
		device.Restore(s.devices[i])
	}
	m.queue = slices.Clone(s.bootEvents)
	m.blocked, m.hooks.firedAt = s.blocked, 0
	m.checkRegisters(true)
	m.lastLoopLength = 0 // or an earlier run would decide when events are delivered
	m.disturb()
}
