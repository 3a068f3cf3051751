package tcellview

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/session"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/term"
	"minebus/tcellview/internal/widget"
)

// holding is what the view knows of a device that takes held keys.
type holding struct {
	heldKeys // those whose releases are guessed
	// reported are those whose releases will be reported: the device's name for each physical key.
	reported  map[rune]string
	announced rune // the physical key of the next key event, or 0
	device    *core.Holding
	sent      []string // the keys that the device has been told are down
}

func takesKeys(p *frame.Pane) bool { return p.Canvas.Typing != nil || p.Canvas.Holding != nil }

// giveKey gives an ordinary key to a device that takesKeys.
func (v *view) giveKey(canvas *core.Canvas, name string) {
	if canvas.Holding == nil {
		v.act(canvas.Typing(name))
		return
	}
	if !holds(canvas.Holding, name) {
		return
	}
	// An undo, a loaded game or a script may have left other keys down than ours.
	v.held.device, v.held.sent = canvas.Holding, canvas.Holding.Down
	if v.held.announced != 0 {
		v.held.reported[v.held.announced] = heldName(canvas.Holding, name)
	} else {
		v.held.press(heldName(canvas.Holding, name), v.now(), canvas.Holding.Tap)
	}
	v.sendHeldKeys(v.now())
}

// heldName returns the name that a device has for a key.
func heldName(device *core.Holding, key string) string {
	key = strings.ToLower(term.ByPosition(key))
	return cmp.Or(device.Only[key], key)
}

// holds reports whether a device has a key.
func holds(device *core.Holding, key string) bool {
	return key != "" && device.Hold(heldName(device, key)).Verb != ""
}

// changeKey follows a physical key, on a terminal that reports releases.
func (v *view) changeKey(change *term.KeyChange) {
	v.held.announced = 0
	if !change.Down {
		delete(v.held.reported, change.Key)
		if change.Key == v.rewind.physical {
			v.stopRewind()
		}
		v.updateHeldKeys(v.now()) // at once, or the next press could hide it
		return
	}
	v.held.announced = change.Key
	name := change.Modifier()
	if name == "" {
		return
	}
	// A modifier may begin a command, so it never takes over from input that is being played.
	playing := v.session.Driver() == session.ByPerson && !v.session.Timeline().InPast() && !v.session.Rewinding()
	if canvas := v.mode().holder; canvas != nil && playing && name != "alt" { // Alt is the console's
		v.giveKey(canvas, name)
	}
	v.held.announced = 0
}

// askForReleases has the terminal report releases for as long as a device takes held keys.
func (v *view) askForReleases(wanted bool) {
	if !wanted {
		clear(v.held.reported)
	}
	v.host.reportReleases(wanted)
}

// adoptHeldKeys takes charge of the keys that a device has down when the person gains
// control, as after a load, a rewind or a take-over. Those that they do not hold then come up.
func (v *view) adoptHeldKeys(holder *core.Canvas) {
	playing := v.session.Driver() == session.ByPerson && !v.session.Timeline().InPast() && !v.session.Paused()
	if v.held.device == nil && holder != nil && playing {
		v.held.device, v.held.sent = holder.Holding, holder.Holding.Down
	}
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
	down := slices.AppendSeq(v.held.down(now), maps.Values(v.held.reported))
	slices.Sort(down)
	down = slices.Compact(down) // two keys may work one button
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

// controlHints lists what the held keys of the devices do, for the footer.
func (v *view) controlHints() (hints []string) {
	for _, p := range v.Panes {
		if p.Canvas.Holding != nil {
			hints = append(hints, v.hintsFor(p.Canvas.Holding.Controls)...)
		}
	}
	return hints
}

// controlHelp is a paragraph with every key of a device's controls, or "".
func controlHelp(device *core.Holding) string {
	var lines []string
	for _, control := range device.Controls {
		var titles []string
		for _, key := range control.Keys {
			titles = append(titles, widget.KeyTitle(key))
			for _, other := range slices.Sorted(maps.Keys(device.Only)) {
				if other != key && device.Only[other] == key {
					titles = append(titles, widget.KeyTitle(other))
				}
			}
		}
		lines = append(lines, strings.Join(titles, ", ")+"\t"+cmp.Or(control.Label, "the game's pad"))
	}
	return strings.Join(lines, "\n")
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
	stopped := v.session.Paused() || v.session.Rewinding() || v.session.Machine().Halted() != nil
	if stopped || v.session.Driver() != session.ByPerson && down == nil {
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
