// Package library keeps the recordings in the state folder: it writes them,
// finds them by name, and lists their games with the help of an index.
package library

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"os"
	"runtime"
	"slices"
	"sync"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/session"
)

// A Game is a game of a stored recording.
type Game = session.StoredGame

// A Library lists the stored recordings. Any goroutine may use it.
type Library struct {
	newMachine func(core.Config) (*core.Machine, error)
}

// New returns the library in the state folder, without reading it yet.
func New(newMachine func(core.Config) (*core.Machine, error)) *Library {
	return &Library{newMachine}
}

// Games yields all games in batches, newest first. A recording that has none gets
// a row with the number 0. The first batch comes quickly even without an index.
func (l *Library) Games() iter.Seq[[]Game] {
	return func(yield func([]Game) bool) {
		for listings := range l.listings(storedRecordings()) {
			var games []Game
			for _, o := range listings {
				games = append(games, o.rows()...)
			}
			if !yield(games) {
				return
			}
		}
	}
}

// GamesIn returns the games of one stored recording, last first.
func (l *Library) GamesIn(path string) []Game {
	files := slices.DeleteFunc(storedRecordings(), func(f storedFile) bool { return f.path() != path })
	for listings := range l.listings(files) {
		return listings[0].rows()
	}
	return nil
}

// Recordings returns the newest recordings, up to a limit, and how many there are in all.
func (l *Library) Recordings(limit int) (listings []*Listing, total int) {
	files := storedRecordings()
	return slices.Concat(slices.Collect(l.listings(files[:min(limit, len(files))]))...), len(files)
}

// Last returns the game that a person played last.
func (l *Library) Last() (game Game, found bool) {
	for listings := range l.listings(storedRecordings()) {
		for _, o := range listings {
			if o.Player == replay.Person && wasPlayed(o.File) {
				return o.rows()[0], true
			}
		}
	}
	return game, false
}

// Find returns the stored game behind a score. That is sought by its time, since
// a recording may have moved, and the oldest scores name none.
func (l *Library) Find(score Game) (Game, error) {
	matches := func(g Game) bool {
		return g.Program == score.Program && g.Board == score.Board && g.Result == core.Won && math.Abs(g.Seconds-score.Seconds) <= 0.001
	}
	inRecording := l.GamesIn(score.Recording)
	if i := slices.IndexFunc(inRecording, matches); i >= 0 {
		return inRecording[i], nil
	}
	if _, err := os.Stat(score.Recording); err == nil {
		return score, nil
	}
	alike := slices.DeleteFunc(slices.Concat(slices.Collect(l.Games())...), func(g Game) bool { return !matches(g) })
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
func (l *Library) listings(files []storedFile) iter.Seq[[]*Listing] {
	return func(yield func([]*Listing) bool) {
		const firstBatch, largestBatch = 16, 256 // of files to read
		known, fresh := loadIndex(), index{}
		defer func() {
			maps.DeleteFunc(fresh, func(_ storedFile, o *Listing) bool { return o.unread })
			if len(fresh) > 0 {
				maps.Copy(known, fresh)
				known.save()
			}
		}()
		for rest, most := files, firstBatch; len(rest) > 0; most = min(2*most, largestBatch) {
			var batch, missing []*Listing
			for ; len(rest) > 0 && len(missing) < most; rest = rest[1:] {
				o := known[rest[0]]
				if o == nil {
					o = &Listing{File: rest[0]}
					missing, fresh[o.File] = append(missing, o), o
				}
				batch = append(batch, o)
			}
			l.fillAll(missing)
			if !yield(batch) {
				return
			}
		}
	}
}

func (l *Library) fillAll(listings []*Listing) {
	queue := make(chan *Listing, len(listings))
	for _, o := range listings {
		queue <- o
	}
	close(queue)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(listings)) {
		workers.Go(func() {
			for o := range queue {
				l.fill(o)
			}
		})
	}
	workers.Wait()
}
