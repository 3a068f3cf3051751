package games_test

import (
	"testing"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/replay"
)

func TestAPuzzleThatIsPagedPastWasNotPlayed(t *testing.T) {
	recording := &replay.Recording{Entries: make([]replay.Entry, 3)} // two opening moves, and the player's
	puzzle := func(start, end int) games.Game {
		return games.Game{
			Start: replay.Position{Entry: start}, End: replay.Position{Entry: end},
			Summary: core.Summary{Result: core.Playing}, NotCounted: core.GivenLayout,
		}
	}
	found := []games.Game{puzzle(0, 1), puzzle(1, 3)}
	for i, want := range []bool{false, true} {
		if got := games.WasPlayed(recording, found, i); got != want {
			t.Errorf("puzzle %d was played: %v", i+1, got)
		}
	}
}
