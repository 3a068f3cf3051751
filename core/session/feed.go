package session

import (
	"errors"
	"fmt"
	"time"

	"minebus/core"
	"minebus/core/replay"
)

// A feed gives an edited program the input of the run before, as fast as it
// takes it. A move of the person ends that.
type feed struct {
	person
	left []replay.Entry
}

func (*feed) kind() Driver { return ByFeed }

func (f *feed) advance(now time.Time) (time.Duration, bool) {
	s := f.session
	if s.pacer.paused || s.timeline.InPast() { // what it was fed already is played first
		return f.person.advance(now)
	}
	for deadline := time.Now().Add(4 * slice); len(f.left) > 0 && !s.pacer.arrived(s.machine) && time.Now().Before(deadline); {
		f.giveNext(deadline)
	}
	if len(f.left) == 0 {
		s.driver = f.person
		if s.wasStill {
			s.SetPaused(true)
		}
	}
	s.pacer.owed, s.pacer.last = 0, time.Time{}
	return 0, true
}

func (f *feed) giveNext(deadline time.Time) {
	s, next := f.session, &f.left[0]
	// Catch has no deadline, so it is left only the last of the way.
	limit := core.ToClock(next.Clock)
	limit.Hold = true
	s.pacer.run(s.timeline, limit, unbounded, deadline)
	if s.pacer.late || s.pacer.arrived(s.machine) {
		return
	}
	err := s.timeline.Catch(next, s.pacer.count)
	if errors.Is(err, replay.ErrPaused) {
		s.pacer.hooked = true
		return
	}
	if err == nil && next.Kind == replay.Delivery {
		err = s.timeline.Apply(next.Event)
	}
	f.left = f.left[1:]
	s.unfed = err != nil || len(f.left) > 0
	if err != nil {
		f.left = nil
	}
	if err != nil && s.machine.Halted() == nil {
		s.Notify(fmt.Sprintf("%s was not fed: %v", next, err))
	}
}
