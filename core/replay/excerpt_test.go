package replay_test

import (
	"bytes"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/replay"
)

func TestExcerptOfAnyGameVerifiesWithItsResult(t *testing.T) {
	for seed := range uint64(12) {
		file, _ := playAtRandom(t, "minesweeper", seed, 60)
		whole := playFile(t, file)
		for _, game := range whole.Games() {
			var out bytes.Buffer
			if err := whole.WriteExcerpt(game, catalogue.NewMachine, &out); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			excerpt := playFile(t, out.String())
			if divergence := excerpt.Verify(); divergence != nil {
				t.Errorf("seed %d, game %d: %v", seed, game.Number, divergence)
			}
			got := excerpt.Games()
			if len(got) != 1 || got[0].Result != game.Result || got[0].Seconds != game.Seconds || got[0].NotCounted != game.NotCounted {
				t.Errorf("seed %d: the excerpt of\n%+v\nhas\n%+v", seed, game, got)
			}
		}
	}
}

func TestCutsKeepARefereesMarks(t *testing.T) {
	var out bytes.Buffer
	live := replay.Record(consoletest.Boot(t, catalogue, "minesweeper", 1), replay.Person, false)
	live.WriteAll(&out)
	for index := range 3 {
		start := live.Position()
		live.NoteRefereed(start, core.Summary{Game: index, Result: core.Playing, Score: new(0.0)})
		click(live, index)
		live.NoteRefereed(start, core.Summary{Game: index, Result: core.Lost, Score: new(float64(10 + index))})
	}
	live.Close()

	cut := playFile(t, out.String())
	cut.CutTo(cut.Games()[1])
	if games := cut.Games(); len(games) != 2 || *games[1].Score != 11 {
		t.Errorf("a cut after game 2 leaves %+v", games)
	}
	taken := playFile(t, out.String())
	taken.Seek(taken.Recording().After(2), core.Never)
	taken.GoLive()
	if games := taken.Games(); len(games) != 1 || *games[0].Score != 10 {
		t.Errorf("a take-over in game 2 leaves %+v", games)
	}
}
