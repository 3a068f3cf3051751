package library

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/replay"
)

// A listing is what the lists need of one recording. The index stores it by gob,
// which takes only exported fields.
type listing struct {
	File     storedFile
	Program  string
	Player   replay.Player
	Played   bool // see wasPlayed
	HasInput bool // of its own, beyond what was taken over
	Created  time.Time
	Length   time.Duration
	Games    []listedGame
	Closing  listedGame // the closing summary, for a recording without games
	Problem  string

	unopened bool // which may be put right without changing the file, so the index leaves it out
}

// A listedGame is the part of a game that the lists show.
type listedGame struct {
	Number              int
	When                int64 // in seconds since 1970
	Board, Mode, Result string
	Figures, NotCounted string
	Code                string
	Seconds, Score      float64
	HasScore            bool // since gob would read a pointer to 0 back as nil
}

func newListedGame(when time.Time, found games.Game) listedGame {
	game := listedGame{
		Number: found.Number, When: when.Unix(), Board: found.Board, Result: found.Result, Seconds: found.Seconds,
		Figures: games.Figures(found.Summary), NotCounted: found.NotCounted, Code: found.Code,
	}
	if found.Board != "" {
		game.Mode = games.Mode(found.Summary)
	}
	if found.Score != nil {
		game.Score, game.HasScore = *found.Score, true
	}
	return game
}

// readListing reads a recording and finds its games, as far as it is not damaged.
// It calls unmarked for the history of a recording that has no game marks.
func (l *Library) readListing(file storedFile, unmarked func() map[string][]games.Record) *listing {
	changed := time.Unix(0, file.Changed)
	recording, damage := file.read()
	if recording == nil {
		_, unopened := errors.AsType[*fs.PathError](damage)
		return &listing{File: file, Created: changed, Problem: damage.Error(), unopened: unopened}
	}
	times := newCalendar(recording, changed)
	list := &listing{
		File: file, Program: recording.Program.Name, Player: recording.Player, Played: damage == nil && wasPlayed(recording),
		HasInput: games.HasMove(recording, 0, len(recording.Entries)), Created: recording.Created, Length: times.length,
	}
	n := len(recording.Entries)
	closed := n > 0 && recording.Entries[n-1].Summary != nil
	if closed {
		list.Closing = newListedGame(recording.Created, games.Game{Summary: *recording.Entries[n-1].Summary})
	}
	found, err := games.List(recording, l.newMachine)
	if err = cmp.Or(damage, err); err != nil {
		list.Problem = err.Error()
	}
	for i, game := range found {
		if recording.PlayedByHand() && (closed || i < len(found)-1) {
			game.Result = games.ResultIfLeft(game.Summary)
		}
		if games.WasPlayed(recording, found, i) {
			list.Games = append(list.Games, newListedGame(times.dateAfter(game.Start.Entry), game))
		}
	}
	if _, marked := recording.MarkedGames(); !marked && recording.Player == replay.Person {
		list.addHistory(unmarked()[file.Name])
	}
	return list
}

// addHistory adds what playing a recording does not tell: a referee's scores, and why a game did not count.
func (list *listing) addHistory(records []games.Record) {
	for _, record := range records {
		i := slices.IndexFunc(list.Games, func(g listedGame) bool { return g.Number == record.Number })
		if record.Score != nil {
			begun := record.When.Add(-time.Duration(record.Seconds * float64(time.Second)))
			list.Games = append(list.Games, newListedGame(begun, games.Game{Summary: record.Summary, NotCounted: record.NotCounted}))
		} else if i >= 0 {
			list.Games[i].NotCounted = record.NotCounted
		}
	}
}

// rows returns the games, last first, or one row for a recording that is damaged
// or has input to a program without games.
func (list *listing) rows() []Game {
	if len(list.Games) == 0 && (list.Problem != "" || list.HasInput && list.Closing.Result == "") {
		return []Game{list.row(listedGame{When: list.Created.Unix(), Seconds: list.Length.Seconds()})}
	}
	rows := make([]Game, 0, len(list.Games))
	for _, game := range slices.Backward(list.Games) {
		rows = append(rows, list.row(game))
	}
	return rows
}

// lastRow returns the last game, or else a row with the number 0 and the closing summary.
func (list *listing) lastRow() Game {
	if n := len(list.Games); n > 0 {
		return list.row(list.Games[n-1])
	}
	closing := list.Closing
	closing.When = list.Created.Unix()
	return list.row(closing)
}

func (list *listing) row(game listedGame) Game {
	row := Game{
		Recording: list.File.path(), Number: game.Number, Program: list.Program, Problem: list.Problem, NotCounted: game.NotCounted,
		When:    time.Unix(game.When, 0).In(list.Created.Location()),
		Summary: core.Summary{Board: game.Board, Mode: game.Mode, Result: game.Result, Seconds: game.Seconds, Remark: game.Figures, Code: game.Code},
	}
	if game.HasScore {
		row.Score = new(game.Score)
	}
	return row
}

// A calendar gives the entries of a recording their dates.
type calendar struct {
	created, changed time.Time
	length           time.Duration
	elapsed          []time.Duration // for each place, the time played when what follows it begins
	resumed          int             // the place of the first entry that closed the recording
}

func newCalendar(recording *replay.Recording, changed time.Time) calendar {
	c := calendar{created: recording.Created, changed: changed, resumed: math.MaxInt}
	for i := range recording.Entries {
		e, from := &recording.Entries[i], recording.After(i).Clock
		c.length += time.Duration(float64(max(e.Clock, from)-from) / float64(recording.Rate) * float64(time.Second))
		c.elapsed = append(c.elapsed, c.length)
		if e.Kind == replay.Stop && e.Slot == 0 {
			c.resumed = min(c.resumed, i+1)
		}
	}
	c.elapsed = append(c.elapsed, c.length)
	return c
}

// dateAfter returns the date of the entry after a place. Only the time inside a
// recording is known, so after a resume it counts back from the file's last change.
func (c calendar) dateAfter(place int) time.Time {
	elapsed := c.elapsed[min(max(place, 0), len(c.elapsed)-1)] // a damaged mark may name any place
	date, atLatest := c.created.Add(elapsed), c.changed.Add(elapsed-c.length)
	if place >= c.resumed || atLatest.Before(date) {
		date = atLatest
	}
	if date.Before(c.created) { // a script plays faster than its clock says
		return c.created
	}
	return date
}
