package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/replay"
)

// A Listing is what the lists say of a recording.
type Listing struct {
	File    storedFile
	Program string
	Player  replay.Player
	Created time.Time
	Length  time.Duration
	Games   []Game
	Last    *core.Summary // how it stands at its end
	Problem string

	unread bool // the file could not be opened, which may be mended without changing it
}

func readRecording(file storedFile) (*replay.Recording, error) {
	if file.Size > replay.MaxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", file.path(), replay.MaxSize>>20)
	}
	raw, err := os.ReadFile(file.path())
	if err != nil {
		return nil, err
	}
	return replay.Parse(replay.Decode(raw))
}

func (l *Library) fill(o *Listing) {
	o.Created = time.Unix(0, o.File.Changed)
	recording, err := readRecording(o.File)
	if err != nil {
		_, o.unread = errors.AsType[*fs.PathError](err)
		o.Problem = err.Error()
		return
	}
	o.Program, o.Player, o.Created = recording.Program.Name, recording.Player, recording.Created
	if n := len(recording.Entries); n > 0 {
		o.Last = recording.Entries[n-1].Summary
	}
	var games []replay.Game
	if !slices.ContainsFunc(recording.Devices, func(spec core.DeviceSpec) bool { return spec.Source != "" }) {
		games = l.play(recording, o)
	} else if o.Last != nil && o.Last.Seconds > 0 {
		games = []replay.Game{{Number: 1, End: recording.End(), Summary: *o.Last}}
	}
	// A game that was left before a take-over is listed with the recording that it was played in.
	o.date(recording, slices.DeleteFunc(games, func(g replay.Game) bool { return g.End.Entry < recording.Inherited }))
}

// play finds the games by playing, as far as that is quick.
func (l *Library) play(recording *replay.Recording, o *Listing) []replay.Game {
	const work, workPerEntry = 50_000_000, 500_000
	machine, err := l.newMachine(recording.Config)
	if err != nil {
		o.Problem = err.Error()
		return nil
	}
	defer machine.Close()
	finder := replay.Play(machine, recording).FindGames()
	finder.Advance(work + workPerEntry*uint64(len(recording.Entries)))
	if finder.Done() {
		o.Last = finder.Last()
	} else if finder.Last() != nil {
		o.Problem = "it takes too long to play, so games may be missing"
	}
	return finder.Games()
}

// rows returns the games, last first, or one row for the whole recording.
func (o *Listing) rows() []Game {
	rows := slices.Clone(o.Games)
	if len(rows) == 0 {
		rows = []Game{{When: o.Created, Summary: core.Summary{Seconds: o.Length.Seconds()}}}
	}
	for i := range rows {
		rows[i].Recording, rows[i].Program, rows[i].Problem = o.File.path(), o.Program, o.Problem
	}
	slices.Reverse(rows)
	return rows
}

// date sets the length, and the games with when they began. Only the time inside
// a recording is known, so after a resume it counts back from the file's last change.
func (o *Listing) date(recording *replay.Recording, games []replay.Game) {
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
		row := Game{Number: game.Number, When: when.Truncate(time.Second), Summary: game.Summary}
		if game.Board != "" {
			row.Mode = cmp.Or(game.Mode, core.DefaultMode)
		}
		o.Games = append(o.Games, row)
	}
}
