package tcellview

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/load"
	"minebus/core/session"
	"minebus/core/settings"
	"minebus/tcellview/internal/term"
)

// A host is the terminal while it is in use. Views and pages take it in turn,
// as nested calls: each runs until it is left, and then the one before goes on.
type host struct {
	display  display
	events   <-chan tcell.Event
	signals  <-chan os.Signal
	settings *settings.Settings
	// catalogue is nil in tests that need no built-ins.
	catalogue *load.Catalogue
	library   gameLibrary // nil if there is none
	titles    titles      // nil if there is no launcher
	preview   func(context.Context, previewRequest) preview
	look      core.Look // passes from each view or page to the next
	speaker   speaker   // nil if there is none
	sound     string    // soundOn or soundOff if that overrides the setting
	aside     []*view   // those that wait for a nested one to end
	browsers  int       // how many are open
	launched  bool      // the launcher is open
	homing    bool      // what was opened from the launcher is to close
	ended     bool      // everything is to quit
	err       error     // why, unless the person asked for it
	// watchOnly is set while the viewer shows a recording that is still being
	// played. Taking that over would deal the boards that its player has yet to see.
	watchOnly bool
	// reviewing is set while a viewer is opened for the coach's review.
	reviewing bool
	// continued tells that the process was stopped, and goes on.
	continued chan os.Signal
	// stopRequested tells of a SIGTSTP, which is treated as Ctrl+Z.
	stopRequested chan os.Signal
}

func newHost(screen tcell.Screen, preferences *settings.Settings) *host {
	return &host{
		display: display{screen: screen, colors: screen.Colors()}, settings: preferences, preview: fetchPreview, look: themed(term.DetectLook(screen), preferences),
	}
}

// use runs what takes the terminal first, and restores the terminal however that ends.
func (h *host) use(first func()) error {
	screen := h.display.screen
	defer screen.Fini()
	done := make(chan struct{})
	defer close(done)
	defer h.display.leave()
	h.askForBackground()
	h.display.startGraphics(h.settings, h.look)
	screen.EnableMouse()
	screen.EnablePaste()
	screen.EnableFocus()
	h.events = term.Events(screen, done)
	first()
	return h.err
}

// show runs a session until the person leaves it.
func (h *host) show(s *session.Session) {
	v := h.newView(s)
	v.reportSettings()
	if h.reviewing {
		h.reviewing = false
		v.startReview()
	}
	v.run()
	s.Leave()
	h.look = v.Look
}

// end quits everything. The first cause stands.
func (h *host) end(cause error) {
	if !h.ended {
		h.ended, h.err = true, cause
	}
}

func (h *host) endBy(received os.Signal) {
	number, _ := received.(syscall.Signal)
	h.end(&cli.ExitError{Status: 128 + int(number)})
}

// handleTerminal deals with the events that are about the terminal itself.
func (h *host) handleTerminal(event tcell.Event) {
	switch event := event.(type) {
	case *tcell.EventResize:
		h.display.resized()
	case *tcell.EventError:
		h.end(fmt.Errorf("the terminal is gone: %w", event))
	}
}

func (h *host) reportReleases(on bool) {
	if tty := term.TTYOf(h.display.screen); tty != nil {
		tty.ReportReleases(on)
	}
}

// suspend leaves the terminal to the shell, and stops the job until it is continued.
func (h *host) suspend() {
	h.display.leave()
	h.takeBack(func(screen tcell.Screen) error { return term.Suspend(screen, h.stopRequested) })
}

// reclaim sets the terminal's modes again after a stop from outside, when the shell has set its own.
func (h *host) reclaim() {
	h.takeBack(func(screen tcell.Screen) error { return errors.Join(screen.Suspend(), screen.Resume()) })
}

// takeBack makes a call that suspends and resumes the screen, and has all of it drawn again.
func (h *host) takeBack(use func(tcell.Screen) error) {
	if err := use(h.display.screen); err != nil {
		h.end(fmt.Errorf("cannot suspend and resume: %w", err))
	}
	select { // the signal for this stop has been dealt with
	case <-h.continued:
	default:
	}
	h.display.refresh()
}

// setAside stops the clock while something else has the screen. A game under
// way stays paused afterwards, until the player is ready.
func (v *view) setAside(nested func()) {
	v.stopRewind()
	h, paused := v.host, v.session.Paused()
	v.setPaused(true)
	v.askForReleases(false)
	h.look, h.aside = v.Look, append(h.aside, v)
	nested()
	v.Look, h.aside = h.look, h.aside[:len(h.aside)-1]
	v.session.SetPaused(paused || v.session.Concealed())
	v.press, v.stale = press{}, true
}
