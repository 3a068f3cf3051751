package tcellview

import (
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/devices/minesweeper/dealer"
)

func dealt(t *testing.T, args string) *player {
	t.Helper()
	return newPlayer(t, strings.Fields(args), dealer.Plugin)
}

func TestTheButtonIsNamedForItsDialog(t *testing.T) {
	p := dealt(t, "--mode classic")
	p.doesNotSee("Size")
	p.mouse(p.sees("Game"), left, 0)
	p.sees("New game")
}

func TestASilentBoardIsCentred(t *testing.T) {
	for _, width := range []int{80, 120} {
		p := dealt(t, "--mode noguess --board beginner")
		p.resize(width, 24)
		if before, after := p.cell(0, 0).X, width-p.cell(0, 8).X; before-after > 4 || after-before > 4 {
			t.Errorf("%d columns are left of the board and %d right of it:\n%s", before, after, p.text())
		}
	}
}

func TestTheHeaderShowsNoSeed(t *testing.T) {
	dealt(t, "--mode classic").doesNotSee("seed")
}

func TestTheDialogLeavesOutTheCourse(t *testing.T) {
	p := dealt(t, "--mode classic")
	p.mouse(p.sees("Game"), left, 0)
	p.sees("Beginner", "Custom")
	p.doesNotSee("Course")
}

func TestTheHeaderAgreesWithTheVerdict(t *testing.T) {
	p := dealt(t, "--mode classic --board 3x2/2 -- 0*00*0")
	for _, cell := range [][2]int{{0, 0}, {1, 0}, {0, 2}, {1, 2}} {
		m := p.timeline.Machine()
		p.timeline.Run(core.ToClock(m.Clock() + m.Ticks(3400*time.Microsecond)))
		p.mouse(p.cell(cell[0], cell[1]), left, 0)
	}
	game, _ := p.board().Summary(false)
	_, rate, _ := strings.Cut(strings.TrimSuffix(game.Remark, " 3BV/s"), ", ")
	p.sees("YOU WIN", "3BV/s "+rate+" ")
}
