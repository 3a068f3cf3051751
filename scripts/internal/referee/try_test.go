package referee_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/source"
	"minebus/devices/bitmap"
	"minebus/devices/console"
	"minebus/devices/keyboard"
	"minebus/devices/led"
	"minebus/devices/minesweeper"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/mips"
	"minebus/scripts"
	"minebus/scripts/internal/bindings"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/mines"
	"minebus/scripts/internal/referee"
)

func loadScript(t testing.TB, path string) *host.Script {
	t.Helper()
	script, err := host.Load(source.File{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	return script
}

func writeScript(t testing.TB, text string) *host.Script {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.lua")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return loadScript(t, path)
}

// setUp returns a built-in game's rules, and the options of a bot that may look ahead in it.
func setUp(t testing.TB, program, bot string) (game.Rules, host.Options) {
	t.Helper()
	c := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin, bitmap.Plugin, keyboard.Plugin, led.Plugin, pad.Plugin, screen.Plugin, scripts.Plugin)
	devices := map[string][]string{"simon": {"simon"}, "bricks": {"led"}}[program]
	timeline := replay.Record(consoletest.Boot(t, c, program, 1, devices...), replay.Person, true)
	options := host.Options{Timeline: timeline, Bindings: bindings.All, Script: writeScript(t, bot), LookAhead: true}
	if program == "minesweeper" {
		return mines.Rules{}, options
	}
	name := strings.Replace(program, "2048", "pad", 1)
	return referee.Rules{Script: loadScript(t, "../../referees/"+name+".lua"), Limit: 40}, options
}

var randomMoves = map[string]string{
	"2048":        `game:press(({"left", "right", "up", "down"})[n % 4 + 1])`,
	"snake":       `game[({"left", "right", "up", "down"})[n % 4 + 1]](game, n % 3 + 1)`,
	"bricks":      `game[({"left", "right", "wait"})[n % 3 + 1]](game, n % 9 + 1)`,
	"simon":       `game:press(game:observe().flashes[1] or ({"blue", "yellow", "green", "red"})[n % 4 + 1])`,
	"minesweeper": `game[n % 5 == 0 and "left" or "right"](game, n % 8, n % 7)`,
}

func TestProbesLeaveNoTrace(t *testing.T) {
	const probes = `
local function probe(game, depth)
  for _ = 1, math.random(6) do move(game, math.random(1000)) end
  if depth > 0 then pcall(game.try, game, probe, game, depth - 1) end
  if math.random(3) == 1 then error("undone too") end
end
function play(game)
  for n = 1, 15 do
    for _ = 1, PROBES do pcall(game.try, game, probe, game, 1) end
    assert(game:try(function(a) return a end, n) == n)
    move(game, n * 7)
  end
end`
	for program, move := range randomMoves {
		t.Run(program, func(t *testing.T) {
			play := func(count string) []any {
				rules, options := setUp(t, program, "local function move(game, n) "+move+" end"+strings.Replace(probes, "PROBES", count, 1))
				result, err := game.Play(rules, &game.LuaBot{}, options)
				if err != nil {
					t.Fatal(err)
				}
				trace := []any{result, options.Timeline.Machine().Digest()}
				for _, entry := range options.Timeline.Recording().Entries {
					trace = append(trace, entry.Moment, entry.Event.Verb)
				}
				return trace
			}
			if diff := cmp.Diff(play("0"), play("2")); diff != "" {
				t.Errorf("(-without probes +with):\n%s", diff)
			}
		})
	}
}

func TestTryNeedsLookAhead(t *testing.T) {
	for _, program := range []string{"2048", "minesweeper"} {
		rules, options := setUp(t, program, "function play(game) game:try(print) end")
		options.LookAhead = false
		if _, err := game.Play(rules, &game.LuaBot{}, options); err == nil || !strings.Contains(err.Error(), "--look-ahead") {
			t.Errorf("%s: got %v", program, err)
		}
	}
}

func TestTryRestoresTheRefereeAndItsCountOfMoves(t *testing.T) {
	_, options := setUp(t, "2048", `function play(game)
  game:add()
  game:try(function() while true do game:add() end end)
  assert(not game:over())
  game:add()
end`)
	rules := referee.Rules{Limit: 5, Script: writeScript(t, `local seen = {}
return { moves = { add = function() seen[#seen + 1] = true end }, result = function() return { score = #seen } end }`)}
	if result, err := game.Play(rules, &game.LuaBot{}, options); err != nil || result != (game.Result{Score: 2}) {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestActionsRepeatAfterRestore(t *testing.T) {
	for program, count := range map[string]int{"2048": 4, "snake": 4, "bricks": 3, "simon": 4, "minesweeper": 64} {
		t.Run(program, func(t *testing.T) {
			rules, options := setUp(t, program, "")
			g, err := rules.Start(options)
			if err != nil {
				t.Fatal(err)
			}
			defer g.Close()
			actions, err := g.Actions()
			if err != nil || len(actions) != count {
				t.Fatalf("got %v, %v", actions, err)
			}
			play := func() (trace []any) {
				for n := range 12 {
					action, mask := actions[n*7%count], make([]bool, count)
					moveErr, maskErr := g.Move(action.Name, action.Args), g.ActionMask(mask)
					seen, err := g.Observe()
					if err != nil || moveErr != nil || maskErr != nil {
						t.Fatal(err, moveErr, maskErr)
					}
					trace = append(trace, seen, mask, g.Result(), options.Timeline.Machine().Digest())
				}
				return trace
			}
			saved, first := g.Snapshot(), play()
			for range 2 {
				g.Restore(saved)
				if diff := cmp.Diff(first, play()); diff != "" {
					t.Fatalf("(-first +again):\n%s", diff)
				}
			}
		})
	}
}

// BenchmarkProbe2048 makes one move and looks at the board in each probe.
func BenchmarkProbe2048(b *testing.B) {
	const probes = 1000
	for b.Loop() {
		rules, options := setUp(b, "2048", `local function probe(game, direction)
  game:press(direction)
  return game:observe()
end
function play(game)
  local directions = { "left", "right", "up", "down" }
  for n = 1, 1000 do
    game:try(probe, game, directions[n % 4 + 1])
    if n % 25 == 0 then game:press(directions[n % 4 + 1]) end
  end
end`)
		if _, err := game.Play(rules, &game.LuaBot{}, options); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(probes*float64(b.N)/b.Elapsed().Seconds(), "probes/s")
}
