package games

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"minebus/core"
	"minebus/core/text"
)

// chartLength is how many games the chart shows, few enough for 80 columns.
const chartLength = 12

// A Row sums up the games of one program, board and mode.
type Row struct {
	Program       string `json:"program"`
	Cartridge     string `json:"cartridge,omitempty"`
	Board         string `json:"board"`
	Mode          string `json:"mode"`
	Played        int    `json:"played"`
	Won           int    `json:"won"`
	Streak        int    `json:"streak"`
	LongestStreak int    `json:"longest_streak"`
	// Best and Median are of the wins or the scores that count, and nil if there are none.
	Best   *float64 `json:"best"`
	Median *float64 `json:"median"`

	recent []Record
	best   Record
}

// Rows sums up games that are in order of time. What was played last comes first.
func Rows(games []Record) []Row {
	grouped := map[category][]Record{}
	var order []category
	for _, game := range slices.Backward(games) {
		c := game.category()
		if grouped[c] == nil {
			order = append(order, c)
		}
		grouped[c] = append(grouped[c], game)
	}
	var rows []Row
	for _, c := range order {
		slices.Reverse(grouped[c])
		rows = append(rows, newRow(c, grouped[c]))
	}
	return rows
}

func newRow(c category, games []Record) Row {
	row := Row{Program: c.program, Cartridge: c.cartridge, Board: c.board, Mode: c.mode, Played: len(games), recent: games[max(len(games)-chartLength, 0):]}
	var figures []float64
	for _, game := range games {
		if game.ranks() {
			if len(figures) == 0 || game.cost() < row.best.cost() {
				row.best = game
			}
			figures = append(figures, game.figure())
		}
		if game.Result != core.Won {
			row.Streak = 0
			continue
		}
		row.Won++
		// Beside a score without an ID, the losses were not kept.
		if game.ranks() && game.ID != "" {
			row.Streak++
			row.LongestStreak = max(row.LongestStreak, row.Streak)
		}
	}
	if n := len(figures); n > 0 {
		slices.Sort(figures)
		row.Best, row.Median = new(row.best.figure()), new(math.Round((figures[(n-1)/2]+figures[n/2])*500)/1000)
	}
	return row
}

// Table returns rows as lines for people, under a heading for each program.
func Table(rows []Row, look core.Look) []string {
	if len(rows) == 0 {
		return []string{"No game has been finished yet."}
	}
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, program := range programs(rows) {
		fmt.Fprintf(table, "%s\nBoard\tMode\tPlayed\tWon\tStreak\tBest\tMedian\tRecent\n", text.Safe(program))
		for _, r := range rows {
			if r.Program == program {
				fmt.Fprintf(table, "%s\t%s\t%d\t%d (%d%%)\t%d/%d\t%s\t%s\t%s\n", text.Safe(r.place()), text.Safe(r.Mode),
					r.Played, r.Won, 100*r.Won/r.Played, r.Streak, r.LongestStreak, r.Describe(r.Best), r.Describe(r.Median), chart(r.recent, look))
			}
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // into memory
	out.WriteString("Streak: now/longest. Recent: x lost, o won but not counted,\nand a bar for a win, the higher the faster. Times are in seconds.")
	if slices.ContainsFunc(rows, func(r Row) bool { return r.Mode == ScoreMode }) {
		out.WriteString("\nIn the mode score, the figures are points, and each that counts has a bar.")
	}
	return strings.Split(out.String(), "\n")
}

// place returns the board, or else what tells a cartridge from another of its name.
func (r Row) place() string {
	if r.Cartridge != "" {
		return "in " + filepath.Base(filepath.Dir(r.Cartridge))
	}
	return cmp.Or(r.Board, "-")
}

func programs(rows []Row) (names []string) {
	for _, row := range rows {
		if !slices.Contains(names, row.Program) {
			names = append(names, row.Program)
		}
	}
	return names
}

// BestByLine returns the games that set the best times, by their lines in Table.
func BestByLine(rows []Row) map[int]Record {
	best, line := map[int]Record{}, 0
	for _, program := range programs(rows) {
		line += 2 // its name and the headings
		for _, row := range rows {
			if row.Program != program {
				continue
			}
			if row.Best != nil {
				best[line] = row.best
			}
			line++
		}
		line++
	}
	return best
}

// chart draws a character for each game, with bars from the worst to the best.
func chart(games []Record, look core.Look) string {
	best, worst := math.Inf(1), math.Inf(-1)
	for _, game := range games {
		if game.ranks() {
			best, worst = min(best, game.cost()), max(worst, game.cost())
		}
	}
	bars := []rune(look.Pick("█▇▆▅▄▃▂▁", "#+-_"))
	var marks []rune
	for _, game := range games {
		switch {
		case game.ranks():
			share := (game.cost() - best) / cmp.Or(worst-best, 1)
			marks = append(marks, bars[int(math.Round(share*float64(len(bars)-1)))])
		case game.Result == core.Won:
			marks = append(marks, 'o')
		default:
			marks = append(marks, 'x')
		}
	}
	return string(marks)
}
