// Package games follows the games of every program: their results, whether they
// count for a best time or a high score, and the history of those that a person
// has finished. docs/play.md has the rules, and docs/formats.md the files.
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

// WasPlayed reports whether the player made a move in one of a recording's games,
// which a puzzle that was paged past has not.
func WasPlayed(recording *replay.Recording, games []Game, i int) bool {
	game := games[i]
	first, end := game.Start.Entry, game.End.Entry
	if game.Result == core.Playing && i == len(games)-1 { // its mark may be behind, as after a crash
		end = len(recording.Entries)
	}
	if game.Result == core.Playing && (game.NotCounted == assisted || game.NotCounted == core.GivenLayout) {
		first++ // a script may have made its opening move
	}
	return HasMove(recording, first, end)
}

// HasMove reports whether the player did anything after one place and up to another.
// What was taken over belongs to the recording that it was played in.
func HasMove(recording *replay.Recording, after, upTo int) bool {
	return slices.ContainsFunc(recording.Entries[min(max(after, recording.Inherited, 0), upTo):upTo], func(e replay.Entry) bool {
		return e.Kind == replay.Delivery && !e.IsReboot()
	})
}
