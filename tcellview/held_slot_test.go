package tcellview

import (
	"testing"

	"github.com/gdamore/tcell/v2"

	"minebus/tcellview/internal/term"
)

func TestAKeyThatWasDownInASlotComesUpAfterALoad(t *testing.T) {
	g := newGamer(t)
	g.hold(1, tcell.KeyLeft)
	g.play(nil, tcell.KeyF4)
	g.sees("held left.")
	g.play(&term.KeyChange{Key: 1}, tcell.KeyF9)
	g.sees("held.")
}
