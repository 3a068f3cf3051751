package tcellview

import (
	"testing"

	"github.com/gdamore/tcell/v2"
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
	p := dealt(t, "--mode opening --board expert")
	p.enter(" ")
	p.enter("e")
	p.doesNotSee("Share")
	p.enter("rr")
	p.enter("e")
	p.sees("left after", "ms-")
}
