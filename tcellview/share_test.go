package tcellview

import (
	"slices"
	"testing"

	"github.com/gdamore/tcell/v2"

	"minebus/core/replay"
	"minebus/devices/minesweeper"
)

func TestSharingCopiesTheResult(t *testing.T) {
	g := newGamer(t)
	g.play("z", "e")
	g.doesNotSee("Share")
	g.play("z", "x")
	g.sees("n again", "e share")
	g.play("e")
	g.sees("minebus counter: score 2")
	if copied := string(g.screen.GetClipboardData()); copied != "minebus counter: score 2" {
		t.Errorf("the clipboard has %q", copied)
	}
	g.play(tcell.KeyEscape, "n", "z", ",", ",", "p", "z", "x", "e")
	g.sees("score 2 (not counted")
}

func TestTheViewerMarksEachGameWithItsScore(t *testing.T) {
	g := newGamer(t)
	watch := g.record()
	g.play(nil, nil, "z", "z", "x", "n", "z", "z", "z", "x")
	viewer := watch()
	viewer.Look.ASCII = true
	viewer.until("|3")
}

func TestDOpensTheDebuggerOnlyInOnesOwnProgram(t *testing.T) {
	builtIn := playing(t, "")
	own := running(t, "loop: j loop")
	for p, opens := range map[*player]bool{builtIn: false, own: true} {
		p.host.catalogue = p.catalogue
		p.view = p.host.newView(p.session)
		if p.enter("d"); (p.session.Debugging() != nil) != opens {
			t.Errorf("d in %s:\n%s", p.session.Machine().Program().Name, p.text())
		}
	}
	builtIn.enter(tcell.KeyF2)
	builtIn.sees("F2 close")
}

func TestAGameThatIsGivenUpIsSharedWithItsCode(t *testing.T) {
	for _, mode := range []string{"opening", "classic"} {
		p := dealt(t, "--board expert --mode "+mode)
		p.enter(" ")
		p.enter("e")
		p.doesNotSee("Share")
		board, _ := minesweeper.Of(p.session.Machine())
		mines, _ := board.Mines()
		p.doesNotSee("ms-")
		p.enter("rr")
		p.sees("Code ms-")
		p.enter("e")
		p.sees("left after", "ms-")
		marked, _ := p.session.Timeline().Recording().MarkedGames()
		if challenge, err := minesweeper.ParseCode(marked[0].Code); err != nil || !slices.Equal(challenge.Mines, mines) {
			t.Errorf("%s: the mark's code %q is not the board's: %v", mode, marked[0].Code, err)
		}
	}
}

func TestAResultStandsWhenItsGameIsTakenBack(t *testing.T) {
	g := newGamer(t)
	g.play("z", "z", "x", "<")
	g.sees("your result of 2 pts stands")
	g.doesNotSee("not counted")
}

func TestOnlyTheFirstGameFromACodeDoesNotCount(t *testing.T) {
	for challenge, want := range map[replay.Challenge][]string{replay.FromCode: {"played from a code", ""}, replay.Race: {"a race", "a race"}} {
		g := newGamer(t)
		recording := g.session.Timeline().Recording()
		recording.Seeded, recording.Challenge = true, challenge
		g.play("z", "x")
		g.sees("not counted: " + want[0])
		g.play("n", "z", "x")
		if marked, _ := recording.MarkedGames(); marked[0].NotCounted != want[0] || marked[1].NotCounted != want[1] {
			t.Errorf("%s: the games are %+v", challenge, marked)
		}
	}
}

func TestAOneLinePanelLeavesAPictureItsSize(t *testing.T) {
	g := newGamer(t)
	size := g.Panes[0].Canvas.Grid.Rect
	panel := &sidekick{}
	g.with(panel)
	for _, line := range []string{"short", "a line that is much too long for any margin"} {
		panel.lines = []string{line}
		g.play()
		if g.sees(line); g.Panes[0].Canvas.Grid.Rect != size || size.Width != 80 {
			t.Errorf("the picture went from %v to %v", size, g.Panes[0].Canvas.Grid.Rect)
		}
	}
}
