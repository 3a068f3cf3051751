package games

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
)

// The measures of Minesweeper that lists and statistics show.
const (
	bbbv       = "bbbv"
	bbbvSolved = "bbbv_solved"
	speed      = "bbbv_per_second"
	efficiency = "efficiency"
	clicks     = "clicks"
)

// Title returns a program's name for players, without the extension of its source.
func Title(program string) string {
	if extension := filepath.Ext(program); slices.Contains([]string{".asm", ".s", ".lua"}, extension) {
		return strings.TrimSuffix(program, extension)
	}
	return program
}

// Outcome returns the result of a stored game for players.
func Outcome(game core.Summary) string {
	if game.Result == core.Playing {
		return "unfinished"
	}
	return game.Result
}

// TimeOrScore returns what a game is ranked by, with its unit.
func TimeOrScore(game core.Summary) string {
	if game.Score != nil {
		return Points(*game.Score) + " pts"
	}
	return fmt.Sprintf("%.2f s", game.Seconds)
}

// Figures describes what else is known of a game, or is "".
func Figures(game core.Summary) string {
	if game.Score != nil {
		return fmt.Sprintf("played for %.1f s", game.Seconds)
	}
	var figures []string
	add := func(format, measure string) {
		if value, known := game.Measures[measure]; known {
			figures = append(figures, fmt.Sprintf(format, value))
		}
	}
	if solved, known := game.Measures[bbbvSolved]; known && game.Result != core.Won {
		figures = append(figures, fmt.Sprintf("3BV %.0f of %.0f", solved, game.Measures[bbbv]))
	} else {
		add("3BV %.0f", bbbv)
	}
	add("%.2f 3BV/s", speed)
	add("clicks %.0f", clicks)
	add("efficiency %.0f%%", efficiency)
	return strings.Join(figures, ", ")
}
