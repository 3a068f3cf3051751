package games

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"minebus/core"
)

func TestBestGamesLieOnTheirLines(t *testing.T) {
	game := func(program, board, result string, seconds float64) Record {
		return Record{Program: program, Summary: core.Summary{Board: board, Result: result, Seconds: seconds}}
	}
	rows := rowsOf([]Record{
		game("a", "small", core.Won, 7), game("b", "small", core.Won, 8), game("a", "small", core.Won, 5),
		game("a", "small", core.Won, 6), game("a", "large", core.Lost, 1),
	})
	lines, best := Table(rows, core.Look{})
	if len(best) != 2+4 { // the rows with a win, and the top tens
		t.Fatalf("best games: %v", best)
	}
	for line, game := range best {
		if !strings.Contains(lines[line], fmt.Sprintf(" %.2f ", game.Seconds)) {
			t.Errorf("%v is on the line %q", game, lines[line])
		}
	}
}

func TestTopTenAndBestFiguresAreOfGamesThatCount(t *testing.T) {
	var played []Record
	for i := range 30 {
		g := game(fmt.Sprint(i), "", core.Won, float64(i*7%30+1))
		g.Measures = map[string]float64{speed: 60 / g.Seconds, efficiency: 100 - g.Seconds}
		if g.Seconds < 3 {
			g.NotCounted = Undone
		}
		played = append(played, g)
	}
	row := rowsOf(played)[0]
	if fmt.Sprint(row.Top) != "[3 4 5 6 7 8 9 10 11 12]" || row.BestSpeed != 20 || row.BestEfficiency != 97 {
		t.Errorf("the top ten are %v, with %g 3BV/s and %g%%", row.Top, row.BestSpeed, row.BestEfficiency)
	}
}

func TestDailyStreakLastsUntilADayIsMissed(t *testing.T) {
	won := map[string]bool{"2026-02-27": true, "2026-02-28": true, "2026-03-01": true, "2026-03-03": true, "2026-03-04": true, "2026-03-09": true}
	for day, want := range map[int]int{4: 2, 5: 2, 6: 0, 8: 0} {
		if got := dailyStreak(won, time.Date(2026, 3, day, 12, 0, 0, 0, time.UTC)); *got != (DailyStreak{want, 3}) {
			t.Errorf("on day %d the streak is %+v", day, *got)
		}
	}
}

func TestSearchesAgreeWithTheStatistics(t *testing.T) {
	random, store := rand.New(rand.NewPCG(1, 2)), HistoryIn(t.TempDir())
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for i := range 300 {
		g := game(fmt.Sprint(i), pick("", "noguess"), pick(core.Won, core.Lost), random.Float64()*100)
		g.Program, g.NotCounted = pick("p", `"seconds":0,<é>`, "p2"), pick("", "", Undone)
		if i%2 == 0 {
			g.Board, g.Mode, g.Score, g.Cartridge = "", ScoreMode, new(random.NormFloat64()), pick("", `C:\game`)
		}
		must(t, store.Keep(g))
	}
	rows, err := store.Rows()
	must(t, err)
	for _, row := range rows {
		best, _ := store.BestTime(row.TopGames[0])
		if row.Mode == ScoreMode {
			best = *store.HighScore(row.Program, row.Cartridge)
		}
		if best != *row.Best {
			t.Errorf("the search finds %g for %s %s, and the statistics %g", best, row.Program, row.Mode, *row.Best)
		}
	}
}

func rowsOf(games []Record) []Row {
	all := tallies{byCategory: map[category]*tally{}}
	for _, game := range games {
		all.add(game)
	}
	return all.rows(time.Now())
}
