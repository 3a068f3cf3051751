package tcellview

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/session"
	"minebus/core/settings"
	"minebus/tcellview/internal/term"
)

// nestedVariable tells a process that it has the terminal on loan, so that it
// must tell Ctrl+C from an ordinary quit by its exit status.
const nestedVariable = "MINEBUS_NESTED"

// launchedVariable is set for such a process if the launcher waits for it.
const launchedVariable = "MINEBUS_LAUNCHED"

// watchOnlyValue is what nestedVariable holds to pass on a host's watchOnly.
const watchOnlyValue = "watch"

// A host is the terminal while it is in use. Views and pages take it in turn,
// as nested calls: each runs until it is left, and then the one before goes on.
type host struct {
	display  display
	events   <-chan tcell.Event
	signals  <-chan os.Signal
	settings *settings.Settings
	library  library   // nil if there is none
	titles   titles    // nil if there is no launcher
	look     core.Look // passes from each view or page to the next
	speaker  speaker   // nil if there is none
	aside    []*view   // those that wait for a nested one to end
	browsers int       // how many are open
	launched bool      // the launcher is open, here or in the process that lent the terminal
	homing   bool      // what was opened from the launcher is to close
	ended    bool      // everything is to quit
	err      error     // why, unless the person asked for it
	// watchOnly is set while the viewer shows a recording that is still being
	// played. Taking that over would deal the boards that its player has yet to see.
	watchOnly bool
	// continued tells that the process was stopped, and goes on.
	continued chan os.Signal
}

func newHost(screen tcell.Screen, preferences *settings.Settings) *host {
	return &host{
		display: display{screen: screen, colors: screen.Colors()}, settings: preferences, look: themed(term.DetectLook(screen), preferences),
		watchOnly: os.Getenv(nestedVariable) == watchOnlyValue, launched: os.Getenv(launchedVariable) != "",
	}
}

// use runs what takes the terminal first, and restores the terminal however that ends.
func (h *host) use(first func()) (err error) {
	screen := h.display.screen
	defer func() { // last, when no more is read: the lender would never see a late Ctrl+C
		if err == nil && os.Getenv(nestedVariable) != "" && (h.ended || h.interrupted()) {
			err = &cli.ExitError{Status: cli.StatusInterrupted}
		}
	}()
	defer screen.Fini()
	done := make(chan struct{})
	defer close(done)
	defer h.display.leave()
	h.askForBackground()
	h.display.startGraphics(h.settings, h.look)
	screen.EnableMouse()
	screen.EnablePaste()
	h.events = term.Events(screen, done)
	first()
	return h.err
}

// interrupted reports whether a Ctrl+C has been read, even one that is not yet an event.
func (h *host) interrupted() bool {
	tty := term.TTYOf(h.display.screen)
	return tty != nil && tty.Interrupted()
}

// show runs a session until the person leaves it.
func (h *host) show(s *session.Session) {
	v := h.newView(s)
	v.reportSettings()
	v.run()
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

// release leaves the terminal to others for the length of a call.
func (h *host) release(use func(tcell.Screen) error) {
	h.display.leave()
	h.takeBack(use)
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

// lend gives the terminal to another process of this program, until that ends.
func (h *host) lend(child *exec.Cmd) (failure error) {
	child.Stdin, child.Stdout = os.Stdin, os.Stdout
	nested := "1"
	if h.watchOnly {
		nested = watchOnlyValue
	}
	child.Env = append(child.Environ(), nestedVariable+"="+nested)
	if h.launched {
		child.Env = append(child.Env, launchedVariable+"=1")
	}
	h.release(func(screen tcell.Screen) error {
		if err := screen.Suspend(); err != nil {
			return err
		}
		if h.interrupted() {
			h.end(nil)
		} else {
			failure = h.await(child)
		}
		return screen.Resume()
	})
	h.display.resized() // await drops news of that too
	if exit, ok := errors.AsType[*exec.ExitError](failure); ok && exit.ExitCode() == cli.StatusInterrupted {
		h.end(nil)
	}
	return failure
}

// await runs a process, and passes signals on to it. Input that was read before it
// had the terminal was meant for it and is dropped, but a Ctrl+C there ends both.
func (h *host) await(child *exec.Cmd) error {
	if err := child.Start(); err != nil {
		return err
	}
	exited := make(chan error)
	go func() { exited <- child.Wait() }()
	for {
		select {
		case err := <-exited:
			return err
		case received := <-h.signals:
			h.endBy(received)
			_ = child.Process.Signal(received) // it may have ended
		case event := <-h.events:
			if term.IsCtrlC(event) {
				h.end(nil)
				_ = child.Process.Signal(os.Interrupt) // likewise
			}
		}
	}
}

// setAside stops the clock while something else has the screen. A game under
// way stays paused afterwards, until the player is ready.
func (v *view) setAside(nested func()) {
	h, paused := v.host, v.session.Paused()
	v.setPaused(true)
	h.look, h.aside = v.Look, append(h.aside, v)
	nested()
	v.Look, h.aside = h.look, h.aside[:len(h.aside)-1]
	v.session.SetPaused(paused || v.session.Concealed())
	v.press, v.stale = press{}, true
}
