package cli

import (
	"errors"
	"io/fs"
	"math"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/replay"
)

// An outline is what the listings say of a recording.
type outline struct {
	File    storedFile
	Program string
	Created time.Time
	Length  time.Duration
	Games   []storedGame
	Last    *core.Summary // how it stands at its end
	Problem string
	// LacksGames is set if they have yet to be found by playing.
	LacksGames bool

	unread bool // the file could not be opened, which may be mended without changing it
}

// An outliner reads recordings for listings, from any number of goroutines.
type outliner struct {
	catalogue *Catalogue
	withGames bool
	skimmer
}

func (r *outliner) fill(o *outline) {
	o.Created = time.Unix(0, o.File.Changed)
	recording, err := r.skim(o.File.path())
	if err != nil {
		_, o.unread = errors.AsType[*fs.PathError](err)
		o.Problem = err.Error()
	}
	if recording == nil {
		return
	}
	o.Program, o.Created = recording.Program.Name, recording.Created
	stop, runs := closing(recording), r.runs(recording)
	if stop != nil {
		o.Last = stop.Summary
	}
	var games []replay.Game
	rewound := slices.ContainsFunc(recording.Entries, func(e replay.Entry) bool { return e.Kind == replay.Rewind })
	switch credible := stop != nil && bearOut(recording, runs, o.Last); {
	case hasScriptedDevice(recording.Config), credible && len(runs) <= 1 && !rewound:
		games = gamesOfRuns(runs, recording.End(), o.Last)
	case credible && !r.withGames:
		o.LacksGames = true
	default:
		games = r.play(recording, o)
	}
	// A game that was left before a take-over is listed with the recording that it was played in.
	o.date(recording, slices.DeleteFunc(games, func(g replay.Game) bool { return g.End.Entry < recording.Inherited }))
}

// closing returns the entry that a recording was closed with, or nil if it was cut short.
func closing(recording *replay.Recording) *replay.Entry {
	entries := recording.Entries
	if n := len(entries); n > 0 && entries[n-1].Kind == replay.Stop && entries[n-1].Slot == 0 {
		return &entries[n-1]
	}
	return nil
}

// bearOut reports whether the entries agree with the summary that they were closed
// with: without moves it has no game, and else its time is that of the last moves.
func bearOut(recording *replay.Recording, runs []run, last *core.Summary) bool {
	if len(runs) == 0 {
		return last == nil || last.Result == core.Playing && last.Seconds == 0
	}
	if last == nil || last.Seconds == 0 {
		return false
	}
	run := runs[len(runs)-1]
	end := run.lastClock
	if last.Result == core.Playing {
		end = recording.End().Clock
	}
	return math.Abs(float64(end-run.first.Clock)/float64(recording.Rate)-last.Seconds) <= 0.001
}

// A run is a series of moves with nothing between that could start another game.
type run struct {
	first     replay.Position
	lastClock uint64
	left      bool // for another game
}

func (r *outliner) runs(recording *replay.Recording) (runs []run) {
	moves := map[string][]string{}
	for _, kind := range r.catalogue.Devices {
		moves[kind.Name] = kind.Moves
	}
	for i := range recording.Entries {
		e, open := &recording.Entries[i], len(runs) > 0 && !runs[len(runs)-1].left
		verbs := moves[e.Event.Device]
		switch isMove := slices.Contains(verbs, e.Event.Verb); {
		case isMove && open:
			runs[len(runs)-1].lastClock = e.Clock
		case isMove:
			runs = append(runs, run{first: recording.JustBefore(i + 1), lastClock: e.Clock})
		case open && (verbs != nil || e.IsReboot()):
			runs[len(runs)-1].left = true
		}
	}
	return runs
}

// gamesOfRuns is for a recording that need not be played, or may not because that
// would run its Lua. Only the game that it was closed with has a known result.
func gamesOfRuns(runs []run, end replay.Position, last *core.Summary) (games []replay.Game) {
	for i, run := range runs {
		games = append(games, replay.Game{Number: i + 1, Start: run.first, End: end, Summary: core.Summary{Result: "unknown"}})
		if i > 0 {
			games[i-1].End = run.first
		}
	}
	if len(games) > 0 && last != nil {
		games[len(games)-1].Summary = *last
	}
	return games
}

// play finds the games by playing, as far as that is quick.
func (r *outliner) play(recording *replay.Recording, o *outline) []replay.Game {
	const work, workPerEntry = 50_000_000, 500_000
	machine, err := r.catalogue.NewMachine(recording.Config)
	if err != nil {
		o.Problem = err.Error()
		return nil
	}
	defer machine.Close()
	timeline := replay.Play(machine, recording)
	finder := timeline.FindGames()
	finder.Advance(work + workPerEntry*uint64(len(recording.Entries)))
	if finder.Done() {
		o.Last = finder.Last()
	} else if len(r.runs(recording)) > 0 {
		o.Problem = "it takes too long to play, so games may be missing"
	}
	return finder.Games()
}

// date sets the length, and the games with when they began. Only the time inside
// a recording is known, so after a resume it counts back from the file's last change.
func (o *outline) date(recording *replay.Recording, games []replay.Game) {
	elapsed, resumed := make([]time.Duration, len(recording.Entries)+1), math.MaxInt
	for i := range recording.Entries {
		e, from := &recording.Entries[i], recording.After(i).Clock
		o.Length += time.Duration(float64(max(e.Clock, from)-from) / float64(recording.Rate) * float64(time.Second))
		elapsed[i], elapsed[i+1] = o.Length, o.Length
		if e.Kind == replay.Stop && e.Slot == 0 {
			resumed = min(resumed, i+1)
		}
	}
	for _, game := range games {
		at := elapsed[game.Start.Entry]
		when, atLatest := o.Created.Add(at), time.Unix(0, o.File.Changed).Add(at-o.Length)
		if game.Start.Entry >= resumed || atLatest.Before(when) {
			when = atLatest
		}
		if when.Before(o.Created) { // a script's time is not real
			when = o.Created
		}
		row := storedGame{Number: game.Number, When: when.Truncate(time.Second), Board: game.Board, Result: game.Result, Seconds: game.Seconds}
		if game.Board != "" {
			row.Mode = modeOf(game.Summary)
		}
		o.Games = append(o.Games, row)
	}
}
