package replay

import (
	"cmp"
	"slices"

	"minebus/core"
)

// targets are the positions that a recording's rewinds go to. Playback takes a
// snapshot as it passes each, and holds it until the last rewind there, so that
// a rewind costs no more than it did live. They share a limit of checkpointMemory;
// a rewind that finds no snapshot seeks.
type targets struct {
	byEntry    map[int][]Position // sorted by clock
	lastRewind map[Position]int   // its place
	snapshots  map[Position]*core.Snapshot
	size       int // of the snapshots
}

func newTargets(r *Recording) targets {
	ts := targets{byEntry: map[int][]Position{}, lastRewind: map[Position]int{}, snapshots: map[Position]*core.Snapshot{}}
	for i := range r.Entries {
		if e := &r.Entries[i]; e.Kind == Rewind {
			if ts.lastRewind[e.To] == 0 {
				ts.byEntry[e.To.Entry] = append(ts.byEntry[e.To.Entry], e.To)
			}
			ts.lastRewind[e.To] = i + 1
		}
	}
	for _, positions := range ts.byEntry {
		slices.SortFunc(positions, func(a, b Position) int { return cmp.Compare(a.Clock, b.Clock) })
	}
	return ts
}

// runPastTargets is runMachine, with a snapshot at each target on the way.
func (t *Timeline) runPastTargets(limit core.Limit) core.Stop {
	if t.followsLineage() { // which plays no rewinds
		return t.runMachine(limit)
	}
	for _, target := range t.targets.byEntry[t.at] {
		if target.Clock < t.machine.Clock() || target.Clock > limit.Clock {
			continue
		}
		leg, begun := limit, t.machine.Work()
		leg.Clock = target.Clock
		if stop := t.runMachine(leg); stop == core.Paused || stop == core.Exhausted {
			return stop
		}
		limit.Work -= min(limit.Work, t.machine.Work()-begun)
		t.keepTarget()
	}
	return t.runMachine(limit)
}

// keepTarget takes a snapshot if the machine is at a target.
func (t *Timeline) keepTarget() {
	ts, here := &t.targets, t.Position()
	if ts.lastRewind[here] != 0 && ts.snapshots[here] == nil && ts.size < checkpointMemory {
		ts.snapshots[here] = t.machine.Snapshot()
		ts.size += ts.snapshots[here].Size()
	}
}

// playRewind takes the machine to the target of the rewind at a place.
func (t *Timeline) playRewind(place int) {
	ts, to := &t.targets, t.recording.entry(place).To
	if snapshot := ts.snapshots[to]; snapshot != nil {
		t.machine.Restore(snapshot)
	} else {
		route := t.route
		t.machine.WithoutHooks(func() { t.seek(to, core.Never) })
		t.route = route
		t.keepTarget()
	}
	if snapshot := ts.snapshots[to]; snapshot != nil && ts.lastRewind[to] == place {
		ts.size -= snapshot.Size()
		delete(ts.snapshots, to)
	}
}
