package replay_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/replay"
	"minebus/devices/minesweeper"
)

func playFile(t *testing.T, file string) *replay.Timeline {
	recording, err := replay.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	m, err := catalogue.NewMachine(recording.Config)
	if err != nil {
		t.Fatal(err)
	}
	return replay.Play(m, recording)
}

func TestGamesAreNumberedAcrossUndosLoadsAndReboots(t *testing.T) {
	t.Run("a person's undone loss stands", func(t *testing.T) { checkNumbers(t, replay.Person, "1lost") })
	t.Run("a script's does not", func(t *testing.T) { checkNumbers(t, replay.Script, "1won") })
}

func checkNumbers(t *testing.T, player replay.Player, first string) {
	m, out := consoletest.Boot(t, catalogue, "minesweeper", 1), &bytes.Buffer{}
	live := replay.Record(m, player, true)
	live.WriteAll(out)
	board, _ := minesweeper.Of(m)
	send := func(event core.Event) {
		live.Run(core.ToClock(m.Clock() + core.DefaultRate))
		_ = live.Send(event)
		live.Run(core.ToClock(m.Clock() + core.DefaultRate))
	}
	var numbers []int
	finish := func(lose bool) {
		send(minesweeper.LeftEvent(4, 4))
		mines, _ := board.Mines()
		for i, mine := range mines {
			if mine == lose && board.State() == minesweeper.Playing {
				send(minesweeper.LeftEvent(i/8, i%8))
			}
		}
		summary, _ := m.Summary(false)
		numbers = append(numbers, live.GameNumber(summary))
	}
	finish(true)
	live.Undo()
	finish(false)
	won := live.Save()
	send(minesweeper.ResetEvent())
	send(minesweeper.ResetEvent())
	finish(true)
	live.Undo()
	_ = live.Apply(core.RebootEvent(2, 0))
	finish(false)
	send(minesweeper.ResetEvent())
	send(minesweeper.LeftEvent(4, 4))
	live.Restore(won)
	live.Close()

	var got []string
	for _, game := range playFile(t, out.String()).Games() {
		got = append(got, fmt.Sprint(game.Number, game.Result))
	}
	if want := []string{first, "2lost", "3won", "4playing"}; !slices.Equal(got, want) || !slices.Equal(numbers, []int{1, 1, 2, 3}) {
		t.Errorf("the games are %v, and were numbered %v in play", got, numbers)
	}
}

func TestARecordingCutToAGameEndsWithItAndVerifies(t *testing.T) {
	for seed := range uint64(4) {
		file, _ := playAtRandom(t, "minesweeper", seed, 80)
		games := playFile(t, file).Games()
		if len(games) == 0 {
			t.Fatalf("seed %d has no games", seed)
		}
		for _, game := range games {
			cut, out := playFile(t, file), &bytes.Buffer{}
			cut.CutTo(game)
			cut.WriteAll(out)
			again := playFile(t, out.String())
			divergence := again.Verify()
			if end, _ := again.Machine().Summary(false); divergence != nil || end.Result != game.Result || end.Seconds != game.Seconds {
				t.Errorf("seed %d: game %+v ends as %+v: %v", seed, game, end, divergence)
			}
		}
	}
}
