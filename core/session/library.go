package session

import (
	"path/filepath"
	"time"

	"minebus/core"
	"minebus/core/games"
)

// A StoredGame is a game that was played before. A recording without a game
// stands as one with no Number and no Summary.
type StoredGame struct {
	Recording string // a path, or "" if it is not known
	Number    int    // in the recording, from 1
	When      time.Time
	Program   string
	core.Summary
	// Problem is why the recording cannot be read.
	Problem string
}

// BestGames returns the games that set the best times, by their lines in Statistics.
func (s *Session) BestGames() map[int]StoredGame {
	_, best, _ := StatisticsOf(s.options.History, core.Look{}) // Statistics reports the error
	return best
}

// StatisticsOf returns Statistics and BestGames where there is no session.
func StatisticsOf(history *games.History, look core.Look) (lines []string, best map[int]StoredGame, err error) {
	var finished []games.Record
	if history != nil {
		finished, err = history.Games()
	}
	rows, best := games.Rows(finished), map[int]StoredGame{}
	for line, game := range games.BestByLine(rows) {
		best[line] = StoredGame{Recording: game.Recording, Number: game.Number, When: game.When, Program: game.Program, Summary: game.Summary}
	}
	return games.Table(rows, look), best, err
}

// RecordsTo reports whether the session is writing the recording at a path.
func (s *Session) RecordsTo(path string) bool {
	absolute, err := filepath.Abs(path)
	return err == nil && absolute == s.timeline.Path()
}
