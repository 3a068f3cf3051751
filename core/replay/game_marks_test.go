package replay_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/replay"
	"minebus/devices/minesweeper"
)

// withoutMarks returns a recording as version 1 has it.
func withoutMarks(file string) string {
	return strings.Replace(regexp.MustCompile(`(?m)^\{"mark":.*\n`).ReplaceAllString(file, ""), `"version":4`, `"version":1`, 1)
}

func sameGames(a, b []replay.Game) bool {
	for i := range min(len(a), len(b)) {
		if x, y := a[i], b[i]; x.Start != y.Start || x.Result != y.Result || x.Board != y.Board || x.Result != core.Playing && x.Seconds != y.Seconds {
			return false
		}
	}
	return len(a) == len(b)
}

func TestMarksHaveTheGamesThatPlayingFinds(t *testing.T) {
	for seed := range uint64(12) {
		file, _ := playAtRandom(t, "minesweeper", seed, 60)
		marked, found := playFile(t, file), playFile(t, withoutMarks(file)).Games()
		if len(found) == 0 || !sameGames(marked.Games(), found) {
			t.Errorf("seed %d has the marks\n%+v\nand the games\n%+v", seed, marked.Games(), found)
		}
		if divergence := marked.Verify(); divergence != nil {
			t.Errorf("seed %d: %v", seed, divergence)
		}
	}
}

func click(timeline *replay.Timeline, cell int) {
	timeline.Run(core.UntilInput(core.Never))
	_ = timeline.Send(minesweeper.LeftEvent(cell/8, cell%8))
	timeline.Run(core.ToClock(timeline.Machine().Clock() + core.DefaultRate))
}

func win(timeline *replay.Timeline) {
	board, _ := minesweeper.Of(timeline.Machine())
	mines, _ := board.Mines()
	for cell, mine := range mines {
		if !mine && board.State() == minesweeper.Playing {
			click(timeline, cell)
		}
	}
}

// begunGame returns a live timeline after one click, and its file.
func begunGame(t *testing.T) (*replay.Timeline, *bytes.Buffer) {
	live, out := replay.Record(consoletest.Boot(t, catalogue, "minesweeper", 1), replay.Person, false), &bytes.Buffer{}
	live.WriteAll(out)
	click(live, 0)
	return live, out
}

func TestAWinIsMarkedBeforeTheRecordingIsClosed(t *testing.T) {
	live, out := begunGame(t)
	win(live)
	crashed := playFile(t, out.String())
	if games := crashed.Games(); len(games) != 1 || games[0].Result != core.Won || games[0].NotCounted != "" || crashed.Verify() != nil {
		t.Errorf("the games are %+v: %v", games, crashed.Divergence())
	}
	forged := playFile(t, strings.ReplaceAll(out.String(), `"seconds":`, `"seconds":0.5,"was":`))
	if divergence := forged.Verify(); divergence == nil || !strings.Contains(divergence.Why, "the mark of game 1 has 0.5 seconds") {
		t.Errorf("of a forged time, verifying says: %v", divergence)
	}
}

func TestAResumedGameIsOneGameInEveryVersion(t *testing.T) {
	live, out := begunGame(t)
	live.Close()
	for _, file := range []string{out.String(), withoutMarks(out.String())} {
		resumed, rest := playFile(t, file), &bytes.Buffer{}
		_ = resumed.Verify() // the whole is verified below
		resumed.GoLive()
		resumed.WriteRest(rest)
		win(resumed)
		resumed.Close()
		whole := playFile(t, file+rest.String())
		if games := whole.Games(); len(games) != 1 || games[0].Result != core.Won || games[0].Start.Entry != 0 || whole.Verify() != nil {
			t.Errorf("the games are %+v: %v", games, whole.Divergence())
		}
		if strings.Contains(rest.String(), `{"mark":`) != strings.Contains(file, `{"mark":`) {
			t.Error("the two parts differ in having marks")
		}
	}
}
