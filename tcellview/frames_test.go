package tcellview

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core/consoletest"
	"minebus/core/games"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/console"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/scripts"
	"minebus/tcellview/internal/term"
)

// counterGame scores with a, ends with b, and fails with down.
const counterGame = `-- minebus: control left,right move
-- minebus: control a score
local frames, score, over = 0, 0, false
function update()
  frames = frames + 1
  if pad:pressed("a") then score = score + 1 end
  over = over or pad:pressed("b")
  if pad:held("down") then error("fell") end
end
function draw()
  screen:clear("black")
  local held = ""
  for _, button in ipairs({ "left", "up", "a" }) do
    if pad:held(button) then held = held .. " " .. button end
  end
  screen:text(0, 0, "tick " .. frames .. " points " .. score .. " held" .. held .. ".")
end
function result() return { over = over, score = score } end
`

// A gamer plays a game in Lua by a clock of their own.
type gamer struct {
	*player
	clock time.Time
}

func newGamer(t testing.TB) *gamer {
	t.Helper()
	path := filepath.Join(t.TempDir(), "counter.lua")
	if err := os.WriteFile(path, []byte(counterGame), 0o600); err != nil {
		t.Fatal(err)
	}
	return gamerOf(t, path)
}

func gamerOf(t testing.TB, program string) *gamer {
	t.Helper()
	catalogue := load.NewCatalogue(console.Plugin, scripts.Plugin, screen.Plugin, pad.Plugin)
	timeline := replay.Record(consoletest.Boot(t, catalogue, program, 1), replay.Person, false)
	g := &gamer{seat(t, catalogue, timeline), time.Now()}
	g.view = g.host.newView(session.New(timeline, session.Options{History: games.HistoryIn(t.TempDir())}))
	g.now = func() time.Time { return g.clock }
	g.play()
	return g
}

// play gives input, and lets half a second pass after each piece.
func (g *gamer) play(input ...any) {
	for _, piece := range append(input, nil) {
		g.burst(piece)
		for range 30 {
			g.clock = g.clock.Add(frameGap)
			g.step(g.clock)
		}
	}
	g.draw()
}

func (g *gamer) hold(physical rune, key any) {
	g.burst(&term.KeyChange{Key: physical, Down: true}, key)
}

func TestReportedKeysAreHeldUntilTheyComeUp(t *testing.T) {
	g := newGamer(t)
	g.hold(1, tcell.KeyLeft)
	g.hold(2, tcell.KeyUp)
	g.hold(3, "z")
	g.hold(4, " ")
	g.play(&term.KeyChange{Key: 3})
	g.sees("points 1 held left up a.")
	g.play(&term.KeyChange{Key: 4}, &term.KeyChange{Key: 1})
	g.sees("points 1 held up.")
	g.play(tcell.NewEventFocus(false))
	g.sees("held.")
	for range 3 { // within one frame
		g.hold(3, "z")
		g.burst(&term.KeyChange{Key: 3})
	}
	g.play("z") // with no report, so its release is guessed
	g.sees("held.")
	g.doesNotSee("points 1")
}

func TestAKeyThatComesUpDuringAPauseIsReleased(t *testing.T) {
	g := newGamer(t)
	g.hold(1, tcell.KeyLeft)
	g.play("p", &term.KeyChange{Key: 1}, "p")
	g.sees("held.")
}

func TestRewindIsOfferedAfterManyControls(t *testing.T) {
	gamerOf(t, "blocks").sees("x rotate back", "Enter hold", "Backspace rewind", "q quit")
}

func TestThePadLeavesTheOtherKeys(t *testing.T) {
	g := newGamer(t)
	g.sees("← → move", "z score", "p pause", "q quit")
	g.play("?")
	g.sees("z, Space")
	frame := g.session.Machine().Count()
	if g.play(); g.session.Machine().Count() != frame {
		t.Error("the game ran on behind the help")
	}
	g.play(tcell.KeyEscape, "z")
	g.sees("points 1")
	g.play("q")
	if !g.quit {
		t.Error("q did not quit")
	}
}

func TestEachGameHasItsOwnSeedAndScore(t *testing.T) {
	g := newGamer(t)
	seed := g.session.Machine().Config().Seed
	g.play("z", "z", "x")
	g.sees("Game over. Score: 2", "a new high score!", "n again")
	g.play(tcell.KeyEnter, "z")
	g.sees("points 1", "best 2")
	if g.session.Machine().Config().Seed == seed {
		t.Error("the next game has the same seed")
	}
	g.play(",,", "p", "z", "z", "z", "x")
	g.sees("Score: 4", "not counted")
	g.play("n", "z", "z", "z", "n")
	g.sees("Press again to give up")
	g.play("n")
	g.sees("points 0", "best 3")
}

func TestAnErrorCanBeSteppedThrough(t *testing.T) {
	g := newGamer(t)
	g.play("z", tcell.KeyDown)
	g.sees("counter.lua:8", "fell", "< rewind")
	failed := g.session.Machine().Count()
	g.play(",,")
	g.doesNotSee("fell")
	if count := g.session.Machine().Count(); count != failed-2 {
		t.Errorf("two steps back from frame %d came to %d", failed, count)
	}
	g.play("..")
	g.sees("fell")
	g.play("<<<")
	g.sees("points 0")
	g.play("p", nil, nil)
	g.sees("fell")
	g.play("<p", "z", nil, nil)
	if g.doesNotSee("fell"); !strings.Contains(g.text(), "held.") {
		t.Errorf("a key is stuck:\n%s", g.text())
	}
}

func TestTheViewerLeavesAPictureItsRows(t *testing.T) {
	g := newGamer(t)
	watch := g.record()
	g.play("z")
	viewer := watch()
	viewer.until("points")
	if grid := viewer.Panes[0].Canvas.Grid; grid.Width != 80 || grid.Height != 22 {
		t.Errorf("the picture takes %dx%d characters", grid.Width, grid.Height)
	}
	viewer.sees("take over", "event")
}

// BenchmarkGameFrame is all that the front end does for a frame. 5% of a core is 830 µs.
func BenchmarkGameFrame(b *testing.B) {
	g := gamerOf(b, "blocks")
	g.play(tcell.KeyLeft)
	for b.Loop() {
		g.clock = g.clock.Add(frameGap)
		g.step(g.clock)
	}
}
