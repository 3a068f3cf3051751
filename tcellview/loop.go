package tcellview

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core/session"
	"minebus/tcellview/internal/term"
)

const (
	frameGap = time.Second / 60
	// patience is how long a frame waits for the program to finish drawing.
	patience = 40 * time.Millisecond
	// timelineGap is how often a playing recording's timeline moves.
	timelineGap = 200 * time.Millisecond
	// inputSlice is how long a burst of input may keep a frame waiting.
	inputSlice = 8 * time.Millisecond
)

// An alarm is the earliest time at which something is due, or zero if nothing is.
type alarm struct{ time.Time }

func (a *alarm) set(at time.Time) {
	if a.IsZero() || at.Before(a.Time) {
		a.Time = at
	}
}

// A framePacer decides when to draw.
type framePacer struct {
	wanted time.Time // since when a frame has been put off
	next   time.Time
}

// delay returns how long to put off a frame. With 0, the caller must draw it.
func (f *framePacer) delay(now time.Time, resting bool) time.Duration {
	if f.wanted.IsZero() {
		f.wanted = now
	}
	delay := f.next.Sub(now)
	if !resting {
		delay = max(delay, f.wanted.Add(patience).Sub(now))
	}
	if delay > 0 {
		return delay
	}
	// A frame that was not used is saved up, so that a button's release does
	// not have to wait because its press was drawn.
	f.wanted, f.next = time.Time{}, f.next.Add(frameGap)
	if f.next.Before(now) {
		f.next = now
	}
	return 0
}

// run owns the machine until the player quits. It sleeps unless something is due.
func (v *view) run() {
	defer v.stopListening()
	defer v.askForReleases(false)
	events := v.host.events
	for !v.over() {
		due := v.step(v.now())
		var wake <-chan time.Time
		if !due.IsZero() {
			wake = time.After(time.Until(due.Time))
		}
		select {
		case event := <-events:
			v.handle(event)
			for begun := time.Now(); len(events) > 0 && !v.over() && time.Since(begun) < inputSlice; {
				v.handle(<-events)
			}
		case received := <-v.host.signals:
			v.host.endBy(received)
		case <-v.host.stopRequested:
			v.suspend()
		case <-v.host.continued:
			clear(v.held.reported)
			v.host.reclaim()
		case <-v.session.Saved():
			v.notice, v.dialog, v.stale = "", nil, true // a question was about the program as it was
			v.session.Reload(false)
		case <-v.session.Woken():
		case <-wake:
		}
	}
}

func (v *view) over() bool { return v.quit || v.host.ended || v.host.homing }

// step advances the machine, draws it if that is due, and says when to step again.
func (v *view) step(now time.Time) (due alarm) {
	v.pauseForDialog()
	v.listen()
	v.feedConsole()
	release := v.followRewindKey(now)
	due = v.updateHeldKeys(now)
	if !release.IsZero() {
		due.set(release.Time)
	}
	wait, waits := v.session.Advance(now)
	if waits {
		due.set(now.Add(wait))
	}
	v.stale = true
	if v.wantsTypedAhead() {
		due.set(now)
	}
	delay := v.frames.delay(now, v.session.Resting())
	if delay > 0 {
		due.set(now.Add(delay))
		return due
	}
	v.draw()
	if v.session.Driver() == session.ByRecording && !due.IsZero() {
		due.set(now.Add(timelineGap))
	}
	if after := v.RedrawAfter(); after > 0 && !v.session.Paused() {
		due.set(now.Add(max(v.session.RealTime(after), frameGap)))
	}
	return due
}

func (v *view) handle(event tcell.Event) {
	// A drawing may have been left for long, with yesterday's date in its menus.
	if v.stale && !v.amidPaste(event) || time.Since(v.arranged) > time.Minute {
		v.arrange()
	}
	switch event := event.(type) {
	case *tcell.EventKey:
		v.pressKey(event)
		v.held.announced = 0
	case *term.KeyChange:
		v.changeKey(event)
	case *tcell.EventFocus:
		if !event.Focused { // the releases go to another window
			clear(v.held.reported)
			v.stopRewind()
		}
	case *tcell.EventMouse:
		v.mode().useMouse(event)
	case *tcell.EventPaste:
		active := v.mode()
		v.pasting = event.Start()
		v.pasteToConsole = v.pasting && (active.console || !active.text && v.ConsoleOnly())
	default:
		v.host.handleTerminal(event)
		v.stale = true
	}
}

// amidPaste reports whether an event is a pasted character, for which a recent layout will do.
func (v *view) amidPaste(event tcell.Event) bool {
	key, ok := event.(*tcell.EventKey)
	return ok && v.pasting && key.Key() == tcell.KeyRune && v.session.Machine() == v.Console.Machine && time.Since(v.arranged) < frameGap
}

// suspend gives the terminal back to the shell, with the clock stopped.
func (v *view) suspend() {
	clear(v.held.reported) // the releases go to the shell
	v.stopRewind()
	paused := v.session.Paused()
	v.setPaused(true)
	defer v.setPaused(paused)
	v.draw() // some terminals go on showing the last frame
	v.host.suspend()
}

func (v *view) setPaused(paused bool) {
	v.session.Advance(v.now())
	v.session.SetPaused(paused)
	v.listen()
}
