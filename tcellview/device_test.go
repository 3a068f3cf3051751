package tcellview

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/load"
)

// A gadget is a device that the front end has never heard of. It lists the
// events that it gets.
type gadget struct {
	got  []string
	draw func(*core.Canvas)
}

func (*gadget) Name() string                { return "gadget" }
func (*gadget) Snapshot() any               { return nil }
func (*gadget) Restore(any)                 {}
func (*gadget) AppendState(b []byte) []byte { return b }
func (*gadget) Verbs() []core.Verb          { return []core.Verb{{Name: "say", Variadic: true}} }
func (*gadget) Ready() bool                 { return true }
func (*gadget) InUse() bool                 { return true }
func (g *gadget) Draw(c *core.Canvas)       { g.draw(c) }

func (g *gadget) Deliver(event core.Event) error {
	g.got = append(g.got, event.Text(0))
	return nil
}

func (g *gadget) plugin(c *load.Catalogue) {
	factory := func(*core.Machine, core.DeviceSpec) (core.Device, error) { return g, nil }
	c.Devices = append(c.Devices, load.DeviceType{Name: g.Name(), New: factory, Attach: load.Always})
}

func say(word string) core.Action { return core.Action{Event: core.NewEvent("gadget", "say", word)} }

func drawPads(c *core.Canvas) {
	for i, name := range []string{"NW", "NE", "SW", "SE"} {
		area := core.Rect{X: i % 2 * 4, Y: i / 2 * 2, Width: 2, Height: 1}
		c.Text(area.X, area.Y, name, core.Style{})
		c.Hotspots = append(c.Hotspots, core.Hotspot{Rect: area, Left: say(name), Right: say("right " + name)})
	}
}

func TestHotspotsBesideAnotherDevice(t *testing.T) {
	g := &gadget{draw: drawPads}
	p := newPlayer(t, nil, g.plugin)
	p.enter("f\tj l\r")
	p.mouse(p.sees("⚑ 9", "NE"), right, 0)
	if got := strings.Join(g.got, ", "); got != "SW, SE, right NE" {
		t.Errorf("the device got %s", got)
	}
}

func TestTypingTakesEveryOrdinaryKey(t *testing.T) {
	g := &gadget{draw: func(c *core.Canvas) { c.Typing = say }}
	p := running(t, "loop: j loop", g.plugin)
	p.enter("q? ", tcell.KeyUp, tcell.KeyF12, tcell.NewEventKey(tcell.KeyRune, '+', tcell.ModAlt))
	p.sees("Ctrl+C quit", "speed 2x", "shown nothing yet")
	if got := strings.Join(g.got, " "); got != "q ? space up" || p.quit {
		t.Errorf("the device got %s, and quit is %v", got, p.quit)
	}
}

// A watchedScreen knows whether the terminal was given back.
type watchedScreen struct {
	tcell.Screen
	finished bool
}

func (s *watchedScreen) Fini() {
	s.finished = true
	s.Screen.Fini()
}

func TestPanicRestoresTheTerminal(t *testing.T) {
	g := &gadget{draw: drawPads}
	p := running(t, "loop: j loop", g.plugin)
	g.draw = func(*core.Canvas) { panic("broken device") }
	screen := &watchedScreen{Screen: p.screen}
	defer func() {
		if cause := recover(); cause != "broken device" || !screen.finished {
			t.Errorf("after panic %v, finished is %v", cause, screen.finished)
		}
	}()
	h := newHost(screen, p.settings)
	t.Error("use returned", h.use(func() { h.show(p.session) }))
}

func TestQuantizeKeepsPaletteColours(t *testing.T) {
	for i := 16; i < 256; i++ {
		want := tcell.PaletteColor(i)
		if got := quantize(core.RGB(uint32(want.Hex())), 256); got != want {
			t.Errorf("colour %d became %v", i, got)
		}
	}
	if got := quantize(core.RGB(0xff0000), 8); got != tcell.ColorMaroon {
		t.Errorf("red of eight colours is %v", got)
	}
}
