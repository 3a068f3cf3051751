package session

import (
	"slices"

	"minebus/core"
	"minebus/core/replay"
)

// A secretKeeper is a device whose game hides something from the player.
type secretKeeper interface {
	// Begun reports whether the first move of the game on show has been made.
	Begun() bool
	// Dealt reports whether what is hidden has been decided. It may be slow.
	Dealt() bool
	// SummaryOnShow describes the game on show, even before its first move.
	SummaryOnShow(thorough bool) (core.Summary, bool)
}

func (s *Session) secretKeeper() secretKeeper {
	for _, device := range s.machine.Devices() {
		if keeper, ok := device.(secretKeeper); ok {
			return keeper
		}
	}
	return nil
}

// gameOnShow returns the number of the game on show, begun or not.
func (s *Session) gameOnShow() int { return s.timeline.GameOnShow() }

// lastGameSeen is the game on show, or the one before while its mines are yet to
// be laid. Before any, it is -1.
func (s *Session) lastGameSeen() int {
	_, isGame := s.machine.Summary(false)
	if keeper := s.secretKeeper(); isGame && keeper != nil && !keeper.Dealt() {
		return s.gameOnShow() - 1
	}
	return s.gameOnShow()
}

// disqualify keeps the games up to one from counting.
func (j *judge) disqualify(game int, reason string) {
	if game >= 0 {
		j.lastVoid, j.reason, j.voids = max(j.lastVoid, game), reason, j.voids+1
	}
}

func (j *judge) isVoid(game int) bool { return j.reason != "" && game <= j.lastVoid }

// underWay reports whether the game on show has begun and is not over.
func (s *Session) underWay() bool {
	game, ok := s.machine.Summary(false)
	keeper := s.secretKeeper()
	return ok && game.Result == core.Playing && !game.Past && (game.Seconds > 0 || keeper != nil && keeper.Begun())
}

// Concealed reports whether a front end must hide the devices: a person's game
// is under way with its clock stopped, and its time still counts.
func (s *Session) Concealed() bool {
	return s.pacer.paused && s.Driver() == ByPerson && !s.debugging && s.underWay()
}

func (s *Session) slowed() bool { return s.pacer.speed < normalSpeed && !s.pacer.paused }

// noteHandicap disqualifies a game that is under way in slow motion or in the debugger.
func (s *Session) noteHandicap() {
	switch {
	case s.debugging && s.underWay():
		s.judge.disqualify(s.gameOnShow(), "debugged")
	case s.slowed() && s.underWay():
		s.judge.disqualify(s.gameOnShow(), "slowed")
	}
}

// noteDebugger is called as the debugger opens and closes. It disqualifies the
// game on show, unless there was nothing to learn and nothing was changed.
func (s *Session) noteDebugger() {
	entries := s.timeline.Recording().Entries
	edited := s.debugging && slices.ContainsFunc(entries[min(s.judge.debuggedFrom, len(entries)):], func(e replay.Entry) bool {
		return e.Kind == replay.Delivery && e.Event.Device == core.Controls
	})
	s.judge.debuggedFrom = len(entries)
	if keeper := s.secretKeeper(); edited || keeper == nil || s.whyNot(core.Summary{Game: s.gameOnShow()}) != "" || keeper.Dealt() {
		s.judge.disqualify(s.gameOnShow(), "debugged")
	}
}

// whyNot returns why a game does not count, or "".
func (s *Session) whyNot(game core.Summary) string {
	switch header := s.timeline.Recording().Header; {
	case header.Player != replay.Person || s.judge.scripted:
		return "scripted"
	case header.Inherited > 0:
		return "taken over"
	case header.Seeded || len(header.Args) > 0:
		return "seeded"
	case s.judge.isVoid(game.Game):
		return s.judge.reason
	case s.edited():
		return "the machine was edited"
	}
	return game.Void
}

// edited reports whether memory or a register has been changed from outside since
// power-on. A patch outlives a new game, so no later game counts either.
func (s *Session) edited() bool {
	for _, e := range slices.Backward(s.timeline.Recording().Lineage()) {
		if e.Kind == replay.Delivery && e.Event.Device == core.Controls {
			return e.Event.Verb != core.RebootVerb
		}
	}
	return false
}
