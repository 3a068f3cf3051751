// Package gamelist is the browser's table of games: its order, its filter and its drawing.
package gamelist

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/library"
	"minebus/core/text"
	"minebus/tcellview/internal/frame"
)

// The columns.
const (
	date = iota
	program
	board
	mode
	result
	figure // the time or the score
	columns
)

// NotCountedMark follows the result of a game that does not count.
const NotCountedMark = "*"

type row struct {
	game  library.Game
	cells [columns]string
	words string // that a filter searches, in lower case
}

// A List is games in the order that was asked for, of which one is selected.
type List struct {
	rows          []*row
	shown         []*row // those that pass the filter
	filter        string
	column        int
	reversed      bool
	selected, top int

	area     core.Rect // of the rows; the headings are above it
	headings [columns]core.Rect
}

// Load replaces the games. The selection stays at the top, or on its game. Boards may have names.
func (l *List) Load(games []library.Game, boardNames map[string]string) {
	var before library.Game
	if l.selected > 0 {
		before, _ = l.Selected()
	}
	l.rows = make([]*row, len(games))
	for i, game := range games {
		l.rows[i] = newRow(game, boardNames[game.Board])
	}
	l.arrange()
	l.selected = max(slices.IndexFunc(l.shown, func(r *row) bool {
		return r.game.Recording == before.Recording && r.game.Number == before.Number && (r.game.Number > 0 || r.game.When.Equal(before.When))
	}), 0)
}

func newRow(game library.Game, boardName string) *row {
	r := &row{game: game}
	r.cells[date], r.cells[program] = game.When.Local().Format("2006-01-02 15:04"), games.Title(game.Program)
	switch {
	case game.Problem != "" && game.Result == "":
		r.cells[program], r.cells[result] = cmp.Or(r.cells[program], filepath.Base(game.Recording)), "damaged"
	case game.Result == "":
		r.cells[result] = "no game"
	default:
		r.cells[board], r.cells[mode] = cmp.Or(boardName, game.Board), game.Mode
		r.cells[result], r.cells[figure] = games.Outcome(game.Summary), games.TimeOrScore(game.Summary)
	}
	unlisted := game.Board
	if game.NotCounted != "" {
		r.cells[result] += NotCountedMark
		unlisted += " not counted " + games.Explain(game.NotCounted)
	}
	for i, cell := range r.cells {
		r.cells[i] = text.Safe(cell)
	}
	r.words = strings.ToLower(strings.Join(r.cells[:], " ") + " " + unlisted)
	return r
}

// Filter keeps the games that have every word of a line somewhere, and selects the first.
func (l *List) Filter(line string) {
	if line != l.filter {
		l.filter = line
		l.arrange()
	}
}

// SortBeside sorts by the column that is so many to the right.
func (l *List) SortBeside(by int) { l.sortBy((l.column + by + columns) % columns) }

// Reverse turns the order round.
func (l *List) Reverse() { l.sortBy(l.column) }

func (l *List) sortBy(column int) {
	l.column, l.reversed = column, column == l.column && !l.reversed
	l.arrange()
}

func (l *List) arrange() {
	words := strings.Fields(strings.ToLower(l.filter))
	l.shown = slices.DeleteFunc(slices.Clone(l.rows), func(r *row) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(r.words, word) })
	})
	slices.SortFunc(l.shown, func(a, b *row) int {
		order := l.compare(a, b)
		if l.reversed {
			order = -order
		}
		return cmp.Or(cmp.Compare(l.lacks(a), l.lacks(b)), order, newestFirst(a, b))
	})
	l.selected = 0
}

// lacks is 1 for a row with nothing in the sorted column, which goes last either way.
func (l *List) lacks(r *row) int { return 1 - min(len(r.cells[l.column]), 1) }

func (l *List) compare(a, b *row) int {
	switch l.column {
	case date:
		return newestFirst(a, b)
	case board:
		return cmp.Or(cmp.Compare(len(a.game.Board), len(b.game.Board)), cmp.Compare(a.game.Board, b.game.Board)) // 9x9 before 16x16
	case result:
		return cmp.Or(cmp.Compare(standing(a), standing(b)), cmp.Compare(a.cells[result], b.cells[result]))
	case figure:
		return cmp.Or(cmp.Compare(standing(a), standing(b)), cmp.Compare(cost(a), cost(b)))
	}
	return cmp.Compare(a.cells[l.column], b.cells[l.column])
}

// standing keeps a quick loss, or a game that does not count, from standing above a real best.
func standing(r *row) int {
	const timedWin, scored, notCounted, other = 0, 1, 2, 3
	switch game := r.game; {
	case game.Score == nil && game.Result != core.Won:
		return other
	case game.NotCounted != "":
		return notCounted
	case game.Score != nil:
		return scored
	}
	return timedWin
}

// cost is the time or the score, signed so that less is better.
func cost(r *row) float64 {
	if r.game.Score != nil {
		return -*r.game.Score
	}
	return r.game.Seconds
}

func newestFirst(a, b *row) int {
	return cmp.Or(b.game.When.Compare(a.game.When), cmp.Compare(b.game.Recording, a.game.Recording), cmp.Compare(b.game.Number, a.game.Number))
}

// Count returns how many games pass the filter, and how many there are.
func (l *List) Count() (shown, all int) { return len(l.shown), len(l.rows) }

// Selected returns the selected game, unless none is shown.
func (l *List) Selected() (game library.Game, ok bool) {
	if len(l.shown) == 0 {
		return game, false
	}
	return l.shown[l.selected].game, true
}

// Move moves the selection down by rows.
func (l *List) Move(rows int) { l.selected = frame.Clamp(l.selected+rows, 0, len(l.shown)-1) }

// Scroll moves the rows on show, and the selection with them.
func (l *List) Scroll(rows int) {
	l.top += rows
	l.Move(rows)
}

// TurnPage scrolls by whole pages.
func (l *List) TurnPage(pages int) { l.Scroll(pages * max(l.area.Height, 1)) }

// Click sorts by a heading or selects a row. It reports whether that row was selected already.
func (l *List) Click(x, y int) (again bool) {
	if column := slices.IndexFunc(l.headings[:], func(r core.Rect) bool { return r.Contains(x, y) }); column >= 0 {
		l.sortBy(column)
	} else if i := l.top + y - l.area.Y; l.area.Contains(x, y) && i < len(l.shown) {
		again, l.selected = i == l.selected, i
	}
	return again
}
