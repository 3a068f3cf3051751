package library

import (
	"time"

	"minebus/core"
	"minebus/core/games"
)

// A Game is a game of a stored recording. A recording without a game stands as
// one with no Number and no Result. A game that only the history knows of has no Number.
type Game struct {
	Recording string // a path, or "" if it is not known
	Number    int    // in the recording, from 1
	When      time.Time
	Program   string
	core.Summary
	// NotCounted is why the game can set no best time or high score, or "".
	NotCounted string
	// Problem is why the recording, or the rest of it, cannot be read.
	Problem string
}

// Statistics returns the table of a history's games, and the games that its lines
// stand for. The history may be nil.
func Statistics(history *games.History, look core.Look) (lines []string, byLine map[int]Game, err error) {
	rows, err := history.Rows()
	lines, records := games.Table(rows, look)
	byLine = map[int]Game{}
	for line, game := range records {
		byLine[line] = Game{Recording: game.Recording, Number: game.Number, When: game.When, Program: game.Program, Summary: game.Summary}
	}
	return lines, byLine, err
}
