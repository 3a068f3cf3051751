package mines

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/source"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/scripts/internal/api/apitest"
	"minebus/scripts/internal/host"
)

func TestBotAnnotationsAreComplete(t *testing.T) {
	script, err := host.Load(source.File{Path: "../../bots/random.lua"})
	if err != nil {
		t.Fatal(err)
	}
	m := consoletest.Boot(t, load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin), "minesweeper", 1)
	g := &round{
		host:  host.NewBare(host.Options{Timeline: replay.Unrecorded(m), Script: script}),
		board: consoletest.Device[*minesweeper.Device](t, m, minesweeper.Name),
	}
	defer g.host.Close()
	if diff := cmp.Diff(g.class().Names(), apitest.Members("BotBoard")); diff != "" {
		t.Errorf("-bound +annotated:\n%s", diff)
	}
}
