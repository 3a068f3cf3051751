package dealer_test

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/devices/console"
	ms "minebus/devices/minesweeper"
	"minebus/devices/minesweeper/dealer"
	"minebus/mips"
)

var catalogue = load.NewCatalogue(mips.Plugin, console.Plugin, ms.Plugin, dealer.Plugin)

var (
	left, right = ms.LeftEvent, ms.RightEvent
	modes       = []string{"course", "classic", "opening", "noguess"}
)

type game struct {
	*ms.Device
	t *testing.T
	m *core.Machine
}

func start(t *testing.T, seed int64, board, options string, args ...string) game {
	t.Helper()
	config := consoletest.Config(t, catalogue, "minesweeper", seed, "minesweeper:board="+board, "dealer:"+options)
	config.Args = args
	m := consoletest.Start(t, catalogue, config)
	return game{consoletest.Device[*ms.Device](t, m, ms.Name), t, m}.do()
}

func (g game) do(events ...core.Event) game {
	g.t.Helper()
	consoletest.Settle(g.t, g.m, events...)
	return g
}

func (g game) layout() []bool {
	g.t.Helper()
	mines, known := g.Mines()
	if !known {
		g.t.Fatal("the mines are not known")
	}
	return mines
}

func (g game) deal() ms.Deal {
	deal, _ := g.Deal()
	return deal
}

func (g game) shows(cells ...byte) {
	g.t.Helper()
	if !bytes.Equal(g.Cells(), cells) {
		g.t.Fatalf("the board shows %v, want %v", g.Cells(), cells)
	}
}

func TestStandardRules(t *testing.T) {
	for _, mode := range modes[1:] {
		g := start(t, 1, "5x2/2", "mode="+mode, "0000*0000*")
		g.do(right(0, 1), left(0, 0)).shows(9, 12, 9, 2, 0, 9, 9, 9, 2, 0)
		g.do(right(0, 1), left(0, 0)).shows(9, 0, 9, 2, 0, 9, 9, 9, 2, 0)
		g.do(right(0, 1), right(0, 4), left(1, 4)).shows(9, 11, 9, 2, 12, 9, 9, 9, 2, 13)
		if g.MinesLeft() != 0 {
			t.Errorf("%s: the counter shows %d after a loss with both flags placed", mode, g.MinesLeft())
		}
		if g.do(ms.ResetEvent(), left(0, 0)); g.State() != ms.Won || consoletest.Output(g.m) != "" {
			t.Errorf("%s: the game is %s, and has printed %q", mode, g.State(), consoletest.Output(g.m))
		}
	}
}

func TestClassicHasTheLayoutsOfCourse(t *testing.T) {
	course, classic := start(t, 7, "expert", "mode=course"), start(t, 7, "expert", "mode=classic")
	for i := range 3 {
		if !slices.Equal(course.do(ms.ResetEvent(), left(i, 9)).layout(), classic.do(ms.ResetEvent(), left(i, 9)).layout()) {
			t.Fatalf("game %d differs", i)
		}
	}
}

func TestAnyNumberOfMines(t *testing.T) {
	for _, mode := range modes[1:] {
		if g := start(t, 1, "128x128/16383", "mode="+mode).do(left(5, 5)); g.State() != ms.Won {
			t.Errorf("%s: the only safe cell leaves the game %s", mode, g.State())
		}
		g := start(t, 1, "60x36/540", "mode="+mode).do(right(0, 0), left(0, 0), left(9, 9))
		if g.layout(); g.Cell(0, 0) != ms.Flag || mode != "classic" && g.Cell(9, 9) != ms.Blank {
			t.Errorf("%s: the flag shows %d and the first click %d", mode, g.Cell(0, 0), g.Cell(9, 9))
		}
		if err := g.m.Send(ms.NewGameEvent(g.Size(), ms.Course)); err == nil || !strings.Contains(err.Error(), "--mode") {
			t.Errorf("540 mines in course: %v", err)
		}
	}
}

func TestRetryKeepsTheMines(t *testing.T) {
	for _, mode := range modes {
		g := start(t, 2, "intermediate", "mode="+mode)
		if g.do(ms.RetryEvent()).deal().Retried {
			t.Errorf("%s: a board without a click counts as retried", mode)
		}
		first := g.do(left(3, 3), right(15, 15)).layout()
		g.do(ms.RetryEvent()).shows(make([]byte, 256)...)
		if !g.deal().Retried || !slices.Equal(first, g.layout()) {
			t.Errorf("%s: %+v is not the same board again", mode, g.deal())
		}
		if g.do(ms.ResetEvent(), left(3, 3)); g.deal().Retried || slices.Equal(first, g.layout()) {
			t.Errorf("%s: Reset keeps the board", mode)
		}
	}
}

