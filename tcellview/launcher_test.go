package tcellview

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/launch"
	"minebus/core/library"
	"minebus/core/settings"
)

// brokenTitles are games that all fail to start.
type brokenTitles struct {
	titles
	played []string
}

func (*brokenTitles) Bests() map[string]string   { return nil }
func (*brokenTitles) Last() (library.Game, bool) { return library.Game{}, false }
func (b *brokenTitles) Play(title launch.Title) error {
	b.played = append(b.played, title.Program)
	return errors.New("main.asm:1: no such label")
}

func TestLauncherOutlivesAGameThatFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	games := &brokenTitles{}
	l := &launcher{
		host: &host{titles: games, settings: &settings.Settings{}}, ctx: ctx, builtIns: 1,
		titles: []launch.Title{{Name: "One", Program: "one"}, {Name: "Two", Program: "two"}},
	}
	screen := func(width, height int) string {
		canvas := &core.Canvas{Width: width, Height: height}
		l.draw(canvas)
		return canvas.String()
	}
	for size := range 30 {
		screen(3*size, size) // no size may panic
	}
	row := strings.Count(strings.SplitN(screen(80, 24), "  Two", 2)[0], "\n")
	l.click(3, row)
	l.click(3, row)
	if shown := screen(80, 24); len(games.played) != 1 || games.played[0] != "two" || !strings.Contains(shown, "no such label") {
		t.Fatalf("it has played %q, and shows:\n%s", games.played, shown)
	}
	l.press(tcell.NewEventKey(tcell.KeyEscape, 0, 0))
	if l.closed() || l.dialog != nil {
		t.Error("Esc has not just closed the message")
	}
}
