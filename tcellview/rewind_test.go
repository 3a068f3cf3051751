package tcellview

import (
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core/replay"
	"minebus/tcellview/internal/term"
)

// wait lets some time pass by the gamer's clock.
func (g *gamer) wait(d time.Duration) {
	for end := g.clock.Add(d); g.clock.Before(end); {
		g.clock = g.clock.Add(frameGap)
		g.step(g.clock)
	}
	g.draw()
}

func (g *gamer) rewinds() (count int) {
	for _, e := range g.timeline.Recording().Entries {
		if e.Kind == replay.Rewind {
			count++
		}
	}
	return count
}

func TestHoldingBackspacePlaysBackwards(t *testing.T) {
	for name, holdFor2Seconds := range map[string]func(*gamer){
		"with releases": func(g *gamer) {
			g.hold(9, tcell.KeyBackspace)
			g.wait(2 * time.Second)
			g.sees("REWIND")
			g.burst(&term.KeyChange{Key: 9})
		},
		"with repeats": func(g *gamer) {
			g.burst(tcell.KeyBackspace)
			g.wait(600 * time.Millisecond)
			for range 26 {
				g.burst(tcell.KeyBackspace)
				g.wait(3 * frameGap)
			}
			g.sees("REWIND")
			g.wait(repeatHold - 2*frameGap)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGamer(t)
			watch := g.record()
			g.hold(1, tcell.KeyLeft)
			g.play("z", nil, nil, &term.KeyChange{Key: 1}, "z", "x")
			g.sees("points 2", "Game over")
			from := g.session.Machine().Count()
			holdFor2Seconds(g)
			if back := from - g.session.Machine().Count(); back < 112 || back > 128 {
				t.Errorf("two seconds went back %d frames", back)
			}
			g.wait(3 * time.Second)
			g.sees("points 1 held.")
			g.doesNotSee("Game over")
			if g.rewinds() != 1 {
				t.Errorf("one hold recorded %d rewinds", g.rewinds())
			}
			if divergence := watch().timeline.Verify(); divergence != nil {
				t.Error(divergence)
			}
		})
	}
}

func TestARewindStopsAtTheFirstFrameAndForAnotherKey(t *testing.T) {
	g := newGamer(t)
	g.play("z", "x")
	g.hold(9, tcell.KeyBackspace)
	g.wait(5 * time.Second)
	g.sees("tick 1 points 0")
	g.play("z")
	g.sees("points 1")
}

func TestKeysAskBeforeTheyVoidAGame(t *testing.T) {
	for _, key := range []any{"u", "-", ",", ".", "<", ">", tcell.KeyBackspace} {
		g := newGamer(t)
		g.play("z", key)
		g.sees("This game would not count")
		if g.play("z", key); !g.session.AtStake() {
			t.Errorf("%v voided the game unasked", key)
		}
		if g.play(key); g.session.AtStake() {
			t.Errorf("%v did nothing the second time", key)
		}
	}
}

func TestArcadeGamesRewindAndWaitBehindTheHelp(t *testing.T) {
	for _, game := range []string{"snake", "bricks"} {
		p := startGame(t, game, " ")
		p.builtIn = true
		watch := p.record()
		p.pass()
		from := p.session.Machine().Clock()
		p.burst(tcell.KeyBackspace)
		if p.pass(); p.session.Machine().Clock() >= from {
			t.Errorf("%s did not go back", game)
		}
		p.burst(tcell.KeyF1)
		if p.step(p.now()); !p.session.Paused() {
			t.Errorf("%s runs on behind the help", game)
		}
		if divergence := watch().timeline.Verify(); divergence != nil {
			t.Error(divergence)
		}
	}
}
