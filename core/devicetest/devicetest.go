// Package devicetest checks that a device keeps the rules of the machine: its
// state depends on the program and the events alone, a snapshot holds all of
// it, and looking at it changes nothing.
package devicetest

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"minebus/core"
)

// A Subject is a machine with the device on it, and input for it.
type Subject struct {
	// Boot returns a new machine, the same each time, whose program uses the
	// device and does not end.
	Boot func() *core.Machine
	// Event makes up the next event. It may look at the machine, and the machine
	// may refuse some of its events. It is nil for a device that takes none.
	Event func(random *rand.Rand, m *core.Machine) core.Event
	// Seed chooses the events, their times and the slicing.
	Seed uint64
	// Steps is the number of events; 0 means 40.
	Steps int
	// Gap is the most ticks between two events; 0 means 20,000.
	Gap uint64
}

// Check plays a subject once, and then fails the test unless the digests come
// out the same however the run is sliced, while it is being looked at, in
// playback, and from restored snapshots.
func Check(t testing.TB, subject Subject) {
	t.Helper()
	if err := verify(subject); err != nil {
		t.Fatal(err)
	}
}

func verify(s Subject) error {
	s.Steps, s.Gap = cmp.Or(s.Steps, 40), cmp.Or(s.Gap, 20_000)
	random := rand.New(rand.NewPCG(s.Seed, 0))
	original, err := record(s, random)
	if err != nil {
		return err
	}
	var failures error
	note := func(what string, err error) {
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", what, err))
		}
	}
	for _, way := range slicings(random, s.Gap) {
		note(way.name, original.repeat(s.Boot(), way.slice, 0, s.Steps))
	}
	note("played back", original.playBack(s.Boot(), 0, s.Steps))
	note("played back from a snapshot", original.rewind(s.Boot(), random))
	note("continued from a snapshot", original.resume(s.Boot()))
	return failures
}

// rewind restores snapshots in no order, each more than once, and plays on.
func (r recording) rewind(m *core.Machine, random *rand.Rand) error {
	var snapshots []*core.Snapshot
	for i := range r {
		if err := r.playBack(m, i, i+1); err != nil {
			return err
		}
		snapshots = append(snapshots, m.Snapshot())
	}
	for range 2 {
		for _, i := range random.Perm(len(r)) {
			m.Restore(snapshots[i])
			err := cmp.Or(r.compare(m, i), r.playBack(m, i+1, min(i+1+lookAhead, len(r))))
			if err != nil {
				return fmt.Errorf("taken after step %d: %w", i, err)
			}
		}
	}
	return nil
}

// lookAhead is how many steps are played from each snapshot.
const lookAhead = 4

// resume is like rewind with live events, so it also covers whatever decides
// when a device is ready. Restore drops the queue, so that must be empty.
func (r recording) resume(m *core.Machine) error {
	for i := range r {
		if err := r.repeat(m, whole, i, i+1); err != nil {
			return err
		}
		if hasQueued(m) {
			continue
		}
		snapshot := m.Snapshot()
		for range 2 {
			if err := r.repeat(m, whole, i+1, min(i+1+lookAhead, len(r))); err != nil {
				return fmt.Errorf("taken after step %d: %w", i, err)
			}
			m.Restore(snapshot)
		}
	}
	return nil
}

func hasQueued(m *core.Machine) bool {
	for _, device := range m.Devices() {
		if m.HasQueued(device.Name()) {
			return true
		}
	}
	return false
}
