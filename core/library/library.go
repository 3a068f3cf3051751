// Package library keeps the recordings in the state folder: it writes them,
// finds them by name, and lists their games with the help of an index.
package library

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"os"
	"runtime"
	"slices"
	"sync"

	"minebus/core"
	"minebus/core/replay"
)

// A Library lists the stored recordings. Any goroutine may use it.
type Library struct {
	newMachine func(core.Config) (*core.Machine, error)
}

// New returns the library in the state folder, without reading it yet.
func New(newMachine func(core.Config) (*core.Machine, error)) *Library {
	return &Library{newMachine}
}

// Games yields all games in batches, so that a front end can show the first ones
// before the index is complete. Input to a program without games gets a row with the number 0.
// Each batch is newest first, and a later one is from files that changed earlier.
func (l *Library) Games() iter.Seq[[]Game] {
	return func(yield func([]Game) bool) {
		for listings := range l.listings(storedRecordings()) {
			var games []Game
			for _, list := range listings {
				games = append(games, list.rows()...)
			}
			if !yield(newestFirst(games)) {
				return
			}
		}
	}
}

// AllGames returns all that Games yields, newest first.
func (l *Library) AllGames() []Game { return newestFirst(slices.Concat(slices.Collect(l.Games())...)) }

func newestFirst(games []Game) []Game {
	slices.SortStableFunc(games, func(a, b Game) int { return b.When.Compare(a.When) })
	return games
}

// GamesIn returns the games of one stored recording, last first.
func (l *Library) GamesIn(path string) []Game {
	files := slices.DeleteFunc(storedRecordings(), func(f storedFile) bool { return f.path() != path })
	for listings := range l.listings(files) {
		return listings[0].rows()
	}
	return nil
}

// Recordings returns the last game of each recording, newest first and up to a
// limit, and how many recordings there are. One without games has the number 0.
func (l *Library) Recordings(limit int) (rows []Game, total int) {
	files := storedRecordings()
	for listings := range l.listings(files) {
		for _, list := range listings {
			rows = append(rows, list.lastRow())
		}
		newestFirst(rows)
		// No game begins after its file's last change, so the other files may not be needed.
		if read := len(rows); read >= limit && read < len(files) && rows[limit-1].When.UnixNano() > files[read].Changed {
			break
		}
	}
	return rows[:min(limit, len(rows))], len(files)
}

// Last returns the game that a person played last.
func (l *Library) Last() (game Game, found bool) {
	for listings := range l.listings(storedRecordings()) {
		for _, list := range listings {
			if list.Player == replay.Person && list.Played {
				return list.lastRow(), true
			}
		}
	}
	return game, false
}

// Find returns the stored game behind a score. That is sought by its time, since
// a recording may have moved, and the oldest scores name none.
func (l *Library) Find(score Game) (Game, error) {
	matches := func(g Game) bool {
		return g.Program == score.Program && g.Board == score.Board && (g.Result == core.Won || g.Score != nil) && math.Abs(g.Seconds-score.Seconds) <= 0.001
	}
	inRecording := l.GamesIn(score.Recording)
	if i := slices.IndexFunc(inRecording, matches); i >= 0 {
		return inRecording[i], nil
	}
	if _, err := os.Stat(score.Recording); err == nil {
		return score, nil
	}
	alike := slices.DeleteFunc(l.AllGames(), func(g Game) bool { return !matches(g) })
	switch {
	case len(alike) > 0:
		return slices.MinFunc(alike, func(a, b Game) int {
			return cmp.Compare(a.When.Sub(score.When).Abs(), b.When.Sub(score.When).Abs())
		}), nil
	case score.Recording == "":
		return score, errors.New("no recording of this game was found")
	}
	return score, fmt.Errorf("the recording of this game is gone: %s", score.Recording)
}

// listings yields those of some stored files, in order and in batches. It reads
// the files that the index lacks on all cores, and then brings the index up to date.
func (l *Library) listings(files []storedFile) iter.Seq[[]*listing] {
	return func(yield func([]*listing) bool) {
		const firstBatch, largestBatch = 16, 256 // of files to read
		known, changed := loadIndex(), false
		unmarked := sync.OnceValue(History().Unmarked)
		defer func() {
			if changed {
				known.save()
			}
		}()
		for rest, most := files, firstBatch; len(rest) > 0; most = min(2*most, largestBatch) {
			var batch []*listing
			var missing []int // places in batch
			for len(batch) < len(rest) && len(missing) < most {
				list := known[rest[len(batch)]]
				if list == nil {
					missing = append(missing, len(batch))
				}
				batch = append(batch, list)
			}
			inParallel(missing, func(i int) { batch[i] = l.readListing(rest[i], unmarked) })
			for _, i := range missing {
				known[rest[i]], changed = batch[i], changed || !batch[i].unopened
			}
			if rest = rest[len(batch):]; !yield(batch) {
				return
			}
		}
	}
}

func inParallel(jobs []int, do func(int)) {
	queue := make(chan int, len(jobs))
	for _, job := range jobs {
		queue <- job
	}
	close(queue)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(jobs)) {
		workers.Go(func() {
			for job := range queue {
				do(job)
			}
		})
	}
	workers.Wait()
}
