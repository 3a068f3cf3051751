package tcellview

import (
	"testing"

	"github.com/gdamore/tcell/v2"
)

func TestNoDialogOrResizeUncoversAPausedBoard(t *testing.T) {
	p := playing(t, "--board expert")
	p.enter("p")
	p.doesNotSee("░░░") // there is nothing to hide yet
	p.enter("p ")
	p.enter("p")
	for _, key := range []any{"?", "S", tcell.KeyF3, "s"} {
		p.enter(key)
		p.resize(200, 50)
		p.sees("░░░")
		p.enter(tcell.KeyEscape)
		p.resize(80, 24)
		p.sees("░ Paused ░")
	}
	p.enter("d")
	p.doesNotSee("░░░")
}
