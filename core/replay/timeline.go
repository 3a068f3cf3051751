package replay

import (
	"slices"
	"time"

	"minebus/core"
)

// A Timeline is a machine with its past. It is live, adding what happens to its
// recording, or else plays a recording back. Either way it can Seek.
type Timeline struct {
	machine    *core.Machine
	recording  Recording
	out        writer
	live       bool
	unrecorded bool
	bootEvents []core.Event
	// frontier is the furthest that a live machine has got after the last entry.
	frontier Moment
	// furthestGame is the highest number of a game that was on show there.
	furthestGame int
	// frontierDigest is of the machine as it last left the frontier, while writing.
	frontierDigest core.Digest

	at          int   // the place of the last entry passed
	route       []int // the entries still to be played
	seeking     bool  // the route is a lineage, on which a rewind changes nothing
	applying    bool
	order       order
	journey     journey
	targets     targets
	scout       *Saved   // how far Scout has got
	log         *gameLog // of a live timeline that is recorded
	refereed    bool     // the log is fed by a referee
	chosen      *Game    // by CutTo
	divergence  *Divergence
	commentator commentator
	checkpoints
}

func newTimeline(m *core.Machine, recording Recording) *Timeline {
	t := &Timeline{machine: m, recording: recording}
	for _, device := range m.Devices() {
		t.bootEvents = append(t.bootEvents, m.Queued(device.Name())...)
	}
	t.checkpoint()
	m.SetJournal((*journal)(t))
	t.recording.Assets = slices.Clip(t.recording.Assets)
	m.OnAsset(t.addAsset)
	return t
}

// Record makes a live timeline of a machine that has just been built.
func Record(m *core.Machine, player Player, seeded bool) *Timeline {
	t := newTimeline(m, Recording{Header: Header{Created: time.Now().Truncate(time.Millisecond), Player: player, Seeded: seeded, Config: m.Config()}})
	t.recording.Assets = m.Assets()
	t.live, t.recording.marked, t.log = true, true, newGameLog(&t.recording, nil)
	return t
}

// Unrecorded makes a live timeline that keeps no past, and so does not grow. It
// can Save and Restore, but has nothing to write, undo or Seek in.
func Unrecorded(m *core.Machine) *Timeline {
	return &Timeline{machine: m, live: true, unrecorded: true}
}

// Play makes a timeline that plays a recording on a machine that has just been
// built from its header.
func Play(m *core.Machine, recording *Recording) *Timeline {
	t := newTimeline(m, *recording)
	t.targets = newTargets(recording)
	t.findRoute()
	return t
}

// Machine returns the machine.
func (t *Timeline) Machine() *core.Machine { return t.machine }

// Recording returns what there is so far. Entries that were added while nothing
// was being written have no digests until WriteAll.
func (t *Timeline) Recording() *Recording { return &t.recording }

// Live reports whether the timeline takes new events.
func (t *Timeline) Live() bool { return t.live }

// Position returns where the machine is.
func (t *Timeline) Position() Position { return Position{t.at, momentOf(t.machine)} }
