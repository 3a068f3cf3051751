package luadevice

import (
	"slices"
	"time"

	"minebus/core"
)

// This file is the readiness of a device that has neither ready nor polls: an
// event waits if it would wipe out an earlier one that the program has yet to
// read. None of it is in digests, and playback never asks.

// patience is how long an event waits for a program that shows no interest.
const patience = time.Second

// A delivery is an event that the program may not have dealt with yet.
type delivery struct {
	event        core.Event
	before       variables
	changed      []place
	count, clock uint64
	// attention notes the program's reads of what has changed. Reads of RAM
	// cannot be seen, so one is assumed in the next frame.
	attention core.Attention
}

// A verdict keeps which deliveries an event would wipe out, for Ready is asked often.
type verdict struct {
	event core.Event
	wipes []int
	// cleared is set if the write that is expected would wipe out the event itself.
	expected write
	cleared  bool
	isKept   bool
}

func (d *Device) guardsEvents() bool { return d.ready == nil && len(d.polls) == 0 }

// over reports whether the program has dealt with a delivery, or shows no sign of doing so.
func (d *Device) over(past delivery) bool {
	const longestFrame = 1 << 21
	m := d.machine
	executed := m.Count() - past.count
	ignored := m.Clock()-past.clock > m.Ticks(patience) && (executed > 0 && m.Pausing() || executed > longestFrame)
	return ignored || past.attention.Finished(m)
}

// noteDelivery is called just before an event takes effect.
func (d *Device) noteDelivery(event core.Event) {
	const mostKept = 16
	m := d.machine
	d.sync()
	next := delivery{event: event, before: d.variables, count: m.Count(), clock: m.Clock()}
	without, with := d.try(next.before), d.try(next.before, event)
	for at, value := range with {
		if value != without[at] && (!at.written() || m.Pausing() || m.InFrame()) {
			next.changed = append(next.changed, at)
		}
	}
	if last := len(d.deliveries) - 1; last >= 0 && len(next.changed) == 0 && d.deliveries[last].event.Equal(event) {
		next.changed = d.deliveries[last].changed // A level that is set again counts for another frame.
	}
	if slices.ContainsFunc(next.changed, place.written) {
		next.attention.Note(m)
	}
	kept := slices.DeleteFunc(slices.Clone(d.deliveries), d.over)
	kept = append(kept, next)
	d.deliveries, d.verdict = kept[max(len(kept)-mostKept, 0):], verdict{}
}

// noteRead is called when the program reads a register.
func (d *Device) noteRead(read place) {
	const mostKept = 32
	if len(d.readPlaces) < mostKept && !slices.Contains(d.readPlaces, read) {
		d.readPlaces = append(slices.Clip(d.readPlaces), read)
	}
	for i := range d.deliveries {
		if slices.ContainsFunc(d.deliveries[i].changed, read.overlaps) {
			d.deliveries[i].attention.Note(d.machine)
		}
	}
}

// Holding reports whether the next event must wait, so that no event is lost.
func (d *Device) Holding() bool {
	m := d.machine
	if !d.guardsEvents() || len(d.events) == 0 {
		return false
	}
	queued := m.Queued(d.name)
	if len(queued) == 0 {
		return false
	}
	if d.read == nil && d.claim.Size > 0 && m.IdlesInFrames() && !m.Pausing() {
		return true // The program may be between reading its RAM and clearing it.
	}
	next, expected := queued[0], d.expectedWrite()
	if !d.verdict.isKept || !d.verdict.event.Equal(next) || d.verdict.expected != expected {
		d.verdict = verdict{next, d.wipedOutBy(next), expected, d.wouldClear(expected, next), true}
	}
	return d.verdict.cleared || slices.ContainsFunc(d.verdict.wipes, func(i int) bool { return !d.over(d.deliveries[i]) })
}

// wipedOutBy lists the deliveries that might as well not have been, once an event has followed.
func (d *Device) wipedOutBy(next core.Event) (wiped []int) {
	events := []core.Event{next}
	for i, past := range slices.Backward(d.deliveries) {
		events = slices.Insert(events, 0, past.event)
		if len(past.changed) == 0 {
			continue
		}
		with, without := d.try(past.before, events...), d.try(past.before, events[1:]...)
		if !slices.ContainsFunc(past.changed, func(at place) bool { return with[at] != without[at] }) {
			wiped = append(wiped, i)
		}
	}
	return wiped
}

// Unread reports whether the program has yet to deal with an event, in a place that it is known to read.
func (d *Device) Unread() bool {
	isRead := func(at place) bool { return at.written() || slices.Contains(d.readPlaces, at) }
	return slices.ContainsFunc(d.deliveries, func(past delivery) bool {
		return slices.ContainsFunc(past.changed, isRead) && !d.over(past)
	})
}

// outruns reports whether a key is held down and repeats faster than the program
// takes it. Queueing all of those would keep a paddle moving long after the release.
func (d *Device) outruns(event core.Event) bool {
	const mostRepeats = 3
	queued := d.machine.Queued(d.name)
	return d.guardsEvents() && len(queued) >= mostRepeats &&
		!slices.ContainsFunc(queued[len(queued)-mostRepeats:], func(waiting core.Event) bool { return !waiting.Equal(event) })
}
