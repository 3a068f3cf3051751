package session

import (
	"time"

	"minebus/core"
	"minebus/core/games"
)

// rewindStep is how often a game that plays backwards is moved. Each step is a seek.
const rewindStep = time.Second / 30

// A rewinder is the driver while a person plays a game backwards.
type rewinder struct {
	person
	clock uint64    // the tick that it has gone back to
	last  time.Time // when it did
}

// IsRealTime reports whether the program is a game that goes on without the player.
func (s *Session) IsRealTime() bool {
	return s.RunsByFrames() || s.keeper.Scored() || !s.keeper.Timed() && s.machine.Pausing()
}

// Rewinding reports whether the game is playing backwards.
func (s *Session) Rewinding() bool {
	_, rewinding := s.driver.(*rewinder)
	return rewinding
}

// StartRewind plays the game backwards at its normal speed, until StopRewind.
func (s *Session) StartRewind(now time.Time) {
	s.move(func() {
		r := &rewinder{person{s}, s.machine.Clock(), now.Add(-rewindStep)}
		s.driver = r
		r.advance(now)
	})
}

// StopRewind plays on from where the game has got back to. The recording gets one
// rewind for all of the way.
func (s *Session) StopRewind() {
	if !s.Rewinding() {
		return
	}
	s.timeline.Rewind(s.timeline.Position())
	s.driver = person{s}
	s.SetPaused(false)
}

func (r *rewinder) advance(now time.Time) (time.Duration, bool) {
	s, passed := r.session, now.Sub(r.last)
	if passed < rewindStep {
		return rewindStep - passed, true
	}
	// Nothing is shown before the first tick.
	r.clock, r.last = max(r.clock-min(s.machine.Ticks(passed), r.clock), 1), now
	s.leave()
	s.keeper.Rewind(games.Undone, func() bool {
		s.timeline.GoBack(r.clock)
		s.machine.WithoutHooks(s.finishFrame)
		return true
	})
	return rewindStep, true
}

// finishFrame runs to the end of a frame that has begun, so that half of one is never shown.
func (s *Session) finishFrame() {
	limit := core.Unlimited()
	limit.Frame, limit.Idle, limit.Clock = true, true, s.machine.Clock()+s.machine.Ticks(longestFrame)
	if s.machine.InFrame() {
		s.timeline.Run(limit)
	}
}
