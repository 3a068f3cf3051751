//go:build unix

package e2e

import (
	"image/gif"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/launch"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/tcellview"
)

func TestClipHasTheLastSecondsAndLeavesTheSession(t *testing.T) {
	t.Chdir(t.TempDir())
	withPictures := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin, tcellview.Plugin)
	m := consoletest.Boot(t, gameConsole, "minesweeper", 1)
	live := replay.Record(m, replay.Person, false)
	for cell := range 20 {
		_ = live.Send(minesweeper.RightEvent(cell/8, cell%8))
		live.Run(core.ToClock(m.Clock() + core.DefaultRate))
	}
	before := live.Position()
	path, err := launch.NewCollection(withPictures, load.Preferences{}).ExportLast(t.Context(), session.New(live, session.Options{}), 5500*time.Millisecond)
	if err != nil {
		t.Fatal(err)
	}
	if live.Position() != before {
		t.Errorf("the session has moved from %v to %v", before, live.Position())
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if film, err := gif.DecodeAll(file); err != nil || len(film.Image) != 6 {
		t.Errorf("want a frame before and after each of five flags: %v, %v", film.Delay, err)
	}
}

func TestWinAfterAnUndoneLossIsMarked(t *testing.T) {
	m := consoletest.Boot(t, gameConsole, "minesweeper", 1)
	live, file := replay.Record(m, replay.Person, false), &strings.Builder{}
	live.WriteAll(file)
	board, _ := minesweeper.Of(m)
	click := func(cell int) {
		_ = live.Send(minesweeper.LeftEvent(cell/8, cell%8))
		live.Run(core.ToClock(m.Clock() + core.DefaultRate))
	}
	click(36)
	mines, _ := board.Mines()
	for _, lose := range []bool{true, false} {
		for cell, mine := range mines {
			if mine == lose && board.State() == minesweeper.Playing {
				click(cell)
			}
		}
		if lose {
			live.Undo()
		}
	}
	live.Close()
	path := t.TempDir() + "/undone.jsonl"
	if err := os.WriteFile(path, []byte(file.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	screen := func(flags ...string) string {
		cast, err := exec.Command(binary(t), append([]string{"replay", path, "--export", "cast"}, flags...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		_, shown := castScreen(t, cast)
		return shown
	}
	if run := screen(); !strings.Contains(run, "YOU WIN") || !strings.Contains(run, "Not counted") {
		t.Errorf("the run ends with\n%s", run)
	}
	if game := screen("--game", "1"); strings.Contains(game, "YOU WIN") || strings.Contains(game, "Not counted") {
		t.Errorf("the game ends with\n%s", game)
	}
}
