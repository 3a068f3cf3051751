package games

import (
	"strings"
	"testing"

	"minebus/core"
)

func TestCartridgesOfOneNameKeepTheirOwnScores(t *testing.T) {
	store, scores := HistoryIn(t.TempDir()), map[string]float64{"/ann/game": 9, "/bob/game": 4}
	for path, score := range scores {
		if err := store.Keep(Record{Program: "game", Cartridge: path, Summary: core.Summary{Mode: ScoreMode, Result: core.Lost, Score: &score}, ID: path}); err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range scores {
		if best := store.HighScore("game", path); best == nil || *best != want {
			t.Errorf("the best of %s is not %v", path, want)
		}
	}
	rows, _ := store.Rows()
	lines, _ := Table(rows, core.Look{})
	if table := strings.Join(lines, "\n"); !strings.Contains(table, "in ann") || !strings.Contains(table, "in bob") {
		t.Errorf("the table lacks a row for each:\n%s", table)
	}
}
