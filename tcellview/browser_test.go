package tcellview

import (
	"context"
	"iter"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/library"
)

// A shelf is a library of made-up games, which notes what is opened.
type shelf struct {
	gameLibrary
	games   []library.Game
	watched []string
}

func (s *shelf) Games() iter.Seq[[]library.Game] { return slices.Chunk(s.games, 2) }
func (*shelf) BoardNames() map[string]string     { return map[string]string{"30x16/99": "expert"} }
func (*shelf) Formats(library.Game) []string     { return []string{"gif"} }

func (s *shelf) Watch(game library.Game) error {
	s.watched = append(s.watched, game.Recording)
	return nil
}

func (*shelf) Export(ctx context.Context, _ library.Game, _ string) (string, error) {
	<-ctx.Done()
	return "", ctx.Err()
}

func TestBrowserFiltersSortsAndOpens(t *testing.T) {
	games := &shelf{games: []library.Game{{Recording: "bad", Problem: "line 1 is not JSON"}}}
	for i, summary := range []core.Summary{
		{Board: "30x16/99", Result: core.Won, Seconds: 90}, {Board: "30x16/99", Result: core.Won, Seconds: 100},
		{Board: "30x16/99", Result: core.Lost, Seconds: 3}, {Board: "8x8/10", Result: core.Won, Seconds: 9},
	} {
		games.games = append(games.games, library.Game{Recording: string(rune('a' + i)), Number: 1, When: time.Unix(int64(i), 0), Summary: summary})
	}
	games.games = append(games.games, library.Game{Recording: "z", Number: 1, When: time.Unix(-1, 0), NotCounted: "taken over", Summary: core.Summary{Board: "8x8/10", Result: core.Won, Seconds: 1}})
	p := playing(t, "")
	p.host.library = games
	b := &browser{host: p.host}
	b.reload()
	draw := func() {
		for b.loading != nil {
			b.poll()
			time.Sleep(time.Millisecond)
		}
		canvas := &core.Canvas{Width: 80, Height: 24}
		p.display.show(canvas, b.draw(canvas))
	}
	press := func(text string, keys ...tcell.Key) {
		for _, r := range text {
			b.press(tcell.NewEventKey(tcell.KeyRune, r, 0))
		}
		for _, key := range keys {
			b.press(tcell.NewEventKey(key, 0, 0))
		}
		draw()
	}
	click := func(text string) {
		at := p.sees(text)
		b.useMouse(tcell.NewEventMouse(at.X, at.Y, tcell.ButtonPrimary, 0))
		b.useMouse(tcell.NewEventMouse(at.X, at.Y, 0, 0))
		draw()
	}
	draw()
	press("", tcell.KeyEnter, tcell.KeyEnd) // the newest
	p.sees("damaged", "line 1 is not JSON")
	press("taken")
	p.sees("won*", "* Not counted: taken over")
	press("", tcell.KeyEscape)
	press("Expert won", tcell.KeyEnter)
	p.sees("2 of 6 games")
	press("x", tcell.KeyEnter)
	p.sees("No game has all")
	press("", tcell.KeyEscape)
	click("Time")
	click("watch") // the fastest win, and not the quicker loss or the win that was taken over
	click("90.00")
	click("90.00")
	if got := strings.Join(games.watched, ""); got != "dbda" {
		t.Errorf("watched %s", got)
	}

	press("", tcell.KeyCtrlE, tcell.KeyEnter, tcell.KeyDown)
	p.sees("Exporting as gif")
	press("", tcell.KeyEscape)
	<-b.export.done
	if b.closed() {
		t.Error("stopping an export has closed the browser")
	}
}
