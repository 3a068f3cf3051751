package games

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"minebus/core"
	"minebus/core/text"
)

// A page is the statistics for people, as they are written.
type page struct {
	lines  []string // with tabs between their cells
	byLine map[int]Record
}

func (p *page) add(format string, args ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, args...))
}

// Table returns rows as lines for people: a table for each program, and then each
// row's top ten. It also returns the games that some of the lines stand for.
func Table(rows []Row, look core.Look) (lines []string, byLine map[int]Record) {
	if len(rows) == 0 {
		return []string{"No game has been finished yet."}, nil
	}
	p := &page{byLine: map[int]Record{}}
	for _, program := range programs(rows) {
		p.addProgram(program, rows, look)
	}
	p.add("Streak: now/longest. Recent: x lost, o won but not counted,")
	p.add("and a bar for a win, the higher the faster. Times are in seconds.")
	if slices.ContainsFunc(rows, func(r Row) bool { return r.Mode == ScoreMode }) {
		p.add("In the mode score, the figures are points, and each that counts has a bar.")
	}
	for _, row := range rows {
		p.addTopTen(row)
	}
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, strings.Join(p.lines, "\n"))
	_ = table.Flush() // into memory
	return strings.Split(out.String(), "\n"), p.byLine
}

func (p *page) addProgram(program string, rows []Row, look core.Look) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return r.Program != program })
	p.add("%s", text.Safe(Title(program)))
	p.add("Board\tMode\tPlayed\tWon\tStreak\tBest\tMedian\tRecent")
	for _, r := range rows {
		if r.Best != nil {
			p.byLine[len(p.lines)] = r.TopGames[0]
		}
		p.add("%s\t%s\t%d\t%d (%d%%)\t%d/%d\t%s\t%s\t%s", text.Safe(cmp.Or(r.place(), "-")), text.Safe(r.Mode),
			r.Played, r.Won, 100*r.Won/r.Played, r.Streak, r.LongestStreak, r.Describe(r.Best), r.Describe(r.Median), chart(r.recent, look))
	}
	for _, r := range rows {
		if r.Daily != nil {
			p.add("Daily streak on %s: %s, longest %d", text.Safe(r.Board), text.Count(r.Daily.Current, "day"), r.Daily.Longest)
		}
	}
	p.add("")
}

func (p *page) addTopTen(r Row) {
	if len(r.TopGames) == 0 {
		return
	}
	name := Title(r.Program) + " " + r.place()
	if r.Mode != ScoreMode {
		name += " " + r.Mode
	}
	p.add("")
	p.add("Top ten of %s", text.Safe(strings.TrimSpace(name)))
	if r.BestSpeed > 0 {
		p.add("Best 3BV/s %.2f, best efficiency %.0f%%", r.BestSpeed, r.BestEfficiency)
	}
	for i, game := range r.TopGames {
		p.byLine[len(p.lines)] = game
		p.add("%2d %9s  %s  %s", i+1, TimeOrScore(game.Summary), game.When.Local().Format(time.DateOnly), Figures(game.Summary))
	}
}

// place returns the board, or else what tells a cartridge from another of its name, or "".
func (r Row) place() string {
	if r.Cartridge != "" {
		return "in " + filepath.Base(filepath.Dir(r.Cartridge))
	}
	return r.Board
}

func programs(rows []Row) (names []string) {
	for _, row := range rows {
		if !slices.Contains(names, row.Program) {
			names = append(names, row.Program)
		}
	}
	return names
}

// chart draws a character for each game, with bars from the worst to the best.
func chart(games []ending, look core.Look) string {
	best, worst := math.Inf(1), math.Inf(-1)
	for _, game := range games {
		if game.ranks {
			best, worst = min(best, game.cost), max(worst, game.cost)
		}
	}
	bars := []rune(look.Pick("█▇▆▅▄▃▂▁", "#+-_"))
	var marks []rune
	for _, game := range games {
		switch {
		case game.ranks:
			share := (game.cost - best) / cmp.Or(worst-best, 1)
			marks = append(marks, bars[int(math.Round(share*float64(len(bars)-1)))])
		case game.won:
			marks = append(marks, 'o')
		default:
			marks = append(marks, 'x')
		}
	}
	return string(marks)
}
