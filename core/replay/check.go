package replay

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/text"
)

func (t *Timeline) checkNumber(place int) {
	if number := t.recording.entry(place).Number; number != place {
		t.diverge(place, fmt.Sprintf("it has the number %d, so lines have been dropped or moved", number))
	}
}

// checkDigest compares the machine with the entry that has just been played.
func (t *Timeline) checkDigest(place int) {
	e, fromFile := t.recording.entry(place), !t.live && t.recording.Size > 0
	switch {
	case e.Digest != nil:
		if e.Digest.HasFailure() {
			consultDevices(t.machine)
		}
		parts := asWritten(t.machine.Digest()).Differences(asWritten(e.Digest))
		t.checkFailure(place, e.Digest)
		if parts != nil {
			t.diverge(place, "the state of "+strings.Join(parts, ", ")+" is not what was recorded", parts...)
		}
	case fromFile && e.Kind != Answer && !t.recording.isSlotOfThePast(place):
		t.diverge(place, "it has no digest, so it cannot be checked")
	}
}

// consultDevices makes the calls that only a live run makes, since a device may have failed in one.
func consultDevices(m *core.Machine) {
	for _, device := range m.Devices() {
		m.Ready(device.Name())
		if drawer, ok := device.(core.Drawer); ok && m.Halted() == nil {
			draw(drawer)
		}
	}
}

// checkFailure diverges if a device has failed, and none had in a recorded digest.
func (t *Timeline) checkFailure(place int, recorded core.Digest) {
	if device, err := t.machine.DeviceFailure(); err != nil && !recorded.HasFailure() {
		t.diverge(place, "the recording does not have this failure: "+text.FirstLine(err), device)
	}
}

// Unclosed reports whether a recording's file lacks the entry that ends a run, as
// after a crash. An import has no such entry to lack.
func (r *Recording) Unclosed() bool {
	last := len(r.Entries)
	return r.Size > 0 && (last == 0 || r.entry(last).Kind != Stop || r.entry(last).Slot != 0)
}

// isSlotOfThePast reports whether an entry is a quick save that was made while
// later entries lay ahead. Some recordings have no digest for one, and it
// changes nothing.
func (r *Recording) isSlotOfThePast(place int) bool {
	e := r.entry(place)
	return e.Slot != 0 && e.To.Entry < place-1
}

// checkClaims compares what an entry says beside its digest with the machine.
func (t *Timeline) checkClaims(place int) {
	e := t.recording.entry(place)
	switch at := momentOf(t.machine); {
	case e.Kind == Rewind && at != e.To.Moment:
		t.diverge(place, fmt.Sprintf("it goes back to instruction %d and tick %d, but the machine has come to instruction %d and tick %d",
			e.To.Count, e.To.Clock, at.Count, at.Clock))
	case e.Slot != 0 && !t.recording.holdsSlot(place):
		t.diverge(place, "the slot holds a moment that the recording does not have")
	case e.Summary != nil:
		if difference := differInSummary(*e.Summary, t.machine); difference != "" {
			t.diverge(place, "its summary "+difference)
		}
	}
}

// holdsSlot reports whether a quick save is of its own moment, or of one that
// can follow an earlier entry.
func (r *Recording) holdsSlot(place int) bool {
	e := r.entry(place)
	if r.isSlotOfThePast(place) {
		return r.After(e.To.Entry).notAfter(e.To.Moment)
	}
	return e.To.Moment == e.Moment
}

// checkGame is for just before a rewind. Older recordings name no game.
func (t *Timeline) checkGame(place int) {
	if game := t.recording.entry(place).Game; game != 0 && game < t.GameOnShow() {
		t.diverge(place, fmt.Sprintf("it says that game %d was the furthest, but game %d is on show", game, t.GameOnShow()))
	}
}

// differInSummary says how a stored summary is wrong, or returns "". It may lack
// measures, as those of older recordings do.
func differInSummary(stored core.Summary, m *core.Machine) string {
	actual, isGame := m.Summary(false)
	if !isGame {
		return "tells of a game, but there is none"
	}
	for _, field := range [][3]string{
		{"board", stored.Board, actual.Board},
		{"mode", stored.Mode, actual.Mode},
		{"daily", stored.Daily, actual.Daily},
		{"result", stored.Result, actual.Result},
	} {
		if field[1] != field[2] {
			return fmt.Sprintf("has %s %.40q, but the game has %q", field[0], field[1], field[2])
		}
	}
	if !sameFigure(stored.Seconds, actual.Seconds) {
		return fmt.Sprintf("has %g seconds, but the game has %g", stored.Seconds, actual.Seconds)
	}
	if stored.Score != nil && (actual.Score == nil || !sameFigure(*stored.Score, *actual.Score)) {
		return fmt.Sprintf("has the score %g, but the game has another", *stored.Score)
	}
	for _, name := range slices.Sorted(maps.Keys(stored.Measures)) {
		switch value, known := actual.Measures[name]; {
		case !known:
			return fmt.Sprintf("has the measure %.40q, but the game has none", name)
		case !sameFigure(stored.Measures[name], value):
			return fmt.Sprintf("has %s %g, but the game has %g", name, stored.Measures[name], value)
		}
	}
	return ""
}

// sameFigure allows for processors that round differently.
func sameFigure(a, b float64) bool { return math.Abs(a-b) <= 1e-12*math.Abs(b) }
