package tcellview

import (
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/session"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/term"
)

// holding is what the view knows of a device that takes held keys.
type holding struct {
	heldKeys
	device *core.Holding
	sent   []string // the keys that the device has been told are down
}

func takesKeys(p *frame.Pane) bool { return p.Canvas.Typing != nil || p.Canvas.Holding != nil }

// giveKey gives an ordinary key to a device that takesKeys.
func (v *view) giveKey(canvas *core.Canvas, name string) {
	if canvas.Holding == nil {
		v.act(canvas.Typing(name))
		return
	}
	name = strings.ToLower(term.ByPosition(name))
	if canvas.Holding.Hold(name).Verb == "" {
		return
	}
	// An undo, a loaded game or a script may have left other keys down than ours.
	v.held.device, v.held.sent = canvas.Holding, canvas.Holding.Down
	v.held.press(name, v.now(), canvas.Holding.Tap)
	v.sendHeldKeys(v.now())
}

// updateHeldKeys lets go of the keys whose time is up, and says when to look again.
func (v *view) updateHeldKeys(now time.Time) alarm {
	if v.held.device == nil || v.session.Paused() {
		return alarm{}
	}
	if v.session.Driver() != session.ByPerson || v.session.Machine().Halted() != nil {
		v.held.device = nil
		return alarm{}
	}
	v.sendHeldKeys(now)
	return v.held.nextChange(now)
}

func (v *view) sendHeldKeys(now time.Time) {
	down := v.held.down(now)
	for _, name := range v.held.sent {
		if !slices.Contains(down, name) {
			v.send(v.held.device.Release(name))
		}
	}
	for _, name := range down {
		if !slices.Contains(v.held.sent, name) {
			v.send(v.held.device.Hold(name))
		}
	}
	v.held.sent = down
}

// followMouse gives the mouse to the grids that follow its every move, and
// reports whether it is over one. Only a click takes over from a script.
func (v *view) followMouse(event *tcell.EventMouse) (taken bool) {
	var down []core.Button
	for _, b := range mouseButtons {
		if event.Buttons()&b.mask != 0 {
			down = append(down, b.button)
		}
	}
	if v.session.Paused() || v.session.Machine().Halted() != nil || v.session.Driver() != session.ByPerson && down == nil {
		return false
	}
	at := v.TargetAt(event.Position())
	by, turned := term.Wheel(event)
	for _, p := range v.Panes {
		grid, over := p.Canvas.Grid, at.Pane == p && at.OnGrid
		switch {
		case grid == nil:
		case turned && over && grid.Wheel != nil:
			v.act(grid.Wheel(by.X, by.Y))
			taken = true
		case turned || grid.Point == nil:
		case over:
			if down != nil { // or a game without keys could never uncover its picture
				v.notice, v.news, v.stale = "", "", true
			}
			v.act(grid.Point(at.Row, at.Col, down))
			taken = true
		default:
			v.act(grid.Point(-1, -1, nil))
		}
	}
	return taken && !v.scrubbing
}
