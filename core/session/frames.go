package session

import (
	"math/rand/v2"
	"time"

	"minebus/core"
	"minebus/core/games"
)

// RunsByFrames reports whether the program is a game whose instructions are whole
// frames. It has no use for the debugger, and one power-on is one game.
func (s *Session) RunsByFrames() bool {
	_, debuggable := s.machine.Processor().(core.Debuggable)
	return !debuggable
}

// StepFrames pauses a program that RunsByFrames, and goes so many frames forwards or
// back. From the past, the input that was given plays again until the person moves.
func (s *Session) StepFrames(frames int) {
	s.move(func() {
		s.SetPaused(true)
		count := uint64(max(int64(s.machine.Count())+int64(frames), 1)) // nothing is shown before the first
		s.leave()
		if frames < 0 {
			s.keeper.Rewind(games.Undone, func() bool {
				return s.timeline.Seek(s.timeline.AtCount(s.timeline.Position(), count), core.Never)
			})
		} else {
			s.keeper.Debugged()
			s.runTo(count)
		}
		s.observe()
	})
}

// runTo runs up to a count, through the entries that lie ahead.
func (s *Session) runTo(count uint64) {
	limit := core.Unlimited()
	limit.Count, s.running = count, true
	for stop := core.Reached; stop == core.Reached && s.machine.Count() < count; {
		stop = s.timeline.Run(limit)
	}
	s.running = false
}

// GameOver reports whether the game on show has been won or lost.
func (s *Session) GameOver() bool { return s.keeper.Over() }

// NextGame starts the program afresh, with a new seed.
func (s *Session) NextGame(now time.Time) {
	s.move(func() {
		s.keeper.Leave()
		s.leave()
		if err := s.timeline.Apply(core.RebootEvent(rand.Int64N(1e9), now.UnixMilli(), s.machine.Config().Args...)); err != nil {
			s.Notify(err.Error())
			return
		}
		s.keeper.Rebooted()
		s.SetPaused(false)
		s.observe()
	})
}

// Leave is called when the person quits. A game for points is kept as it stands.
func (s *Session) Leave() {
	s.StopRewind()
	s.keeper.Leave()
}
