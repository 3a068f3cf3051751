// Package history keeps the games that a person has finished, and sums them up.
// docs/formats.md describes its two files. They are read only on demand.
package history

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"minebus/core"
)

const version = 1

// A Game is a line of either file.
type Game struct {
	Version int       `json:"version"`
	When    time.Time `json:"when"`
	Program string    `json:"program"`
	// Cartridge is the path of one that has a referee, since two may have the same name.
	Cartridge string `json:"cartridge,omitempty"`
	core.Summary
	// Score is nil unless a referee has given one.
	Score *float64 `json:"score,omitempty"`
	// ID is the same on all lines about one game. The oldest scores have none.
	ID string `json:"id,omitempty"`
	// NotCounted is why it can set no best time.
	NotCounted string `json:"not_counted,omitempty"`
	// Again marks another ending of a game that had ended already.
	Again bool `json:"again,omitempty"`
	// Recording is a path. Number counts its games from 1, and Entry is the place
	// of the last move.
	Recording string `json:"recording,omitempty"`
	Number    int    `json:"game,omitempty"`
	Entry     int    `json:"entry,omitempty"`
}

func (g Game) isScore() bool { return g.Score == nil && g.ranks() }

// A category is the games whose times can be compared.
type category struct{ program, cartridge, board, mode string }

func (g Game) category() category {
	return category{g.Program, g.Cartridge, g.Board, cmp.Or(g.Mode, core.DefaultMode)}
}

// A Store is the files in one folder. It implements session.Scores.
type Store struct{ games, scores log }

// In returns the store of a folder, without touching it.
func In(folder string) *Store {
	return &Store{log{path: filepath.Join(folder, "games.jsonl")}, log{path: filepath.Join(folder, "scores.jsonl")}}
}

// Best returns the best time in the default mode.
func (s *Store) Best(program, board string) (seconds float64, found bool) {
	return s.BestLike(Game{Program: program, Summary: core.Summary{Board: board}})
}

// BestLike returns the best time with the program, board and mode of a game.
func (s *Store) BestLike(game Game) (seconds float64, found bool) {
	scores, _ := s.scores.read("")
	for _, score := range scores {
		if score.category() == game.category() && (!found || score.Seconds < seconds) {
			seconds, found = score.Seconds, true
		}
	}
	return seconds, found
}

// Add keeps a win that counts.
func (s *Store) Add(program string, game core.Summary) error {
	return s.scores.add(stamped(Game{Program: program, Summary: game}))
}

// Keep adds a game, and its score if it is a win that counts. What cannot be
// written is held, and tried again with the next game and by Flush.
func (s *Store) Keep(game Game) error {
	game = stamped(game)
	err := s.games.add(game)
	if game.isScore() {
		return cmp.Or(s.scores.add(game), err)
	}
	return cmp.Or(s.scores.flush(), err)
}

// Flush tries again to write what is held.
func (s *Store) Flush() error { return cmp.Or(s.scores.flush(), s.games.flush()) }

func stamped(game Game) Game {
	game.Version, game.When = version, time.Now().Truncate(time.Second)
	return game
}

// TriedBefore reports whether another game was the first on a game's daily board.
func (s *Store) TriedBefore(game Game) bool {
	games, _ := s.games.read(game.Daily)
	first := slices.IndexFunc(games, func(g Game) bool { return g.category() == game.category() && g.Daily == game.Daily })
	return first >= 0 && games[first].ID != game.ID
}

// Games returns each finished game once, as it first ended, oldest first.
func (s *Store) Games() ([]Game, error) {
	games, gamesErr := s.games.read("")
	scores, scoresErr := s.scores.read("")
	var finished []Game
	seen := map[string]bool{}
	for _, game := range slices.Concat(games, scores) {
		if game.Result != core.Playing && !game.Again && !seen[game.ID] {
			finished, seen[game.ID] = append(finished, game), game.ID != ""
		}
	}
	slices.SortStableFunc(finished, func(a, b Game) int { return a.When.Compare(b.When) })
	return finished, errors.Join(gamesErr, scoresErr)
}
