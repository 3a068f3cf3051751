package tcellview

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/spf13/cobra"

	"minebus/core/cli"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/settings"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/tcellview/internal/frame"
)

// A player drives a view of a real machine on a simulated screen.
type player struct {
	*view
	t      testing.TB
	screen tcell.SimulationScreen

	catalogue *load.Catalogue
	timeline  *replay.Timeline
}

// newPlayer starts as `minebus play` would with these arguments, at 80x24.
func newPlayer(t testing.TB, args []string, plugins ...load.Plugin) *player {
	t.Helper()
	p := boot(t, args, plugins...)
	p.settle()
	return p
}

// boot is newPlayer before the first instruction.
func boot(t testing.TB, args []string, plugins ...load.Plugin) *player {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"NO_COLOR", "TERM", "COLORFGBG", "MINEBUS_THEME"} {
		t.Setenv(name, "")
	}
	catalogue := load.NewCatalogue(append([]load.Plugin{mips.Plugin, console.Plugin, minesweeper.Plugin}, plugins...)...)
	command := &cobra.Command{}
	flags := cli.AddMachineFlags(catalogue, command)
	must(command.ParseFlags(append([]string{"--seed", "1"}, args...)))
	loaded, err := flags.Load(command.Flags().Args())
	must(err)
	machine, err := catalogue.NewMachine(loaded.Config)
	must(err)
	return seat(t, catalogue, replay.Record(machine, replay.Person, true))
}

// seat puts a player in front of a timeline, of which nothing has been run.
func seat(t testing.TB, catalogue *load.Catalogue, timeline *replay.Timeline) *player {
	t.Helper()
	screen := tcell.NewSimulationScreen("UTF-8")
	if err := screen.Init(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(screen.Fini)
	screen.SetSize(80, 24)
	return &player{newHost(screen, &settings.Settings{}).newView(session.New(timeline, session.Options{})), t, screen, catalogue, timeline}
}

// record writes the player's game, and returns a function that ends it and
// opens the recording in the viewer.
func (p *player) record() (watch func() *player) {
	file := &strings.Builder{}
	p.timeline.WriteAll(file)
	return func() *player {
		p.t.Helper()
		p.timeline.Close()
		recording, err := replay.Parse(file.String())
		if err != nil {
			p.t.Fatal(err)
		}
		return seat(p.t, p.catalogue, replay.Play(consoletest.Start(p.t, p.catalogue, recording.Config), recording))
	}
}

func playing(t testing.TB, args string) *player {
	t.Helper()
	return newPlayer(t, strings.Fields(args))
}

func running(t testing.TB, source string, plugins ...load.Plugin) *player {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program.asm")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return newPlayer(t, []string{path}, plugins...)
}

// settle steps until the program waits for input or has ended, and draws it.
func (p *player) settle() {
	for {
		p.feedConsole()
		wait, waits := p.session.Advance(time.Now())
		if p.session.Paused() || (!waits || p.session.Machine().Waiting() != nil) && !p.wantsTypedAhead() {
			break
		}
		time.Sleep(wait)
	}
	p.draw()
}

// burst types characters and keys without letting the program catch up.
func (p *player) burst(keys ...any) {
	for _, key := range keys {
		switch key := key.(type) {
		case tcell.Key:
			p.handle(tcell.NewEventKey(key, 0, 0))
		case tcell.Event:
			p.handle(key)
		case string:
			for _, r := range key {
				p.handle(tcell.NewEventKey(tcell.KeyRune, r, 0))
			}
		}
	}
}

func (p *player) enter(keys ...any) {
	p.burst(keys...)
	p.settle()
}

// mouse reports each state of the buttons in turn, at one place.
func (p *player) mouse(at image.Point, states ...tcell.ButtonMask) {
	for _, state := range states {
		p.handle(tcell.NewEventMouse(at.X, at.Y, state, 0))
	}
	p.settle()
}

func (p *player) resize(width, height int) {
	p.screen.SetSize(width, height)
	p.enter(tcell.NewEventResize(width, height))
}

// cell returns where a cell of the grid is on the screen.
func (p *player) cell(row, col int) image.Point {
	p.t.Helper()
	width, height := p.screen.Size()
	for i := range width * height {
		if t := p.TargetAt(i%width, i/width); t.OnGrid && t.Row == row && t.Col == col {
			return image.Pt(i%width, i/width)
		}
	}
	p.t.Fatalf("row %d, column %d is not on the screen:\n%s", row, col, p.text())
	return image.Point{}
}

func (p *player) board() *minesweeper.Device {
	return consoletest.Device[*minesweeper.Device](p.t, p.session.Machine(), "minesweeper")
}

func (p *player) text() string {
	cells, width, _ := p.screen.GetContents()
	var text strings.Builder
	for i, cell := range cells {
		text.WriteString(string(cell.Runes))
		if (i+1)%width == 0 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// sees checks that texts are on the screen, and returns where the last begins.
func (p *player) sees(texts ...string) (at image.Point) {
	p.t.Helper()
	for _, text := range texts {
		above, _, found := strings.Cut(p.text(), text)
		if !found {
			p.t.Fatalf("%q is not on the screen:\n%s", text, p.text())
		}
		at = image.Point{frame.TextWidth(above[strings.LastIndexByte(above, '\n')+1:]), strings.Count(above, "\n")}
	}
	return at
}

func (p *player) doesNotSee(text string) {
	p.t.Helper()
	if strings.Contains(p.text(), text) {
		p.t.Fatalf("%q is on the screen:\n%s", text, p.text())
	}
}

// until steps the view until a text is on the screen.
func (p *player) until(text string) {
	p.t.Helper()
	for range 5000 {
		if p.draw(); strings.Contains(p.text(), text) {
			return
		}
		p.session.Advance(p.now())
		time.Sleep(time.Millisecond)
	}
	p.sees(text)
}
