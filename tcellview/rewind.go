package tcellview

import (
	"time"

	"minebus/core/session"
)

// A rewindKey is the key that plays a game backwards for as long as it is held.
type rewindKey struct {
	physical rune      // if its release will be reported, and else 0
	pressed  time.Time // when it last went down or repeated
	until    time.Time // when it is taken to be up, unless its release will be reported
}

func (v *view) playsRealTime() bool {
	driver := v.session.Driver()
	return (driver == session.ByPerson || driver == session.ByFeed) && v.session.Debugging() == nil &&
		!v.ConsoleOnly() && (v.session.Rewinding() || v.session.IsRealTime())
}

const rewindHint = "{hold_rewind}\trewind"

func (v *view) rewindHints() (hints []string) {
	if v.playsRealTime() {
		hints = append(hints, rewindHint)
	}
	if v.canClip() && (v.session.GameOver() || v.session.Paused()) {
		hints = append(hints, "{clip}\tGIF")
	}
	return hints
}

// holdRewind is called for the key's press and for each repeat.
func (v *view) holdRewind() {
	now, hold := v.now(), longestDelay // a press must last until its first repeat
	if now.Sub(v.rewind.pressed) <= slowestRepeat {
		hold = repeatHold
	}
	v.rewind = rewindKey{physical: v.held.announced, pressed: now, until: now.Add(hold)}
	if !v.session.Rewinding() {
		v.session.Advance(now)
		v.held.device = nil // a release would be a move
		v.session.StartRewind(now)
	}
}

// followRewindKey ends a rewind when its key is guessed to be up, and says when to look again.
func (v *view) followRewindKey(now time.Time) (due alarm) {
	switch {
	case !v.session.Rewinding() || v.rewind.physical != 0:
	case now.Before(v.rewind.until):
		due.set(v.rewind.until)
	default:
		v.stopRewind()
	}
	return due
}

// stopRewind plays on, with the keys that the player holds and not those that were held then.
func (v *view) stopRewind() {
	if !v.session.Rewinding() {
		return
	}
	v.session.StopRewind()
	v.arrange()
	if canvas := v.mode().holder; canvas != nil {
		v.held.device, v.held.sent = canvas.Holding, canvas.Holding.Down
		v.sendHeldKeys(v.now())
	}
}
