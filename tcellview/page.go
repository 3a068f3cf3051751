package tcellview

import (
	"image"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
)

// A page fills the screen and has no session. It may open sessions and other
// pages from its input, and has the screen again when they end.
type page interface {
	// draw paints it, and returns the place of the caret.
	draw(*core.Canvas) image.Point
	press(*tcell.EventKey)
	useMouse(*tcell.EventMouse)
	// poll collects work done in the background, and reports whether more is under way.
	poll() (busy bool)
	closed() bool
}

// pollGap is how often a busy page is polled and drawn.
const pollGap = 20 * time.Millisecond

// showPage runs a page until the person leaves it.
func (h *host) showPage(p page) {
	for pasting := false; !p.closed() && !h.ended && !h.homing; {
		var wake <-chan time.Time
		if busy := p.poll(); busy {
			wake = time.After(pollGap)
		}
		h.followBackground(&h.look)
		if !pasting || len(h.events) == 0 {
			canvas := &core.Canvas{Look: h.look}
			canvas.Width, canvas.Height = h.display.screen.Size()
			h.display.show(canvas, p.draw(canvas))
		}
		select {
		case event := <-h.events:
			switch event := event.(type) {
			case *tcell.EventKey:
				if !pasting || event.Key() == tcell.KeyRune || event.Key() == tcell.KeyCtrlC { // a pasted line end must open nothing
					h.pressOnPage(p, event)
				}
			case *tcell.EventMouse:
				p.useMouse(event)
			case *tcell.EventPaste:
				pasting = event.Start()
			default:
				h.handleTerminal(event)
			}
		case received := <-h.signals:
			h.endBy(received)
		case <-h.stopRequested:
			h.suspend()
		case <-h.continued:
			h.reclaim()
		case <-wake:
		}
	}
}

func (h *host) pressOnPage(p page, key *tcell.EventKey) {
	switch key.Key() {
	case tcell.KeyCtrlC:
		h.end(nil)
	case tcell.KeyCtrlZ:
		h.suspend()
	case tcell.KeyCtrlL:
		h.display.refresh()
	default:
		p.press(key)
	}
}
