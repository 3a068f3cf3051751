// Package tcellview is the terminal front end. It knows no device by name: it
// shows every core.Drawer that is in use and the core.Console, and gives them
// mouse, keyboard cursor, menus, help, scrolling and themes.
//
// One loop owns the machine (loop.go). Input goes to the active mode (mode.go).
// Each frame is composed on a core.Canvas (internal/frame) and sent to the terminal
// as a difference (display.go, graphics.go). Sessions and pages, such as the browser, open one
// another on the same screen (host.go).
package tcellview

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	xterm "golang.org/x/term"

	"minebus/core/launch"
	"minebus/core/load"
	"minebus/core/session"
	"minebus/tcellview/internal/export"
	"minebus/tcellview/internal/sound"
	"minebus/tcellview/internal/term"
)

// Plugin makes the terminal the console's front end.
func Plugin(c *load.Catalogue) {
	c.Frontend = &terminal{catalogue: c}
	c.Formats = append(c.Formats, export.Formats()...)
	c.Commands = append(c.Commands, previewCommand)
	addSettings(&c.Schema)
}

type terminal struct {
	catalogue *load.Catalogue
	host      *host // nil unless the terminal is in use
}

// Check is needed because tcell would start even with its streams redirected.
func (*terminal) Check() error {
	if !xterm.IsTerminal(int(os.Stdin.Fd())) || !xterm.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("this needs a terminal, but input or output is redirected; to run a program without one, use: minebus run PROGRAM")
	}
	if os.Getenv("TERM") == "dumb" {
		return errors.New("this needs a terminal that can move its cursor, but TERM is dumb; to run a program without one, use: minebus run PROGRAM")
	}
	if err := checkPictures(cmp.Or(os.Getenv(picturesVariable), askTerminal)); err != nil {
		return fmt.Errorf("%s: %w", picturesVariable, err)
	}
	return nil
}

// Show implements load.Frontend.
func (t *terminal) Show(s *session.Session, p load.Preferences) error {
	return t.use(p, func(h *host) { h.show(s) })
}

// Browse implements cli.Browser.
func (t *terminal) Browse(filter string, p load.Preferences) error {
	return t.use(p, func(h *host) { h.browse(filter) })
}

// Menu implements cli.Browser.
func (t *terminal) Menu(p load.Preferences) error { return t.use(p, (*host).launch) }

// use takes the terminal over for the length of a call, unless that has been done.
func (t *terminal) use(p load.Preferences, do func(*host)) error {
	if t.host != nil {
		do(t.host)
		return nil // the outermost call reports why everything ended
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer signal.Stop(signals)
	screen, err := term.Open()
	if err != nil {
		return fmt.Errorf("cannot use the terminal: %w; to run a program without one, use: minebus run PROGRAM", err)
	}
	t.host = newHost(screen, t.catalogue.Settings())
	defer func() { t.host = nil }()
	t.host.continued = make(chan os.Signal, 1)
	term.NotifyContinued(t.host.continued)
	defer signal.Stop(t.host.continued)
	t.host.stopRequested = make(chan os.Signal, 1)
	term.NotifyStopRequested(t.host.stopRequested)
	defer signal.Stop(t.host.stopRequested)
	t.host.catalogue = t.catalogue
	t.host.speaker = sound.NewPlayer()
	collection := launch.NewCollection(t.catalogue, p)
	t.host.signals, t.host.library, t.host.titles = signals, collection, collection
	if t.host.sound = os.Getenv(soundVariable); p.Mute {
		t.host.sound = soundOff
	}
	return t.host.use(func() { do(t.host) })
}
