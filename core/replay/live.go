package replay

import (
	"errors"
	"slices"

	"minebus/core"
)

var errNotLive = errors.New("a recording cannot be changed: take over from it first")

// GoLive forgets the entries after the present position, and takes new events.
func (t *Timeline) GoLive() {
	t.order, t.journey, t.scout = order{}, journey{}, nil
	t.recording.Entries = slices.Clip(t.recording.Entries[:t.at])
	t.dropCheckpointsAfter(t.at)
	t.dropMarks()
	t.live, t.route, t.frontier, t.divergence = true, nil, momentOf(t.machine), nil
}

// Send queues an event on a live timeline. In the past, that starts a new branch.
func (t *Timeline) Send(event core.Event) error {
	if !t.live {
		return errNotLive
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
		return errNotLive
	}
	t.branch()
	t.noteReboot(t.at+1, event)
	return t.machine.Apply(event)
}

// branch makes the present position the end of the recording.
func (t *Timeline) branch() {
	if len(t.route) > 0 {
		t.route = nil
		t.add(Entry{Kind: Rewind, Moment: t.frontier, To: t.Position()})
	}
}

// Close ends a live recording with the furthest state that it has reached, and
// takes the machine there: to have looked at the past takes nothing back.
func (t *Timeline) Close() {
	if t.live && t.out.working() {
		t.noteFrontier()
		if end := (Position{len(t.recording.Entries), t.frontier}); t.Position() != end {
			t.Seek(end, core.Never)
		}
		stop := Entry{Kind: Stop, Moment: momentOf(t.machine)}
		if summary, ok := t.machine.Summary(false); ok {
			stop.Summary = &summary
		}
		t.add(stop)
	}
}

func (t *Timeline) add(e Entry) {
	if t.unrecorded {
		return
	}
	e.Number = len(t.recording.Entries) + 1
	if e.Kind != Answer {
		e.remark = t.commentator.take()
	}
	if e.Kind == Rewind {
		e.Game = t.furthestGame
	}
	if t.out.working() {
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
	if !t.live || t.unrecorded || t.at != len(t.recording.Entries) || t.machine.Clock() < t.frontier.Clock {
		return
	}
	t.frontier, t.furthestGame = momentOf(t.machine), max(t.furthestGame, t.GameOnShow())
	if t.out.working() {
		t.frontierDigest = t.machine.Digest()
	}
}

// GameOnShow returns the number of the game on show, begun or not, from 0.
func (t *Timeline) GameOnShow() int {
	summary, _ := t.machine.Summary(false)
	if summary.Past {
		return summary.Game + 1
	}
	return summary.Game
}
