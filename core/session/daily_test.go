package session_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/games"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/dealer"
	"minebus/mips"
)

func today() string { return time.Now().UTC().Format(time.DateOnly) }

// sitAtDaily starts a run of its own, which the seed tells from the others.
func sitAtDaily(t *testing.T, store *games.History, board string, seed int64) *table {
	catalogue := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin, dealer.Plugin)
	return sitAt(t, consoletest.Boot(t, catalogue, "minesweeper", seed, "minesweeper:board="+board, "dealer:daily="+today()), store)
}

func TestWhatUsesUpADailyBoard(t *testing.T) {
	for name, c := range map[string]struct {
		earlier func(*table)
		want    string
	}{
		"a glance":     {func(p *table) { p.wait() }, "a second try"},
		"a click":      {func(p *table) { p.click(4*8 + 4) }, "a second try"},
		"a hint":       {func(p *table) { p.Assisted("consulted the solver"); p.wait() }, "a second try"},
		"the debugger": {(*table).debug, "a second try"},
	} {
		store := games.HistoryIn(t.TempDir())
		c.earlier(sitAtDaily(t, store, "8x8", 1))
		sitAtDaily(t, store, "8x8", 2).win()
		kept := finishedGames(store)
		if won := slices.IndexFunc(kept, func(g games.Record) bool { return g.Result == core.Won }); won < 0 || kept[won].NotCounted != c.want {
			t.Errorf("after %s, the games are %+v", name, kept)
		}
	}
}

func TestADailyBoardThatWinsItselfIsNoBestTime(t *testing.T) {
	p := sitAtDaily(t, games.HistoryIn(t.TempDir()), "30x16/1", 1)
	if verdict := p.Verdict(); !strings.HasSuffix(verdict, ", won by its first cell, so not counted") {
		t.Errorf("the verdict is %q", verdict)
	}
}

func TestALookAtADailyBoardAfterAnotherGameUsesItUp(t *testing.T) {
	for name, c := range map[string]struct {
		look func(*table)
		used bool
	}{
		"a glance":               {func(*table) {}, true},
		"the debugger":           {(*table).debug, true},
		"the debugger left open": {func(p *table) { _ = p.Break(); p.wait() }, true},
		"a companion":            {func(p *table) { p.Assisted("read memory"); p.wait() }, true},
	} {
		store := games.HistoryIn(t.TempDir())
		p := sitAtDaily(t, store, "8x8/12", 1)
		p.win()
		p.Send(p.now, minesweeper.DailyEvent(minesweeper.Size{Rows: 8, Cols: 8, Mines: 10}, today()))
		p.wait()
		c.look(p)
		p = sitAtDaily(t, store, "8x8", 2)
		if p.win(); strings.Contains(p.Verdict(), "a second try") != c.used {
			t.Errorf("after %s, the verdict is %q", name, p.Verdict())
		}
	}
}
