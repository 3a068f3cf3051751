package replay

import (
	"slices"
	"time"

	"minebus/core"
)

// Undo takes back the last event for a device, if there is one.
func (t *Timeline) Undo() {
	if place := t.lastMove(); place > 0 {
		t.Seek(t.recording.before(place), core.Never)
		t.branch()
	}
}

// UndoChange is like Undo, but passes over the events after which the machine
// looked the same. It reports whether there was one that changed anything.
func (t *Timeline) UndoChange() bool {
	m, place := t.machine, t.lastMove()
	if place == 0 {
		return false
	}
	// A program that is at work, as a real-time game is, may have yet to show a recent move.
	waiting := m.NextChange() == core.Never || m.Waiting() != nil && !m.Pausing()
	if !waiting && m.Duration(m.Clock()-min(t.recording.entry(place).Clock, m.Clock())) < time.Second {
		t.Undo()
		return true
	}
	present, shown := t.Save(), appearance(m)
	for ; place > 0; place = t.lastMove() {
		t.Seek(t.recording.before(place), core.Never)
		if appearance(m) != shown {
			t.branch()
			return true
		}
	}
	t.Revisit(present)
	return false
}

// lastMove returns the place of the last event for a device since power-on,
// other than one that the device sent itself then, or 0.
func (t *Timeline) lastMove() int {
	for place := t.at; place > 0 && t.live; place = t.recording.before(place).Entry {
		if e := t.recording.entry(place); e.Kind == Delivery && e.Event.Device != core.Controls {
			if slices.ContainsFunc(t.bootEvents, e.Event.Equal) && t.isFirstOfItsDevice(place) {
				continue
			}
			return place
		}
	}
	return 0
}

// Moves returns the events that lead to the end of the recording, unless they
// are only those that devices send themselves at power-on.
func (t *Timeline) Moves() []Entry {
	moves := slices.DeleteFunc(t.recording.Lineage(), func(e Entry) bool { return e.Kind != Delivery || e.Event.Device == core.Controls })
	if slices.EqualFunc(moves, t.bootEvents, func(e Entry, boot core.Event) bool { return e.Event.Equal(boot) }) {
		return nil
	}
	return moves
}

func (t *Timeline) isFirstOfItsDevice(place int) bool {
	device := t.recording.entry(place).Event.Device
	return !slices.ContainsFunc(t.recording.Entries[:place-1], func(e Entry) bool { return e.Event.Device == device })
}

// A Saved is a snapshot that knows its position.
type Saved struct {
	snapshot *core.Snapshot
	position Position
	effort   uint64
}

// Save takes a snapshot.
func (t *Timeline) Save() Saved { return Saved{t.machine.Snapshot(), t.Position(), t.effort} }

// Restore goes to a snapshot, on a live timeline, and records the rewind.
func (t *Timeline) Restore(saved Saved) {
	t.noteFrontier()
	t.machine.Restore(saved.snapshot)
	t.route = nil
	t.add(Entry{Kind: Rewind, Moment: t.frontier, To: saved.position})
}

// Revisit goes to a snapshot, and records nothing.
func (t *Timeline) Revisit(saved Saved) {
	t.noteFrontier()
	t.machine.Restore(saved.snapshot)
	t.at, t.effort = saved.position.Entry, saved.effort
	t.findRoute()
}
