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

	unread bool // the file could not be opened, which may be mended without changing it
}

// An outliner reads recordings for listings, from any number of goroutines.
type outliner struct {
	catalogue *Catalogue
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
	entries := recording.Entries
	if n := len(entries); n > 0 && entries[n-1].Kind == replay.Stop && entries[n-1].Slot == 0 {
		o.Last = entries[n-1].Summary
	}
	games, settled := r.settle(recording)
	switch {
	case settled:
	case hasScriptedDevice(recording.Config):
		games = r.guess(recording, o.Last)
	default:
		games = r.play(recording, o)
	}
	o.date(recording, games)
}

// settle returns the games of a recording if its entries leave no doubt about them:
// it was closed, and has no move, or one game that took the time that it says.
func (r *outliner) settle(recording *replay.Recording) (games []replay.Game, settled bool) {
	entries := recording.Entries
	if len(entries) == 0 || entries[len(entries)-1].Kind != replay.Stop || entries[len(entries)-1].Slot != 0 {
		return nil, false
	}
	stop := entries[len(entries)-1]
	runs := r.runs(recording)
	switch {
	case len(runs) == 0:
		return nil, stop.Summary == nil || stop.Summary.Result == core.Playing && stop.Summary.Seconds == 0
	case len(runs) > 1 || runs[0].left || stop.Summary == nil || stop.Summary.Seconds == 0,
		slices.ContainsFunc(entries, func(e replay.Entry) bool { return e.Kind == replay.Rewind }):
		return nil, false
	}
	game := runs[0].game(1, *stop.Summary)
	end := game.End.Clock
	if game.Result == core.Playing {
		end = stop.Clock
	}
	took := float64(end-game.Start.Clock) / float64(recording.Rate)
	return []replay.Game{game}, math.Abs(took-game.Seconds) <= 0.001
}

// A run is a series of moves with nothing between that could start another game.
type run struct {
	first, last replay.Position
	left        bool // for another game
}

func (r run) game(number int, summary core.Summary) replay.Game {
	return replay.Game{Number: number, Start: r.first, End: r.last, Summary: summary}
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
			runs[len(runs)-1].last = recording.After(i + 1)
		case isMove:
			runs = append(runs, run{first: recording.JustBefore(i + 1), last: recording.After(i + 1)})
		case open && (verbs != nil || e.IsReboot()):
			runs[len(runs)-1].left = true
		}
	}
	return runs
}

// guess is for a recording that may not be played, because that would run its
// Lua. Only the game that it was closed with has a known result.
func (r *outliner) guess(recording *replay.Recording, last *core.Summary) (games []replay.Game) {
	for i, run := range r.runs(recording) {
		games = append(games, run.game(i+1, core.Summary{Result: "unknown"}))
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
