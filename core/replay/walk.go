package replay

import (
	"time"

	"minebus/core"
)

// Walk plays a game from its start to its end, without what was undone. It calls
// visit before each entry, at the end, and up to once a step while the program
// rests. Paced is the time that Pace has added to the moves so far.
func (t *Timeline) Walk(game Game, step time.Duration, visit func(paced time.Duration)) {
	m, r := t.machine, &t.recording
	var paced time.Duration
	goTo := func(to Position) {
		for next := m.Clock(); ; {
			next = max(next+max(m.Ticks(step), 1), m.NextChange())
			if next >= to.Clock {
				break
			}
			if next < r.After(to.Entry).Clock { // an answer is yet to come
				next = r.After(to.Entry).Clock
				continue
			}
			t.Seek(Position{to.Entry, Moment{core.Never, next}}, core.Never)
			if m.Pausing() || m.NextChange() > m.Clock() {
				visit(paced)
			}
		}
		t.Seek(to, core.Never)
		visit(paced)
	}
	t.Seek(game.Start, core.Never)
	lastMove := uint64(core.Never)
	for _, place := range r.lineage(game.End.Entry) {
		e := r.entry(place)
		if place <= game.Start.Entry || e.Kind == Answer { // which comes in the middle of a move
			continue
		}
		goTo(r.before(place))
		if e.Kind != Delivery {
			continue
		}
		if lastMove <= e.Clock {
			passed := m.Duration(e.Clock - lastMove)
			paced += r.Pace(passed) - passed
		}
		lastMove = e.Clock
		t.Seek(r.After(place), core.Never)
	}
	goTo(game.End)
}
