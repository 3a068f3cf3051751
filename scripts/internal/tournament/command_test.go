package tournament

import (
	"math"
	"os"
	"runtime/debug"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"minebus/core/cli"
	"minebus/core/consoletest"
	"minebus/core/launch"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/source"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/mines"
)

var plugins = []load.Plugin{mips.Plugin, console.Plugin, minesweeper.Plugin, func(c *load.Catalogue) {
	c.Commands = append(c.Commands, Command, ServeCommand)
}}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"minebus": func() { os.Exit(cli.Main(plugins...)) }})
}

func TestCommands(t *testing.T) { consoletest.Transcripts(t, "testdata") }

func TestWilsonInterval(t *testing.T) {
	for _, c := range []struct {
		wins, games int64
		low, high   float64
	}{{50, 100, 0.4038, 0.5962}, {0, 10, 0, 0.2775}, {10, 10, 0.7225, 1}} {
		if low, high := interval(c.wins, c.games); math.Abs(low-c.low) > 1e-4 || math.Abs(high-c.high) > 1e-4 {
			t.Errorf("%d of %d: %.4f to %.4f", c.wins, c.games, low, high)
		}
	}
}

func newWorker(t testing.TB, bot, board string) *worker {
	c := load.NewCatalogue(plugins...)
	script, err := host.Load(source.File{Path: "../../bots/" + bot + ".lua"})
	if err != nil {
		t.Fatal(err)
	}
	return &worker{tournament: &tournament{
		options: options{limits: &host.Limits{}, launcher: &launch.Launcher{Recorder: &library.Recorder{}}}, catalogue: c, names: []string{bot},
		bots: []*competitor{{name: bot, script: script, player: &game.LuaBot{}}}, rules: mines.Rules{},
		config: consoletest.Config(t, c, "minesweeper", 1, "minesweeper:board="+board),
	}}
}

func BenchmarkExpertGame(b *testing.B) {
	for _, bot := range []string{"random", "simple", "exact", "best"} {
		b.Run(bot, func(b *testing.B) {
			w, r := newWorker(b, bot, "expert"), result{}
			for b.Loop() {
				if err := w.take(1, &r); err != nil || r.Error != "" {
					b.Fatal(err, r.Error)
				}
				r.Turn++
			}
		})
	}
}

func BenchmarkRecordLost(b *testing.B) {
	w, r := newWorker(b, "exact", "expert"), result{}
	w.recordLost = b.TempDir()
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	for b.Loop() {
		if err := w.take(1, &r); err != nil || r.Error+r.Unrecorded != "" {
			b.Fatal(err, r.Error, r.Unrecorded)
		}
		r.Turn++
	}
}
