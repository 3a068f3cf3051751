package games

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"minebus/core"
)

func game(id, mode, result string, seconds float64) Record {
	return Record{ID: id, Program: "p", Summary: core.Summary{Board: "8x8/10", Mode: mode, Result: result, Seconds: seconds}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOldScoresAndNewGamesAreEachCountedOnce(t *testing.T) {
	folder := t.TempDir()
	const old = `{"version":1,"when":"2020-01-01T00:00:00Z","program":"p","board":"8x8/10","result":"won","seconds":9}` + "\n"
	must(t, os.WriteFile(filepath.Join(folder, "scores.jsonl"), []byte(old+old+`{"version":1,"wh`), 0o600))
	undone := game("b", "", core.Won, 1)
	undone.NotCounted = "undone"
	for _, g := range []Record{game("a", "", core.Won, 5), game("b", "", core.Lost, 1), undone, game("c", "", core.Won, 6), game("d", "noguess", core.Won, 2)} {
		must(t, HistoryIn(folder).Keep(g))
	}
	rows, err := HistoryIn(folder).Rows()
	must(t, err)
	got, _ := json.Marshal(rows[1])
	if want := `{"program":"p","board":"8x8/10","mode":"course","played":5,"won":4,"streak":1,"longest_streak":1,"best":5,"median":7.5,"top":[5,6,9,9]}`; string(got) != want {
		t.Errorf("the row is %s", got)
	}
	if got := chart(rows[1].recent, core.Look{}); got != "▁▁█x▆" {
		t.Errorf("the chart is %s", got)
	}
	if best, _ := HistoryIn(folder).BestTime(game("", "", "", 0)); best != 5 {
		t.Errorf("the best time is %g", best)
	}
}

func TestAGameThatCannotBeWrittenIsTriedAgain(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "state")
	must(t, os.WriteFile(folder, nil, 0o600))
	store := HistoryIn(folder)
	if err := store.Keep(game("a", "", core.Won, 5)); err == nil {
		t.Fatal("a file served as a folder")
	}
	must(t, os.Remove(folder))
	must(t, store.Keep(game("b", "", core.Lost, 1)))
	var games []Record
	must(t, HistoryIn(folder).EachFinished(func(g Record) { games = append(games, g) }))
	if best, _ := HistoryIn(folder).BestTime(game("", "", "", 0)); len(games) != 2 || best != 5 {
		t.Errorf("the best time is %g, of %v", best, games)
	}
}

func TestOnlyTheFirstTryAtADailyBoardIsOne(t *testing.T) {
	store, first := HistoryIn(t.TempDir()), game("a", "daily", core.Playing, 0)
	first.Daily = "2026-01-01"
	must(t, store.Keep(first))
	second, tomorrow := first, first
	second.ID, tomorrow.ID, tomorrow.Daily = "b", "c", "2026-01-02"
	if store.TriedBefore(first) || !store.TriedBefore(second) || store.TriedBefore(tomorrow) {
		t.Error("the second try, and no other, should have been tried before")
	}
}

func BenchmarkSearchesInALongHistory(b *testing.B) {
	folder, lines := b.TempDir(), []byte(nil)
	for i := range 100_000 {
		g := game(fmt.Sprint(i), "noguess", core.Won, float64(i*7919%10007+1))
		g.Recording = strings.Repeat("r", 200)
		encoded, _ := json.Marshal(g)
		lines = append(append(lines, encoded...), '\n')
	}
	for _, name := range []string{"games.jsonl", "scores.jsonl"} {
		if err := os.WriteFile(filepath.Join(folder, name), lines, 0o600); err != nil {
			b.Fatal(err)
		}
	}
	store := HistoryIn(folder)
	b.Run("best time", func(b *testing.B) {
		for b.Loop() {
			store.BestTime(game("", "noguess", "", 0))
		}
	})
	b.Run("high score", func(b *testing.B) {
		for b.Loop() {
			store.HighScore("p", "")
		}
	})
}
