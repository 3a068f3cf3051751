// Package tcellview is the terminal front end. It knows no device by name: it
// shows every core.Drawer that is in use and the core.Console, and gives them
// mouse, keyboard cursor, menus, help, scrolling and themes.
//
// One loop owns the machine (loop.go). Input goes to the active mode (mode.go).
// Each frame is composed on a core.Canvas (internal/frame) and sent to the terminal
// as a difference (display.go).
package tcellview

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"

	"minebus/core/cli"
	"minebus/core/session"
	"minebus/core/settings"
)

// Plugin makes the terminal the console's front end.
func Plugin(c *cli.Catalogue) {
	c.Frontend = terminal{c}
	addSettings(&c.Schema)
}

type terminal struct{ catalogue *cli.Catalogue }

// Check is needed because tcell would start even with its streams redirected.
func (terminal) Check() error {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("this needs a terminal, but input or output is redirected; to run a program without one, use: minebus run PROGRAM")
	}
	if os.Getenv("TERM") == "dumb" {
		return errors.New("this needs a terminal that can move its cursor, but TERM is dumb; to run a program without one, use: minebus run PROGRAM")
	}
	return nil
}

func (t terminal) Show(s *session.Session) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer signal.Stop(signals)
	screen, err := openScreen()
	if err != nil {
		return fmt.Errorf("cannot use the terminal: %w; to run a program without one, use: minebus run PROGRAM", err)
	}
	return show(screen, s, t.catalogue.Settings(), signals)
}

// show runs a session on a screen, and restores the terminal however that ends.
func show(screen tcell.Screen, s *session.Session, preferences *settings.Settings, signals <-chan os.Signal) error {
	defer screen.Fini()
	done := make(chan struct{})
	defer close(done)
	screen.EnableMouse()
	screen.EnablePaste()
	v := newView(screen, s)
	v.configure(preferences)
	return v.run(pollEvents(screen, done), signals)
}

func openScreen() (tcell.Screen, error) {
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	screen, err := newScreen()
	if err != nil {
		// Nearly every terminal that is too new to be known acts like this one.
		if err := os.Setenv("TERM", "xterm-256color"); err != nil {
			return nil, err
		}
		if screen, err = newScreen(); err != nil {
			return nil, err
		}
	}
	return screen, screen.Init()
}

// pollEvents keeps polling after done is closed, since Fini deadlocks on a full queue.
func pollEvents(screen tcell.Screen, done <-chan struct{}) <-chan tcell.Event {
	events := make(chan tcell.Event, 4096)
	go func() {
		var buttons buttonTracker
		for polled := screen.PollEvent(); polled != nil; polled = screen.PollEvent() {
			for _, event := range buttons.translate(polled) {
				select {
				case events <- event:
				case <-done:
				}
			}
		}
	}()
	return events
}
