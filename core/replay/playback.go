package replay

import (
	"fmt"

	"minebus/core"
)

// InPast reports whether recorded entries lie ahead.
func (t *Timeline) InPast() bool { return len(t.route) > 0 }

// Ended reports whether a recording has been played to its end.
func (t *Timeline) Ended() bool {
	return !t.live && !t.InPast() && (t.machine.Clock() >= t.lastTick() || t.machine.Waiting() != nil || t.machine.NextChange() == core.Never)
}

// lastTick bounds playback. A recording that was cut short gets a moment more,
// for the program to deal with the last event.
func (t *Timeline) lastTick() uint64 {
	if t.at > 0 && t.recording.entry(t.at).Kind == Stop {
		return t.recording.End().Clock
	}
	return t.recording.End().Clock + 2*core.DefaultRate
}

// Finish plays what follows the last entry, if playback has got that far.
func (t *Timeline) Finish() {
	if !t.live && !t.InPast() {
		t.machine.WithoutHooks(func() { t.Run(core.Unlimited()) })
	}
}

// NextChange is like the machine's, but counts the entries that lie ahead.
func (t *Timeline) NextChange() uint64 {
	switch {
	case t.Ended():
		return core.Never
	case t.InPast():
		return min(t.machine.NextChange(), max(t.due(t.route[0]).Clock, t.machine.Clock()))
	}
	return t.machine.NextChange()
}

// Run is like the machine's. In the past it plays the entries that lie ahead
// instead of waiting for input, and returns core.Reached after each of them.
func (t *Timeline) Run(limit core.Limit) core.Stop {
	switch {
	case t.InPast():
		return t.playNext(limit)
	case t.Ended():
		return core.Idle
	case !t.live:
		limit.Clock, limit.Hold, limit.Input = min(limit.Clock, t.lastTick()), true, true
	}
	stop := t.runMachine(limit)
	// A game that has ended is marked at once, so that a crash cannot lose its result.
	if m := t.machine; t.log != nil && (m.Waiting() != nil || m.Pausing() || m.Halted() != nil) {
		t.followGame()
	}
	return stop
}

// RunUpToNext lets the program deal with the last event that was played, with so
// much work, and stops short of the next entry.
func (t *Timeline) RunUpToNext(work uint64) core.Stop {
	if !t.InPast() || t.recording.entry(t.route[0]).Kind == Answer {
		return core.Reached
	}
	return t.runMachine(core.Limit{Count: core.Never, Clock: t.due(t.route[0]).Clock, Work: work, Input: true, Hold: true})
}

// PlayDue plays the entries that lie ahead of the machine before its next instruction.
func (t *Timeline) PlayDue() {
	for t.InPast() && t.recording.entry(t.route[0]).Kind != Answer && t.due(t.route[0]).Count == t.machine.Count() {
		t.machine.WithoutHooks(func() { t.playNext(core.Unlimited()) })
	}
}

// runMachine is Machine.Run with snapshots along the way.
func (t *Timeline) runMachine(limit core.Limit) core.Stop {
	return t.machine.RunInSlices(limit, func(rest core.Limit) core.Stop {
		if t.effort >= checkpointEffort {
			t.checkpoint()
		}
		begun := t.machine.Work()
		rest.Work = min(rest.Work, checkpointEffort-t.effort)
		stop := t.machine.Run(rest)
		t.effort += t.machine.Work() - begun
		return stop
	})
}

// followsLineage reports whether the route leaves out what was taken back.
func (t *Timeline) followsLineage() bool { return t.live || t.seeking }

// due returns the moment at which an entry of the route is to be played.
func (t *Timeline) due(place int) Moment {
	if t.followsLineage() {
		return t.recording.before(place).Moment
	}
	return t.recording.entry(place).Moment
}

func (t *Timeline) playNext(limit core.Limit) core.Stop {
	m, place := t.machine, t.route[0]
	due := t.due(place)
	part := core.Limit{Count: due.Count + 1, Clock: min(limit.Clock, due.Clock), Work: limit.Work, Hold: true}
	if limit.Count <= due.Count && m.Count() < limit.Count || limit.Count < due.Count {
		part.Count = limit.Count
	}
	stop := t.runPastTargets(part)
	switch {
	case t.at == place: // an answer, which the program has taken
		if stop == core.Halted {
			return core.Reached
		}
		return stop
	case stop == core.Paused || stop == core.Exhausted:
		return stop
	case stop == core.Reached && m.Clock() < due.Clock && m.Count() <= due.Count:
		return stop
	case momentOf(m) != due:
		t.diverge(place, fmt.Sprintf("it was recorded at instruction %d and tick %d, but the machine has come to instruction %d and tick %d",
			due.Count, due.Clock, m.Count(), m.Clock()))
	}
	t.play(place)
	return core.Reached
}

// play applies an entry that is due, and checks the result.
func (t *Timeline) play(place int) {
	e := t.recording.entry(place)
	t.checkNumber(place)
	switch {
	case e.Kind == Delivery:
		t.applying = true
		if err := t.machine.Apply(addressed(e.Event, t.machine)); err != nil {
			t.diverge(place, err.Error(), e.Event.Device)
		}
		t.applying = false
	case e.Kind == Answer && e.isAboutFile():
		t.diverge(place, "the program does not use a file at that point")
	case e.Kind == Answer:
		t.diverge(place, "the program does not ask for it at that point")
	case e.Kind == Rewind && !t.followsLineage():
		t.checkGame(place)
		t.playRewind(place)
	}
	t.pass()
	t.checkDigest(place)
	t.checkClaims(place)
}

func (t *Timeline) pass() {
	t.at, t.route = t.route[0], t.route[1:]
	t.effort += entryEffort
}

// Verify plays a recording on to its end, or to where it diverges.
func (t *Timeline) Verify() *Divergence {
	marks := newMarkChecker(&t.recording)
	for t.InPast() && t.divergence == nil {
		marks.checkUpTo(t, t.at)
		t.Run(core.Unlimited())
	}
	t.Finish()
	if t.recording.Unclosed() { // so no digest follows what Finish has played
		var last core.Digest
		if t.at > 0 {
			last = t.recording.entry(t.at).Digest
		}
		t.checkFailure(t.at+1, last)
	}
	marks.finish(t)
	return t.divergence
}
