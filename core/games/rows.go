package games

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"minebus/core"
)

const (
	chartLength = 12 // games, few enough for 80 columns
	topLength   = 10
)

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
	// BestSpeed and BestEfficiency are of the wins that count, and 0 if there are none.
	BestSpeed      float64 `json:"best_bbbv_per_second,omitempty"`
	BestEfficiency float64 `json:"best_efficiency,omitempty"`
	// Top is the figures of TopGames.
	Top []float64 `json:"top,omitempty"`
	// Daily is nil unless the games are daily boards.
	Daily *DailyStreak `json:"daily_streak,omitempty"`
	// TopGames is the ten best games that count. Of two equal ones the earlier comes first.
	TopGames []Record `json:"-"`

	recent []ending
}

// A DailyStreak counts the days in a row on which the daily board was won.
type DailyStreak struct {
	// Current goes on until a day has passed without a win.
	Current int `json:"current"`
	Longest int `json:"longest"`
}

// An ending is the little that the statistics keep of every game, so that a long history takes little memory.
type ending struct {
	when, order int64 // in seconds since 1970, and in the history
	cost        float64
	won, ranks  bool
	hasID       bool
}

func earlier(a, b ending) int {
	return cmp.Or(cmp.Compare(a.when, b.when), cmp.Compare(a.order, b.order))
}

// A tally gathers the games of a row, in any order.
type tally struct {
	Row
	endings []ending
	daysWon map[string]bool // nil unless the games are daily boards
}

// A tallies sums up games as they are read.
type tallies struct {
	byCategory map[category]*tally
	games      int64
}

// Rows sums up the finished games without holding them all. A nil history has none.
func (h *History) Rows() ([]Row, error) {
	if h == nil {
		return nil, nil
	}
	all := tallies{byCategory: map[category]*tally{}}
	err := h.EachFinished(all.add)
	return all.rows(time.Now()), err
}

func (all *tallies) add(game Record) {
	c := game.category()
	t := all.byCategory[c]
	if t == nil {
		t = &tally{Row: Row{Program: c.program, Cartridge: c.cartridge, Board: c.board, Mode: c.mode}}
		all.byCategory[c] = t
	}
	all.games++
	t.endings = append(t.endings, ending{game.When.Unix(), all.games, game.cost(), game.Result == core.Won, game.ranks(), game.ID != ""})
	if game.Daily != "" && t.daysWon == nil {
		t.daysWon = map[string]bool{}
	}
	if game.ranks() {
		t.rank(game)
	}
}

// rank takes a game that counts.
func (t *tally) rank(game Record) {
	if game.Daily != "" {
		t.daysWon[game.Daily] = true
	}
	t.BestSpeed, t.BestEfficiency = max(t.BestSpeed, game.Measures[speed]), max(t.BestEfficiency, game.Measures[efficiency])
	place := len(t.TopGames)
	for place > 0 && game.beats(t.TopGames[place-1]) {
		place--
	}
	if place < topLength {
		t.TopGames = slices.Insert(t.TopGames[:min(len(t.TopGames), topLength-1)], place, game)
	}
}

func (all *tallies) rows(now time.Time) (rows []Row) {
	for _, t := range all.byCategory {
		rows = append(rows, t.row(now))
	}
	slices.SortFunc(rows, func(a, b Row) int { return earlier(b.recent[len(b.recent)-1], a.recent[len(a.recent)-1]) })
	return rows
}

func (t *tally) row(now time.Time) Row {
	slices.SortFunc(t.endings, earlier)
	row := t.Row
	row.Played, row.recent = len(t.endings), t.endings[max(len(t.endings)-chartLength, 0):]
	var costs []float64
	for _, game := range t.endings {
		if game.ranks {
			costs = append(costs, game.cost)
		}
		if !game.won {
			row.Streak = 0
			continue
		}
		row.Won++
		// Beside a score without an ID, the losses were not kept.
		if game.ranks && game.hasID {
			row.Streak++
			row.LongestStreak = max(row.LongestStreak, row.Streak)
		}
	}
	for _, game := range row.TopGames {
		row.Top = append(row.Top, game.figure())
	}
	if n := len(costs); n > 0 {
		slices.Sort(costs)
		median := math.Round((costs[(n-1)/2]+costs[n/2])*500) / 1000
		if row.TopGames[0].Score != nil {
			median = 0 - median // a plain minus would make -0 of 0
		}
		row.Best, row.Median = &row.Top[0], &median
	}
	if t.daysWon != nil {
		row.Daily = dailyStreak(t.daysWon, now)
	}
	return row
}

// dailyStreak counts the runs of days among some dates, which are in UTC.
func dailyStreak(won map[string]bool, now time.Time) *DailyStreak {
	streak, runTo := &DailyStreak{}, map[string]int{}
	dayBefore := func(day time.Time) string { return day.AddDate(0, 0, -1).Format(time.DateOnly) }
	for _, date := range slices.Sorted(maps.Keys(won)) {
		if day, err := time.Parse(time.DateOnly, date); err == nil && !day.After(now) {
			runTo[date] = runTo[dayBefore(day)] + 1
			streak.Longest = max(streak.Longest, runTo[date])
		}
	}
	streak.Current = cmp.Or(runTo[now.UTC().Format(time.DateOnly)], runTo[dayBefore(now.UTC())])
	return streak
}
