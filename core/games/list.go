// Package games follows the games of every program: their results, whether they
// count for a best time or a high score, and the history of those that a person
// has finished. docs/scores.md has the rules, and docs/formats.md the files.
package games

import (
	"errors"
	"slices"

	"minebus/core"
	"minebus/core/replay"
)

// A Game is one game of a recording: its number, its place there, and how it went.
type Game = replay.Game

// ErrIncomplete comes with the games that List had found when it gave up.
var ErrIncomplete = errors.New("it takes too long to play, so games may be missing")

// List returns the games of a recording. One without game marks is played once,
// with bounded work. Its Lua is never run: with a Lua device, only the game that
// it was closed with is known.
func List(recording *replay.Recording, newMachine func(core.Config) (*core.Machine, error)) ([]Game, error) {
	const work, workPerEntry = 50_000_000, 500_000
	if games, marked := recording.MarkedGames(); marked {
		return games, nil
	}
	if slices.ContainsFunc(recording.Devices, func(spec core.DeviceSpec) bool { return spec.Source != "" }) {
		return closingGame(recording), nil
	}
	machine, err := newMachine(recording.Config)
	if err != nil {
		return nil, err
	}
	defer machine.Close()
	finder := replay.Play(machine, recording).FindGames()
	finder.Advance(work + workPerEntry*uint64(len(recording.Entries)))
	if !finder.Done() && recording.Events() > 0 {
		err = ErrIncomplete
	}
	return finder.Games(), err
}

// closingGame returns the game of a recording's closing summary, if one had begun.
func closingGame(recording *replay.Recording) []Game {
	if len(recording.Entries) == 0 {
		return nil
	}
	last := recording.Entries[len(recording.Entries)-1].Summary
	if last == nil || last.Result == core.Playing && last.Seconds == 0 {
		return nil
	}
	return []Game{{Number: 1, End: recording.End(), Summary: *last}}
}
