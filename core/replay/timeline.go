package replay

import (
	"errors"
	"io"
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
	bootEvents []core.Event
	// frontier is the furthest that a live machine has got after the last entry.
	frontier Moment

	at         int   // the place of the last entry passed
	route      []int // the entries still to be played
	seeking    bool  // the route is a lineage, on which a rewind changes nothing
	applying   bool
	order      order
	divergence *Divergence
	checkpoints
}

func newTimeline(m *core.Machine, recording Recording) *Timeline {
	t := &Timeline{machine: m, recording: recording}
	for _, device := range m.Devices() {
		t.bootEvents = append(t.bootEvents, m.Queued(device.Name())...)
	}
	t.checkpoint()
	m.SetJournal((*journal)(t))
	return t
}

// Record makes a live timeline of a machine that has just been built.
func Record(m *core.Machine, player Player, seeded bool) *Timeline {
	t := newTimeline(m, Recording{Header: Header{time.Now().Truncate(time.Millisecond), player, seeded, m.Config()}})
	t.live = true
	return t
}

// Play makes a timeline that plays a recording on a machine that has just been
// built from its header.
func Play(m *core.Machine, recording *Recording) *Timeline {
	t := newTimeline(m, *recording)
	t.findRoute()
	return t
}

// Machine returns the machine.
func (t *Timeline) Machine() *core.Machine { return t.machine }

// Recording returns what there is so far. Entries that were added while nothing
// was being written have no digests.
func (t *Timeline) Recording() *Recording { return &t.recording }

// Live reports whether the timeline takes new events.
func (t *Timeline) Live() bool { return t.live }

// Position returns where the machine is.
func (t *Timeline) Position() Position { return Position{t.at, momentOf(t.machine)} }

// WriteAll writes the recording so far, and from now on each entry as it is added.
func (t *Timeline) WriteAll(w io.Writer) {
	t.out = writer{to: w}
	t.out.header(t.recording.Header)
	for i := range t.recording.Entries {
		t.out.line(t.recording.Entries[i].line())
	}
}

// WriteRest writes entries from now on, to a file that has the recording so far.
func (t *Timeline) WriteRest(w io.Writer) { t.out = writer{to: w, size: t.recording.Size} }

// WriteError returns why writing has stopped, or nil.
func (t *Timeline) WriteError() error { return t.out.err }

// GoLive forgets the entries after the present position, and takes new events.
func (t *Timeline) GoLive() {
	t.order = order{}
	t.recording.Entries = slices.Clip(t.recording.Entries[:t.at])
	t.dropCheckpointsAfter(t.at)
	t.live, t.route, t.frontier, t.divergence = true, nil, momentOf(t.machine), nil
}

// Send queues an event on a live timeline. In the past, that starts a new branch.
func (t *Timeline) Send(event core.Event) error {
	if !t.live {
		return errors.New("a recording is playing")
	}
	err := t.machine.Send(event)
	if err == nil {
		t.branch()
	}
	return err
}

// Apply is like Send for an event of core.Controls, and delivers it at once.
func (t *Timeline) Apply(event core.Event) error {
	if !t.live {
		return errors.New("a recording is playing")
	}
	t.branch()
	return t.machine.Apply(event)
}

// branch makes the present position the end of the recording.
func (t *Timeline) branch() {
	if len(t.route) > 0 {
		t.route = nil
		t.add(Entry{Kind: Rewind, Moment: t.frontier, To: t.Position()})
	}
}

// CanUndo reports whether there is a move to take back.
func (t *Timeline) CanUndo() bool { return t.lastMove() > 0 }

// Undo takes back the last event for a device, if there is one.
func (t *Timeline) Undo() {
	if place := t.lastMove(); place > 0 {
		t.Seek(t.recording.before(place), core.Never)
		t.branch()
	}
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
}

// Save takes a snapshot.
func (t *Timeline) Save() Saved { return Saved{t.machine.Snapshot(), t.Position()} }

// Restore goes to a snapshot, on a live timeline, and records the rewind.
func (t *Timeline) Restore(saved Saved) {
	t.noteFrontier()
	t.machine.Restore(saved.snapshot)
	t.route = nil
	t.add(Entry{Kind: Rewind, Moment: t.frontier, To: saved.position})
}

// Close ends a live recording with the state that it has reached.
func (t *Timeline) Close() {
	if t.live && t.out.working() {
		t.branch()
		stop := Entry{Kind: Stop, Moment: momentOf(t.machine)}
		if summary, ok := t.machine.Summary(false); ok {
			stop.Summary = &summary
		}
		t.add(stop)
	}
}

func (t *Timeline) add(e Entry) {
	if e.Number = len(t.recording.Entries) + 1; t.out.working() {
		if e.Kind != Answer {
			e.Digest = t.machine.Digest()
		}
		t.out.line(e.line())
	}
	t.recording.Entries = append(t.recording.Entries, e)
	t.at, t.frontier = e.Number, e.After()
	t.effort += entryEffort
}

func (t *Timeline) noteFrontier() {
	if t.live && t.at == len(t.recording.Entries) && t.machine.Clock() > t.frontier.Clock {
		t.frontier = momentOf(t.machine)
	}
}

// journal is the timeline as the machine sees it.
type journal Timeline

func (j *journal) Delivered(event core.Event, count, clock uint64) {
	if t := (*Timeline)(j); !t.applying {
		t.add(Entry{Moment: Moment{count, clock}, Event: event})
	}
}

// Outside dates an answer to when the instruction that asks will have finished.
func (j *journal) Outside(ask func() []byte) []byte {
	t := (*Timeline)(j)
	done := Moment{t.machine.Count() + 1, t.machine.Clock() + 1}
	if len(t.route) > 0 {
		if e := t.recording.entry(t.route[0]); e.Kind == Answer && e.Moment == done {
			t.pass()
			return e.Answer
		}
	}
	if !t.live && t.at == len(t.recording.Entries) {
		return nil // the recording was cut short before this
	}
	if !t.live || t.seeking || len(t.route) > 0 {
		t.diverge(t.at+1, "the program uses a file at a point where it did not")
		return nil
	}
	answer := ask()
	t.add(Entry{Kind: Answer, Moment: done, Answer: answer})
	return answer
}
