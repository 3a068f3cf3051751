package games

import (
	"math"
	"strconv"

	"minebus/core"
)

// ScoreMode is the mode of the games that a referee scores. They have no board.
const ScoreMode = "score"

// Points writes a score for people.
func Points(score float64) string { return strconv.FormatFloat(math.Round(score*100)/100, 'f', -1, 64) }

// HighScore returns the best score that counts with a program and its cartridge, or nil.
func (h *History) HighScore(program, cartridge string) (best *float64) {
	sameProgram, sameCartridge := withText(`"program":`, program), withText(`"cartridge":`, cartridge)
	mayBeBest := func(l line) bool {
		score, scored := l.number(`"score":`)
		return scored && (best == nil || score > *best) && sameProgram(l) && sameCartridge(l) && l.word(`"not_counted":`) == ""
	}
	_ = h.games.read(mayBeBest, func(g Record) {
		if g.Program == program && g.Cartridge == cartridge && g.Score != nil && g.ranks() && (best == nil || *g.Score > *best) {
			best = g.Score
		}
	})
	return best
}

// ranks reports whether a game can be the best of its category.
func (g Record) ranks() bool { return g.NotCounted == "" && (g.Score != nil || g.Result == core.Won) }

// figure is what a game is ranked by: its score, or else its time.
func (g Record) figure() float64 {
	if g.Score != nil {
		return *g.Score
	}
	return g.Seconds
}

// cost is the figure, signed so that less is better.
func (g Record) cost() float64 {
	if g.Score != nil {
		return -*g.Score
	}
	return g.Seconds
}

// beats reports whether a game ranks above another: it is better, or as good and earlier.
func (g Record) beats(other Record) bool {
	return g.cost() < other.cost() || g.cost() == other.cost() && g.When.Before(other.When)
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
