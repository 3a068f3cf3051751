package history

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"minebus/core"
)

// ScoreMode is the mode of the games that a referee scores. They have no board.
const ScoreMode = "score"

// Points writes a score for people.
func Points(score float64) string { return strconv.FormatFloat(math.Round(score*100)/100, 'f', -1, 64) }

// HighScore returns the best score that counts with a program and its cartridge, or nil.
func (s *Store) HighScore(program, cartridge string) *float64 {
	games, _ := s.games.read(`"score"`)
	games = slices.DeleteFunc(games, func(g Game) bool {
		return g.Program != program || g.Cartridge != cartridge || g.Score == nil || !g.ranks()
	})
	if len(games) == 0 {
		return nil
	}
	return slices.MaxFunc(games, func(a, b Game) int { return cmp.Compare(*a.Score, *b.Score) }).Score
}

// ranks reports whether a game can be the best of its category.
func (g Game) ranks() bool { return g.NotCounted == "" && (g.Score != nil || g.Result == core.Won) }

// figure is what a game is ranked by: its score, or else its time.
func (g Game) figure() float64 {
	if g.Score != nil {
		return *g.Score
	}
	return g.Seconds
}

// cost is the figure, signed so that less is better.
func (g Game) cost() float64 {
	if g.Score != nil {
		return -*g.Score
	}
	return g.Seconds
}

// Describe writes one of a row's figures for people.
func (r Row) Describe(figure *float64) string {
	switch {
	case figure == nil:
		return "-"
	case r.Mode == ScoreMode:
		return Points(*figure)
	}
	return strconv.FormatFloat(*figure, 'f', 2, 64)
}
