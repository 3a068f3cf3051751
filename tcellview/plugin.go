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

	"minebus/core/cli"
	"minebus/core/session"
	"minebus/tcellview/internal/export"
	"minebus/tcellview/internal/sound"
	"minebus/tcellview/internal/term"
)

// Plugin makes the terminal the console's front end.
func Plugin(c *cli.Catalogue) {
	c.Frontend = &terminal{catalogue: c}
	c.Formats = append(c.Formats, export.Formats()...)
	c.Commands = append(c.Commands, previewCommand)
	addSettings(&c.Schema)
}

type terminal struct {
	catalogue *cli.Catalogue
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

// Show may be called while another session or a page is on show, which then waits.
func (t *terminal) Show(s *session.Session) error { return t.use(func(h *host) { h.show(s) }) }

// Browse makes the terminal a cli.Browser.
func (t *terminal) Browse(filter string) error { return t.use(func(h *host) { h.browse(filter) }) }

// Launch makes the terminal a cli.Launcher.
func (t *terminal) Launch() error { return t.use((*host).launch) }

// use takes the terminal over for the length of a call, unless that has been done.
func (t *terminal) use(do func(*host)) error {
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
	t.host.speaker = sound.NewPlayer()
	t.host.signals, t.host.library = signals, t.catalogue.Library()
	t.host.titles = t.catalogue.Library()
	return t.host.use(func() { do(t.host) })
}
