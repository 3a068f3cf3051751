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

// A judge is the companion that decides which wins count for a best time.
type judge struct {
	// Games up to lastVoid do not count, because of reason. After an undo, that
	// covers the games that were seen before it, since they would come again.
	lastVoid int
	reason   string
	scripted bool
	judged   core.Summary
	verdict  string
}

// disqualify keeps the game on show from counting.
func (s *Session) disqualify(reason string) {
	summary, _ := s.machine.Summary(false)
	if summary.Past {
		summary.Game++
	}
	s.judge.lastVoid, s.judge.reason = max(s.judge.lastVoid, summary.Game), reason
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
	case header.Player != replay.Person || s.judge.scripted:
		return "scripted"
	case header.Seeded || len(header.Args) > 0:
		return "seeded"
	case s.judge.reason != "" && game.Game <= s.judge.lastVoid:
		return s.judge.reason
	}
	return ""
}

// observe gives a verdict on each win, once.
func (j *judge) observe(s *Session) {
	s.noteHandicap()
	game, ok := s.machine.Summary(false)
	switch {
	case !ok || game.Past || game.Result != core.Won:
		j.verdict = ""
	case j.verdict == "" || j.judged.Game != game.Game || j.judged.Seconds != game.Seconds:
		parts := []string{fmt.Sprintf("%.2f s", game.Seconds), game.Remark}
		if s.Driver() != ByRecording && s.options.Scores != nil {
			parts = append(parts, s.rank(game))
		}
		j.judged, j.verdict = game, strings.Join(parts, ", ")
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
func (s *Session) Verdict() string { return s.judge.verdict }
