package games

import (
	"cmp"
	"errors"
	"path/filepath"
	"time"

	"minebus/core"
)

const version = 1

// A Record is a line of either file.
type Record struct {
	Version int       `json:"version"`
	When    time.Time `json:"when"`
	Program string    `json:"program"`
	// Cartridge is the path of one that has a referee, since two may have the same name.
	Cartridge string `json:"cartridge,omitempty"`
	core.Summary
	// ID is the same on all lines about one game. The oldest scores have none.
	ID string `json:"id,omitempty"`
	// NotCounted is why it can set no best time.
	NotCounted string `json:"not_counted,omitempty"`
	// Again marks another ending of a game that had ended already.
	Again bool `json:"again,omitempty"`
	// Recording is a path. Number counts its games from 1, and Entry is the place
	// of the last move.
	Recording string `json:"recording,omitempty"`
	Number    int    `json:"game,omitempty"`
	Entry     int    `json:"entry,omitempty"`
}

// isBestTimeCandidate reports whether it is a timed win that counts, which scores.jsonl gets too.
func (g Record) isBestTimeCandidate() bool { return g.Score == nil && g.ranks() }

// A category is the games whose times can be compared.
type category struct{ program, cartridge, board, mode string }

func (g Record) category() category {
	return category{g.Program, g.Cartridge, g.Board, Mode(g.Summary)}
}

// A History is the games that a person has finished, in two files of one folder.
// They are read only on demand, a line at a time.
type History struct{ games, scores log }

// HistoryIn returns the history of a folder, without touching it.
func HistoryIn(folder string) *History {
	return &History{log{path: filepath.Join(folder, "games.jsonl")}, log{path: filepath.Join(folder, "scores.jsonl")}}
}

// BestTime returns the best time with the program, board and mode of a game.
func (h *History) BestTime(game Record) (seconds float64, found bool) {
	sameProgram, sameBoard := withText(`"program":`, game.Program), withText(`"board":`, game.Board)
	mayBeBest := func(l line) bool {
		taken, _ := l.number(`"seconds":`)
		return (!found || taken < seconds) && sameBoard(l) && sameProgram(l) && Mode(core.Summary{Mode: l.word(`"mode":`)}) == Mode(game.Summary)
	}
	_ = h.scores.read(mayBeBest, func(score Record) { // the statistics report a file that cannot be read
		if score.category() == game.category() && (!found || score.Seconds < seconds) {
			seconds, found = score.Seconds, true
		}
	})
	return seconds, found
}

// Keep adds a game, and its score if it is a win that counts. What cannot be
// written is held, and tried again with the next game and by Flush.
func (h *History) Keep(game Record) error {
	game.Version, game.When = version, time.Now().Truncate(time.Second)
	err := h.games.add(game)
	if game.isBestTimeCandidate() {
		return cmp.Or(h.scores.add(game), err)
	}
	return cmp.Or(h.scores.flush(), err)
}

// Flush tries again to write what is held.
func (h *History) Flush() error { return cmp.Or(h.scores.flush(), h.games.flush()) }

// TriedBefore reports whether another game was the first on a game's daily board.
func (h *History) TriedBefore(game Record) bool {
	var first *Record
	_ = h.games.read(withText(`"daily":`, game.Daily), func(g Record) {
		if first == nil && g.category() == game.category() && g.Daily == game.Daily {
			first = &g
		}
	})
	return first != nil && first.ID != game.ID
}

// EachFinished visits each finished game once, as it first ended.
func (h *History) EachFinished(visit func(Record)) error {
	seen := map[string]bool{}
	unseen := func(l line) bool { return !seen[l.word(`"id":`)] }
	add := func(game Record) {
		if game.Result != core.Playing && !game.Again {
			seen[game.ID] = game.ID != ""
			visit(game)
		}
	}
	return errors.Join(h.games.read(unseen, add), h.scores.read(unseen, add))
}

// Unmarked returns what only the history knows of recordings without game marks: the
// games that have a score or do not count, as they first ended, by their files' names.
func (h *History) Unmarked() map[string][]Record {
	byName := map[string][]Record{}
	wanted := func(l line) bool { return l.has(`"score":`) || l.has(`"not_counted":`) }
	_ = h.games.read(wanted, func(game Record) { // the statistics report a file that cannot be read
		if name := filepath.Base(game.Recording); game.Result != core.Playing && !game.Again {
			game.Measures = nil
			byName[name] = append(byName[name], game)
		}
	})
	return byName
}
