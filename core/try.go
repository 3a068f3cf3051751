package core

import "slices"

// Pending is what a Snapshot leaves out and still decides how a run goes on: the
// queued events, and what is known of the program's idle loop.
type Pending struct {
	queue    []queued
	refused  []error
	schedule schedule
	firedAt  uint64
}

// Pending returns what goes with a snapshot that is taken at the same moment.
func (m *Machine) Pending() Pending {
	return Pending{slices.Clone(m.queue), slices.Clone(m.refused), m.schedule, m.hooks.firedAt}
}

// SetPending follows the Restore of that snapshot. The run then goes on exactly as it would have.
func (m *Machine) SetPending(p Pending) {
	p.schedule.work, p.schedule.hooksChecked = m.work, false // work is never undone
	m.queue, m.refused, m.schedule, m.hooks.firedAt = slices.Clone(p.queue), slices.Clone(p.refused), p.schedule, p.firedAt
	if m.InIdleLoop() { // the processor remembers only its latest proof, which may be of another loop
		if _, proven := m.proveLoop(int(m.loop.Instructions)); !proven {
			m.disturb()
		}
	}
}

// Try calls a function that may drive the machine, and then undoes all that it did.
// Unlike Aside, it keeps the queued events, and calls the hooks that the function
// itself adds. The earlier hooks, the journal and the host's files are out of its reach.
func (m *Machine) Try(try func()) {
	saved, pending, journal, warnings := m.Snapshot(), m.Pending(), m.journal, m.warnings
	hooks := m.swapHooks(hookLists{})
	m.journal = noJournal{}
	m.tries++
	defer func() {
		m.tries--
		m.journal, m.warnings = journal, warnings
		m.swapHooks(hooks)
		m.Restore(saved)
		m.SetPending(pending)
	}()
	try()
}

// Trying reports whether the machine is inside Try.
func (m *Machine) Trying() bool { return m.tries > 0 }

type hookLists struct {
	memory    []*memoryHook
	execute   []*executeHook
	registers []*registerHook
	notes     []*func(Note)
}

// swapHooks replaces all hooks, and returns the old ones.
func (m *Machine) swapHooks(next hookLists) hookLists {
	old := hookLists{m.bus.hooks, m.hooks.list, m.registerHooks, m.noteHooks}
	m.bus.hooks, m.hooks.list, m.noteHooks, m.hooksChecked = next.memory, next.execute, next.notes, false
	if len(old.memory)+len(next.memory) > 0 {
		m.bus.tables.clear()
	}
	for _, hook := range slices.Concat(old.execute, next.execute) {
		m.updateTrap(hook.address)
	}
	if len(old.registers)+len(next.registers) > 0 {
		m.setRegisterHooks(next.registers)
	}
	return old
}

// Aside lets a function try things on the machine, and then undoes them. Hooks,
// the journal and the host's files are out of its reach.
func (m *Machine) Aside(try func()) {
	saved, queue, refused, journal := m.Snapshot(), m.queue, m.refused, m.journal
	m.queue, m.refused, m.journal = nil, nil, noJournal{}
	firedAt := m.hooks.firedAt
	m.WithoutHooks(try)
	m.Restore(saved)
	m.hooks.firedAt = firedAt
	m.queue, m.refused, m.journal = queue, refused, journal
}

type noJournal struct{}

func (noJournal) Delivered(Event, uint64, uint64) {}
func (noJournal) Outside(func() []byte) []byte    { return nil }