func TestDailyBoard(t *testing.T) {
	const date = "2026-12-25"
	g := start(t, 1, "expert", "daily="+date)
	shown, mines := slices.Clone(g.Cells()), g.layout()
	if _, running := g.Elapsed(); !running || !slices.Contains(shown, ms.Blank) || g.deal() != (ms.Deal{Mode: ms.NoGuess, Daily: date}) {
		t.Fatalf("%+v must be open, with its clock running", g.deal())
	}
	other := start(t, 2, "8x8", "mode=classic").do(left(0, 0), ms.DailyEvent(g.Size(), date))
	if other.shows(shown...); !slices.Equal(mines, other.layout()) {
		t.Error("the seed or an earlier game changes the board")
	}
	if slices.Equal(mines, other.do(ms.DailyEvent(g.Size(), "2026-12-26")).layout()) {
		t.Error("the next day has the same board")
	}
	g.do(left(0, 0), ms.RetryEvent()).shows(shown...)
	if g.do(ms.ResetEvent()).shows(make([]byte, 480)...); g.deal() != (ms.Deal{Mode: ms.NoGuess}) {
		t.Errorf("after Reset: %+v", g.deal())
	}
	if !g.do(ms.DailyEvent(g.Size(), date)).deal().Retried {
		t.Error("a daily board that was played counts as new")
	}
}

func TestPlaybackTakesTheRecordedLayout(t *testing.T) {
	config := consoletest.Config(t, catalogue, "minesweeper", 1, "dealer:mode=noguess")
	live := replay.Record(consoletest.Start(t, catalogue, config), replay.Script, true)
	consoletest.Settle(t, live.Machine(), left(4, 4))
	live.Close()
	// Another seed would deal another layout.
	played := replay.Play(consoletest.Start(t, catalogue, config.WithSeed(2)), live.Recording())
	if divergence := played.Verify(); divergence != nil {
		t.Fatal(divergence)
	}
	if parts := played.Machine().Digest().Differences(live.Machine().Digest()); slices.Contains(parts, "memory") {
		t.Errorf("playback ends with other %v", parts)
	}
}

func TestADamagedLayoutIsNotDealtAgain(t *testing.T) {
	config := consoletest.Config(t, catalogue, "minesweeper", 1, "dealer:mode=noguess")
	live, file := replay.Record(consoletest.Start(t, catalogue, config), replay.Script, true), &bytes.Buffer{}
	live.WriteAll(file)
	consoletest.Settle(t, live.Machine(), left(4, 4))
	live.Close()
	for _, answer := range []string{"", "Ag==", "Av//////////", "AAAAAAAAAAAA"} {
		recording, err := replay.Parse(regexp.MustCompile(`"answer":"[^"]*"`).ReplaceAllString(file.String(), `"answer":"`+answer+`"`))
		if err == nil && replay.Play(consoletest.Start(t, catalogue, config), recording).Verify() == nil {
			t.Errorf("the layout %q verifies", answer)
		}
	}
}

func TestTheDealerKeepsTheRulesOfTheMachine(t *testing.T) {
	size := ms.Size{Rows: 8, Cols: 8, Mines: 10}
	others := []core.Event{ms.ResetEvent(), ms.RetryEvent(), ms.DailyEvent(size, "2026-01-01"), ms.NewGameEvent(size, ms.Opening), right(0, 0)}
	devicetest.Check(t, devicetest.Subject{
		Boot: func() *core.Machine { return consoletest.Boot(t, catalogue, "minesweeper", 1, "dealer:mode=noguess") },
		Event: func(random *rand.Rand, _ *core.Machine) core.Event {
			if random.IntN(2) == 0 {
				return others[random.IntN(len(others))]
			}
			return left(random.IntN(8), random.IntN(8))
		},
	})
}

// Scripts can print the count, so this is that of the first release.
func TestWithoutADealerTheCountStays(t *testing.T) {
	config := consoletest.Config(t, catalogue, "minesweeper", 1, "minesweeper:board=5x2/2")
	config.Args = []string{"0000*0000*"}
	m := consoletest.Start(t, catalogue, config)
	consoletest.Settle(t, m)
	for _, event := range []core.Event{right(0, 1), left(0, 0), ms.ResetEvent(), right(0, 4), left(0, 3), left(0, 3), left(1, 4), ms.ResizeEvent(ms.Size{Rows: 8, Cols: 8, Mines: 10}), left(0, 0)} {
		consoletest.Settle(t, m, event)
	}
	if m.Count() != 6609 {
		t.Errorf("it has taken %d instructions", m.Count())
	}
}
