package session

import (
	"minebus/core"
	"minebus/core/games"
)

// conditions tells the keeper of the games how they are being played.
func (s *Session) conditions() games.Conditions {
	return games.Conditions{
		ByPerson: s.Driver() == ByPerson, ByRecording: s.Driver() == ByRecording,
		Debugging: s.debugging, Slowed: s.pacer.speed < normalSpeed && !s.pacer.paused,
		Resting: s.Resting(), AwaitsInput: s.awaitsPlayer(),
	}
}

// Assisted reports that a companion has helped the player, as in "consulted the
// solver". Help disqualifies a game only between the deal and its end.
func (s *Session) Assisted(how string) {
	s.keeper.Helped(how)
	if !s.running && !s.observing {
		s.keeper.WeighHelp()
	}
}

// KeepScore has a referee score the games that the person plays from now on. The
// function is asked between frames, until it fails. Call leave when they quit.
func (s *Session) KeepScore(ask func() (games.Standing, error)) (leave func()) {
	if s.options.History == nil {
		return func() {}
	}
	return s.keeper.UseReferee(ask)
}

// NoteReplayed is called when the person opens the session's own recording. That
// shows a game under way with its clock stopped, so the game does not count.
func (s *Session) NoteReplayed() { s.keeper.Replayed() }

// Concealed reports whether a front end must hide the devices: a person's game
// is under way with its clock stopped, and its time still counts.
func (s *Session) Concealed() bool {
	return s.pacer.paused && s.Driver() == ByPerson && !s.debugging && s.keeper.UnderWay() && s.keeper.Timed()
}

// Verdict describes the win that is on show, or is "".
func (s *Session) Verdict() string { return s.keeper.Verdict() }

// HighScore says how the game on show compares with the best, or is "".
func (s *Session) HighScore() string { return s.keeper.HighScore() }

// Refereed returns the game on show, if a referee scores it and it has begun.
func (s *Session) Refereed() (core.Summary, bool) { return s.keeper.Refereed() }
