package session

import (
	"minebus/core/replay"
)

// An AidProvider is a companion with keys, such as that for a hint, which would
// keep a game under way from counting or would replace it.
type AidProvider interface{ AidKeys() []string }

// AtStake reports whether the person's game is under way and still counts.
func (s *Session) AtStake() bool { return s.machine.Halted() == nil && s.keeper.AtStake() }

// HasResult reports whether there is a game for Result to return.
func (s *Session) HasResult() bool { return s.resultNumber() > 0 }

// Result returns the game that the viewer is at, or else the one that the person
// has just finished or given up, as the recording has it.
func (s *Session) Result() (game replay.Game, found bool) {
	number := s.resultNumber()
	if number == 0 {
		return game, false
	}
	var games []replay.Game
	if v := s.Viewer(); v != nil {
		games = v.Games()
	} else {
		games = s.timeline.Games()
	}
	if number > len(games) {
		return game, false
	}
	return games[number-1], true
}

func (s *Session) resultNumber() int {
	if v := s.Viewer(); v != nil {
		return v.Progress().Game
	}
	return s.keeper.Finished()
}

// RecordingPath returns the file that the session plays or writes, or "" if there is none.
func (s *Session) RecordingPath() string {
	if s.Viewer() != nil {
		return s.options.Viewed
	}
	return s.timeline.Path()
}
