//go:build unix

package e2e

import (
	"errors"
	"image/gif"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/launch"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/rawvf"
	"minebus/devices/minesweeper/videofile"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/mips"
	"minebus/scripts"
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

func TestOnlyABoardIsOfferedInMinesweeperFormats(t *testing.T) {
	collection := launch.NewCollection(load.NewCatalogue(rawvf.Plugin, videofile.Plugin), load.Preferences{})
	for board, want := range map[string]string{"": "game", "9x9/10": "game rawvf evf"} {
		if got := strings.Join(collection.Formats(library.Game{Summary: core.Summary{Board: board}}), " "); got != want {
			t.Errorf("the board %q is offered as %s, not %s", board, got, want)
		}
	}
}

// luaRun returns the recording of a Lua game with a point, in which two buttons go down at once.
func luaRun(t *testing.T, size string, player replay.Player) string {
	t.Helper()
	folder := t.TempDir()
	game := "-- minebus: device screen:size=" + size + `
function update() pad:held("a") end
function draw() screen:clear("blue") screen:text(0, 0, "text") end
function result() return { over = false, score = 1 } end`
	if err := os.WriteFile(folder+"/game.lua", []byte(game), 0o600); err != nil {
		t.Fatal(err)
	}
	m := consoletest.Boot(t, load.NewCatalogue(console.Plugin, scripts.Plugin, screen.Plugin, pad.Plugin), folder+"/game.lua", 1)
	live, file := replay.Record(m, player, true), &strings.Builder{}
	live.WriteAll(file)
	live.Run(core.ToClock(core.DefaultRate / 4))
	for _, button := range []string{"a", "b"} {
		if err := live.Send(core.NewEvent("pad", "press", button)); err != nil {
			t.Fatal(err)
		}
	}
	live.Run(core.ToClock(core.DefaultRate / 2))
	live.Close()
	if err := os.WriteFile(folder+"/run.jsonl", []byte(file.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder + "/run.jsonl"
}

func exported(t *testing.T, recording, format string) string {
	t.Helper()
	out, err := exec.Command(binary(t), "replay", recording, "--export", format).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestALuaGameWithALargeScreenMakesAGIFThatFitsAPage(t *testing.T) {
	for _, size := range []string{"160x144", "256x256"} {
		film, err := gif.DecodeConfig(strings.NewReader(exported(t, luaRun(t, size, replay.Person), "gif")))
		if err != nil || film.Width < 900 || max(film.Width, film.Height) > 1100 {
			t.Errorf("%s: the GIF is %dx%d: %v", size, film.Width, film.Height, err)
		}
	}
}

func TestABotsLuaGameIsNeitherPacedNorMarked(t *testing.T) {
	for player, marked := range map[replay.Player]bool{replay.Script: false, replay.Person: true} {
		cast := exported(t, luaRun(t, "80x44", player), "cast")
		if _, shown := castScreen(t, []byte(cast)); strings.Contains(shown, "Not counted") != marked || strings.Contains(cast, replay.PaceNote) {
			t.Errorf("%s: %.200s\n%s", player, cast, shown)
		}
	}
}

func TestALuaGameThatIsLeftWithPointsIsListedAsLost(t *testing.T) {
	recording, err := os.ReadFile(luaRun(t, "80x44", replay.Person))
	if err != nil {
		t.Fatal(err)
	}
	state := t.TempDir()
	folder := state + "/minebus/recordings"
	if err := errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(folder+"/2026-01-01-000000-game.jsonl", recording, 0o600)); err != nil {
		t.Fatal(err)
	}
	list := exec.Command(binary(t), "list", "games", "--json")
	list.Env = []string{"XDG_STATE_HOME=" + state}
	if listed, err := list.Output(); err != nil || !strings.Contains(string(listed), `"result":"lost"`) {
		t.Errorf("the list has %s: %v", listed, err)
	}
}
