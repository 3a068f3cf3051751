// Package race compares a game that is being played with a recorded one, its
// ghost. All that it keeps of the ghost is how far it had got at each moment, so
// a race gives nothing away.
package race

import (
	"math"

	"minebus/core"
)

// A sample is the progress that a game had made from some time on.
type sample struct{ seconds, progress float64 }

// A track is the progress of one game over time: its score, or its share of a board.
type track struct {
	samples []sample // one for each change
	seconds float64  // how long it has gone on
	result  string
}

// add notes how the game stands. After an undo, that replaces what came later.
func (t *track) add(seconds, progress float64) {
	for n := len(t.samples); n > 0 && t.samples[n-1].seconds > seconds; n-- {
		t.samples = t.samples[:n-1]
	}
	if t.seconds = seconds; progress != t.progress() {
		t.samples = append(t.samples, sample{seconds, progress})
	}
}

func (t *track) over() bool { return t.result == core.Won || t.result == core.Lost }

// progress returns the latest.
func (t *track) progress() float64 { return t.progressAt(math.Inf(1)) }

func (t *track) progressAt(seconds float64) (progress float64) {
	for _, s := range t.samples {
		if s.seconds > seconds {
			break
		}
		progress = s.progress
	}
	return progress
}

// timeTo returns when the game first had so much progress.
func (t *track) timeTo(progress float64) (seconds float64, reached bool) {
	for _, s := range t.samples {
		if s.progress >= progress {
			return s.seconds, true
		}
	}
	return 0, false
}

// leadOver returns by how many seconds a game is ahead of a ghost, or behind it if
// negative. It is infinite once the game has got further than the ghost ever did.
func (t *track) leadOver(ghost *track) float64 {
	arrived, reached := ghost.timeTo(t.progress())
	passed, exceeded := ghost.timeTo(math.Nextafter(t.progress(), math.Inf(1)))
	switch {
	case len(t.samples) == 0 && t.seconds == 0:
		return 0
	case !reached:
		return math.Inf(1)
	case t.seconds < arrived:
		return arrived - t.seconds
	case exceeded && t.seconds > passed:
		return passed - t.seconds
	}
	return 0
}
