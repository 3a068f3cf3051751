package tcellview

import (
	"slices"
	"time"
)

// A terminal that reports no releases sends a key once, again after a delay of 250
// to 660 ms, and then every 30 to 90 ms. Only the last key repeats.
const (
	// tapHold is for how long one press holds a key: about as long as a finger does.
	tapHold = 150 * time.Millisecond
	// slowestRepeat tells repeats from taps.
	slowestRepeat = 100 * time.Millisecond
	// repeatHold is how long a key outlasts its last repeat. A busy host or a network delays some.
	repeatHold = 130 * time.Millisecond
	// The delays before the first repeat. Bridging one beyond shortBridge makes a tap sticky,
	// so that is done only for a player who has held the last holdsToBridge directions down.
	shortestDelay, shortBridge, longestDelay = 180 * time.Millisecond, 320 * time.Millisecond, 700 * time.Millisecond
	holdsToBridge                            = 2
	// silencedHold is how long a repeating key outlasts the press of another, which has silenced it.
	silencedHold = 400 * time.Millisecond
	// liftGap is how long a key is up between two taps, so that a game sees both.
	liftGap = 40 * time.Millisecond
)

// Of each of these sets one key is held at a time.
var directionSets = [][]string{{"up", "down", "left", "right"}, {"w", "s", "a", "d"}}

func directionSet(key string) int {
	return slices.IndexFunc(directionSets, func(set []string) bool { return slices.Contains(set, key) })
}

type heldKey struct {
	name      string
	from      time.Time
	until     time.Time
	repeating bool
}

// heldKeys guesses which keys are down from the presses and repeats that a terminal sends.
type heldKeys struct {
	keys    []heldKey
	last    string
	lastAt  time.Time
	lastGap time.Duration // before the last press, if the one before it was of the same key
	delay   time.Duration // before this terminal's first repeat, once that has been seen
	holds   int           // how many directions in a row have been held until they repeated
	tapped  bool          // the last direction has not repeated so far
}

// press notes a press or a repeat. A tap of 0 leaves the length of one to be guessed.
func (h *heldKeys) press(name string, now time.Time, tap time.Duration) {
	var gap time.Duration
	if name == h.last {
		gap = now.Sub(h.lastAt)
	}
	goesOn := slices.ContainsFunc(h.keys, func(k heldKey) bool { return k.name == name && k.repeating && k.until.After(now) })
	repeats := name == h.last && (gap <= slowestRepeat || goesOn)
	if repeats && !goesOn && h.lastGap >= shortestDelay && h.lastGap <= longestDelay {
		h.delay = h.lastGap
	}
	if directionSet(name) >= 0 {
		h.countHolds(name, gap, repeats, goesOn)
	}
	key := heldKey{name: name, from: now, until: now.Add(h.tapLength(name, tap)), repeating: repeats}
	if repeats {
		key.until = now.Add(repeatHold)
	} else if name == h.last && gap < max(shortestDelay, h.delay-liftGap) && slices.Contains(h.down(now), name) {
		key.from, key.until = now.Add(liftGap), key.until.Add(liftGap) // too soon for a first repeat
	}
	h.last, h.lastAt, h.lastGap = name, now, gap
	set := directionSet(name)
	h.keys = slices.DeleteFunc(h.keys, func(other heldKey) bool {
		return other.name == name || !other.until.After(now) || set >= 0 && directionSet(other.name) == set
	})
	for i := range h.keys {
		if h.keys[i].repeating {
			h.keys[i].until = now.Add(silencedHold)
		} else if repeats && directionSet(h.keys[i].name) >= 0 {
			h.keys[i].until = key.until
		}
	}
	h.keys = append(h.keys, key)
}

// countHolds notes a direction's press, which tells what its last stroke was.
func (h *heldKeys) countHolds(name string, gap time.Duration, repeats, goesOn bool) {
	firstRepeat := name == h.last && (gap-h.delay).Abs() <= liftGap
	switch {
	case repeats && !goesOn:
		h.holds, h.tapped = h.holds+1, false
	case !repeats && !firstRepeat:
		if h.tapped {
			h.holds = 0
		}
		h.tapped = true
	}
}

func (h *heldKeys) tapLength(name string, tap time.Duration) time.Duration {
	switch {
	case tap > 0:
		return tap
	case directionSet(name) >= 0 && h.delay > 0 && (h.delay <= shortBridge || h.holds >= holdsToBridge):
		return h.delay + liftGap
	}
	return tapHold
}

func (h *heldKeys) down(now time.Time) (names []string) {
	for _, key := range h.keys {
		if !key.from.After(now) && key.until.After(now) {
			names = append(names, key.name)
		}
	}
	return names
}

// nextChange returns when a key will next go down or up by itself.
func (h *heldKeys) nextChange(now time.Time) (due alarm) {
	for _, key := range h.keys {
		if key.from.After(now) {
			due.set(key.from)
		} else if key.until.After(now) {
			due.set(key.until)
		}
	}
	return due
}
