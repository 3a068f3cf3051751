package session

import (
	"fmt"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/internal/history"
)

// Scores keeps the best time for each program and board.
type Scores interface {
	Best(program, board string) (seconds float64, found bool)
	Add(program string, game core.Summary) error
}

// A judge is the companion that keeps a person's games, and decides which wins
// count for a best time.
type judge struct {
	session *Session
	// Games up to lastVoid do not count, because of reason. After an undo, that
	// covers the games that were seen before it, since they would come again.
	lastVoid     int
	reason       string
	voids        int // how often a game has been disqualified
	scripted     bool
	debuggedFrom int // the entries that there were when the debugger was last shown

	assistance

	moved     bool                // the person has moved, so what ends now is theirs
	results   map[string][]string // that have been seen, by a game's ID
	inherited map[int]string      // the ID of a game that was taken over
	judged    core.Summary
	verdict   string
}

// Observe keeps each game as it ends, and gives a verdict on a win.
func (j *judge) Observe() {
	s := j.session
	s.noteHandicap()
	j.weighHelp()
	game, ok := s.machine.Summary(false)
	switch {
	case !ok || game.Past || game.Result != core.Won:
		j.verdict = ""
	case j.verdict == "" || j.judged.Game != game.Game || j.judged.Seconds != game.Seconds:
		parts := []string{fmt.Sprintf("%.2f s", game.Seconds), game.Remark}
		if s.Driver() != ByRecording && s.options.Scores != nil {
			parts = append(parts, s.rank(s.describe(game)))
		}
		j.judged, j.verdict = game, strings.Join(parts, ", ")
	}
	// A loss has all its figures only when the program has shown the whole of it.
	if ok && (game.Result != core.Lost || game.Past || s.Resting()) {
		j.keep(s, game)
	}
	if keeper := s.secretKeeper(); game.Past && keeper != nil && j.lookedInto(s.gameOnShow()) {
		if next, ok := keeper.SummaryOnShow(false); ok && next.Result == core.Playing {
			j.keep(s, next)
		}
	}
}

// lookedInto reports whether the secrets of the game on show may have been seen.
func (j *judge) lookedInto(game int) bool { return j.isVoid(game) || j.session.debugging }

// keep stores a game once for each way in which it ends. A daily board is also
// stored as it begins or is looked into, so that giving up does not earn a second first try.
func (j *judge) keep(s *Session, summary core.Summary) {
	tried := summary.Daily != "" && (s.underWay() || !summary.Past && j.lookedInto(summary.Game))
	if s.options.Scores == nil || summary.Practice || summary.Result == core.Playing && !tried {
		return
	}
	id := s.gameID(summary.Game)
	earlier := j.results[id]
	if slices.Contains(earlier, summary.Result) {
		return
	}
	j.results[id] = append(earlier, summary.Result)
	if begunByPerson := summary.Result == core.Playing && s.Driver() == ByPerson; !j.moved && !begunByPerson {
		return
	}
	game := s.describe(summary)
	game.Again = slices.Contains(earlier, core.Won) || slices.Contains(earlier, core.Lost)
	var err error
	if store := s.history(); store != nil {
		err = store.Keep(game)
	} else if game.Result == core.Won && game.NotCounted == "" {
		err = s.options.Scores.Add(game.Program, summary)
	}
	if err != nil {
		s.Notify("The game could not be saved: " + err.Error())
	}
}

// keepNow is for when the machine is about to leave the game on show.
func (j *judge) keepNow(s *Session) {
	if game, ok := s.machine.Summary(false); ok {
		j.keep(s, game)
	}
}

// history returns the store of all games, or nil if the scores are someone else's.
func (s *Session) history() *history.Store {
	store, _ := s.options.Scores.(*history.Store)
	return store
}

// gameID names a game of this run. It stays the same when the run is resumed.
func (s *Session) gameID(game int) string {
	if id, inherited := s.judge.inherited[game]; inherited {
		return id
	}
	header := s.timeline.Recording().Header
	return fmt.Sprintf("%x-%x-%d", header.Created.UnixMilli(), uint32(header.Seed), game+1)
}

func (s *Session) describe(summary core.Summary) history.Game {
	game := history.Game{
		Program: s.machine.Program().Name, Summary: summary, ID: s.gameID(summary.Game), NotCounted: s.whyNot(summary),
		Recording: s.timeline.Path(), Number: s.timeline.GameNumber(summary), Entry: s.timeline.Position().Entry,
	}
	if store := s.history(); store != nil && game.NotCounted == "" && game.Daily != "" && store.TriedBefore(game) {
		game.NotCounted = "a second try"
	}
	return game
}

// rank compares a win with the best time, before it is kept.
func (s *Session) rank(game history.Game) string {
	best, found := s.best(game)
	standing := "no best time yet"
	if found {
		standing = fmt.Sprintf("best %.2f s", best)
	}
	switch {
	case game.NotCounted != "":
		return standing + " (" + game.NotCounted + ", so not counted)"
	case !found || game.Seconds < best:
		return "a new best time!"
	}
	return standing
}

func (s *Session) best(game history.Game) (seconds float64, found bool) {
	if store := s.history(); store != nil {
		return store.BestLike(game)
	}
	return s.options.Scores.Best(game.Program, game.Board)
}

// Verdict describes the win that is on show, or is "".
func (s *Session) Verdict() string { return s.judge.verdict }

// Statistics returns the lines of a table of the person's games.
func (s *Session) Statistics(look core.Look) ([]string, error) {
	lines, _, err := StatisticsOf(s.options.Scores, look)
	return lines, err
}
