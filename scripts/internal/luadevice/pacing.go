package luadevice

import (
	"slices"
	"time"

	"minebus/core"
)

// This file paces the events of a device that has neither ready nor polls. They
// are delivered one at a time: the next waits until the program has ended a frame
// or waits for input. None of this is in digests, and playback never asks.

// patience is how long an event waits for a program that ignores the device.
const patience = time.Second

// pollingReads is how often in a row a program reads one register before it counts as waiting for input.
const pollingReads = 16

// pacing is what the program has done since the last event, or since power-on.
type pacing struct {
	hadEvent  bool
	began     moment
	reads     core.Attention
	uncleared uncleared

	lastOffset uint32 // of the last read
	repeats    int    // reads in a row there, up to pollingReads
}

// uncleared is the program's reads since its last write to the device.
type uncleared struct {
	reads core.Attention
	first moment
	// later are those after the first frame. A second frame with no write shows that none is coming.
	later core.Attention
}

// A moment is a point in the program's run.
type moment struct{ count, clock uint64 }

func (d *Device) now() moment { return moment{d.machine.Count(), d.machine.Clock()} }

func (d *Device) noteEvent() {
	d.pacing = pacing{hadEvent: true, began: d.now()}
	if d.read == nil {
		d.pacing.reads.Note(d.machine) // Reads of RAM cannot be seen, so one is assumed.
	}
}

func (d *Device) noteWrite() { d.pacing.uncleared = uncleared{} }

func (d *Device) noteRead(offset uint32) {
	if p := &d.pacing; p.repeats < pollingReads {
		if offset != p.lastOffset {
			p.lastOffset, p.repeats = offset, 0
		}
		p.repeats++
	}
	m, u := d.machine, &d.pacing.uncleared
	if !u.any() {
		u.first = d.now()
	} else if u.reads.Finished(m) {
		u.later.Note(m)
	}
	u.reads.Note(m)
	d.pacing.reads.Note(m)
}

func (u *uncleared) any() bool { return u.reads != core.Attention{} }

// paced reports whether the device leaves the timing of its events to this file.
func (d *Device) paced() bool { return d.ready == nil && len(d.polls) == 0 }

// outOfPatience reports whether the program has had its time since a moment.
// A program that runs in frames may finish the one that it is in.
func (d *Device) outOfPatience(since moment) bool {
	m := d.machine
	return m.Clock()-since.clock > m.Ticks(patience) && m.Count() > since.count && !m.InFrame()
}

// frameEnded reports whether the program has had a frame in which to read the
// last event, or waits for input.
func (d *Device) frameEnded() bool {
	return d.pacing.repeats == pollingReads || d.pacing.reads.Finished(d.machine) || d.outOfPatience(d.pacing.began)
}

// mayClear reports whether the program may be between reading the device and
// clearing what it has read, which would erase a new event.
func (d *Device) mayClear() bool {
	m, u := d.machine, &d.pacing.uncleared
	if d.read == nil { // The read could be anywhere in a frame.
		return !m.BetweenFrames() && (m.Pausing() || m.InFrame() || m.IdlesInFrames())
	}
	return d.write != nil && u.any() && !u.later.Finished(m) && !d.outOfPatience(u.first)
}

// Unread reports whether the program has yet to deal with the last event.
func (d *Device) Unread() bool { return d.paced() && d.pacing.hadEvent && !d.frameEnded() }

// Holding reports whether an event is queued and must wait.
func (d *Device) Holding() bool {
	return d.paced() && (d.Unread() || d.mayClear()) && d.machine.HasQueued(d.name)
}

// listens reports whether the program has turned to the device for input. One
// that is not seen to read the device does so between any two frames.
func (d *Device) listens() bool {
	m := d.machine
	if d.read != nil && d.pacing.reads.WantsInput(m) {
		return true
	}
	unseen := d.read == nil || d.outOfPatience(d.pacing.began)
	return unseen && len(d.polls) == 0 && m.BetweenFrames() && m.Count() > d.pacing.began.count
}

// repeatsTooFast reports whether a key is held down and repeats faster than the program
// takes it. Queueing all of those would keep a paddle moving long after the release.
func (d *Device) repeatsTooFast(event core.Event) bool {
	const mostRepeats = 3
	queued := d.machine.Queued(d.name)
	return d.paced() && len(queued) >= mostRepeats &&
		!slices.ContainsFunc(queued[len(queued)-mostRepeats:], func(waiting core.Event) bool { return !waiting.Equal(event) })
}
