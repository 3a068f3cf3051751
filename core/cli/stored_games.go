package cli

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/text"
)

// A storedGame is a game of a recording in the state folder.
type storedGame struct {
	Recording string    `json:"recording"` // a path
	Number    int       `json:"game"`      // from 1, or 0 for a recording without games
	When      time.Time `json:"date"`
	Program   string    `json:"program"`
	Board     string    `json:"board"`
	Mode      string    `json:"mode"`
	Result    string    `json:"result"`
	Seconds   float64   `json:"seconds"` // without a game, the length of the recording
	Problem   string    `json:"-"`       // why the recording, or a part of it, cannot be listed
}

// storedGames yields all games in batches, newest first. A recording that has
// none gets a row with the number 0. The first batch comes quickly even without an index.
func (c *Catalogue) storedGames() iter.Seq[[]storedGame] {
	return func(yield func([]storedGame) bool) {
		for outlines := range c.outlines(storedRecordings(), true) {
			var games []storedGame
			for _, o := range outlines {
				games = append(games, o.rows()...)
			}
			if !yield(games) {
				return
			}
		}
	}
}

// rows returns the games, last first, or one row for the whole recording.
func (o *outline) rows() []storedGame {
	rows := slices.Clone(o.Games)
	if len(rows) == 0 {
		rows = []storedGame{{When: o.Created, Seconds: o.Length.Seconds()}}
	}
	for i := range rows {
		rows[i].Recording, rows[i].Program, rows[i].Problem = o.File.path(), o.Program, o.Problem
	}
	slices.Reverse(rows)
	return rows
}

// outlines yields those of some stored files, in order and in batches. It reads
// the files that the index lacks on all cores, and then brings the index up to date.
func (c *Catalogue) outlines(files []storedFile, withGames bool) iter.Seq[[]*outline] {
	return func(yield func([]*outline) bool) {
		const firstBatch, largestBatch = 16, 256 // of files to read
		known, fresh, reader := loadIndex(), index{}, &outliner{catalogue: c, withGames: withGames}
		defer func() {
			maps.DeleteFunc(fresh, func(_ storedFile, o *outline) bool { return o.unread })
			if len(fresh) > 0 {
				maps.Copy(known, fresh)
				known.save()
			}
		}()
		for rest, most := files, firstBatch; len(rest) > 0; most = min(2*most, largestBatch) {
			var batch, missing []*outline
			for ; len(rest) > 0 && len(missing) < most; rest = rest[1:] {
				o := known[rest[0]]
				if o == nil || withGames && o.LacksGames {
					o = &outline{File: rest[0]}
					missing, fresh[o.File] = append(missing, o), o
				}
				batch = append(batch, o)
			}
			reader.fillAll(missing)
			if !yield(batch) {
				return
			}
		}
	}
}

func (r *outliner) fillAll(outlines []*outline) {
	// With so small a heap, the collector would otherwise run every few files.
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	queue := make(chan *outline, len(outlines))
	for _, o := range outlines {
		queue <- o
	}
	close(queue)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(outlines)) {
		workers.Go(func() {
			for o := range queue {
				r.fill(o)
			}
		})
	}
	workers.Wait()
}

func modeOf(summary core.Summary) string { return cmp.Or(summary.Mode, core.DefaultMode) }

// findGame returns a game of a recording by its number.
func findGame(timeline *replay.Timeline, path string, number int) (replay.Game, error) {
	games := timeline.Games()
	if number >= 1 && number <= len(games) {
		return games[number-1], nil
	}
	has := fmt.Sprintf("it has %s, counted from 1", text.Count(len(games), "game"))
	if len(games) == 0 {
		has = "no game was begun in it"
	}
	err := fmt.Errorf("%s has no game %d: %s", path, number, has)
	if divergence := timeline.Divergence(); divergence != nil && number > 0 {
		return replay.Game{}, &ExitError{StatusFailed, errors.Join(err, divergence)}
	}
	return replay.Game{}, err
}

// goToGame takes a timeline to the start of a game, for a viewer. 0 leaves it where it is.
func goToGame(timeline *replay.Timeline, path string, number int) error {
	if number == 0 {
		return nil
	}
	game, err := findGame(timeline, path, number)
	if err == nil {
		timeline.Seek(timeline.LeadIn(game), core.Never)
	}
	return err
}

// cutToGame makes a timeline end with a game, for a verdict or an export. 0 leaves it whole.
func cutToGame(timeline *replay.Timeline, path string, number int) error {
	if number == 0 {
		return nil
	}
	_ = timeline.Verify() // the timeline keeps a divergence, if the game has it
	game, err := findGame(timeline, path, number)
	if err == nil {
		timeline.CutTo(game)
	}
	return err
}
