package session

import (
	"fmt"
	"strings"

	"minebus/core"
	"minebus/core/replay"
)

// Scores keeps the best time for each program and board.
type Scores interface {
	Best(program, board string) (seconds float64, found bool)
	Add(program string, game core.Summary) error
}

// A referee decides which wins count for a best time.
type referee struct {
	// Games up to spoilt do not count, because of reason. After an undo, that
	// covers the games that were seen before it, since they would come again.
	spoilt  int
	reason  string
	judged  core.Summary
	verdict string
}

// disqualify keeps the game on show from counting.
func (s *Session) disqualify(reason string) {
	summary, _ := s.machine.Summary(false)
	if summary.Past {
		summary.Game++
	}
	s.referee.spoilt, s.referee.reason = max(s.referee.spoilt, summary.Game), reason
}

// noteHandicap disqualifies a game whose clock runs while it is paused or slowed.
func (s *Session) noteHandicap() {
	if !s.pacer.paused && s.pacer.speed >= normalSpeed {
		return
	}
	if summary, ok := s.machine.Summary(false); ok && summary.Result == core.Playing && summary.Seconds > 0 && !summary.Past {
		s.disqualify("paused or slowed")
	}
}

// whyNot returns why a win does not count, or "".
func (s *Session) whyNot(game core.Summary) string {
	switch header := s.timeline.Recording().Header; {
	case header.Player != replay.Person || s.stage != nil:
		return "scripted"
	case header.Seeded || len(header.Args) > 0:
		return "seeded"
	case s.referee.reason != "" && game.Game <= s.referee.spoilt:
		return s.referee.reason
	}
	return ""
}

// judge gives a verdict on each win, once.
func (s *Session) judge() {
	s.noteHandicap()
	game, ok := s.machine.Summary(false)
	switch r := &s.referee; {
	case !ok || game.Past || game.Result != core.Won:
		r.verdict = ""
	case r.verdict == "" || r.judged.Game != game.Game || r.judged.Seconds != game.Seconds:
		parts := []string{fmt.Sprintf("%.2f s", game.Seconds), game.Remark}
		if s.viewer == nil && s.options.Scores != nil {
			parts = append(parts, s.rank(game))
		}
		r.judged, r.verdict = game, strings.Join(parts, ", ")
	}
}

// rank compares a win with the best time, and keeps it if it counts.
func (s *Session) rank(game core.Summary) string {
	program := s.machine.Program().Name
	best, found := s.options.Scores.Best(program, game.Board)
	standing := "no best time yet"
	if found {
		standing = fmt.Sprintf("best %.2f s", best)
	}
	if reason := s.whyNot(game); reason != "" {
		return standing + " (" + reason + ", so not counted)"
	}
	if err := s.options.Scores.Add(program, game); err != nil {
		s.Notify("The time could not be saved: " + err.Error())
	}
	if !found || game.Seconds < best {
		return "a new best time!"
	}
	return standing
}

// Verdict describes the win that is on show, or is "".
func (s *Session) Verdict() string { return s.referee.verdict }
