// Package term opens the terminal and reads it. It sits between tcell and the tty, where it
// corrects the keys and mouse reports that tcell decodes wrongly and picks out the answers
// to queries. Its callers see ordinary tcell events.
package term

import (
	"os"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
)

// Open takes over the terminal. Calling Fini on the screen restores it.
func Open() (tcell.Screen, error) {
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

// newScreen is tcell.NewScreen on a TTY, where there can be one.
func newScreen() (tcell.Screen, error) {
	tty, err := tcell.NewDevTty()
	if err != nil {
		return tcell.NewScreen()
	}
	reporting := &TTY{Tty: tty}
	screen, err := tcell.NewTerminfoScreenFromTty(reporting)
	if err != nil {
		return tcell.NewScreen()
	}
	// If the queue is full, the loop is about to wake anyway.
	reporting.answers.wake = func() { _ = screen.PostEvent(tcell.NewEventInterrupt(nil)) }
	return screen, nil
}

// DetectLook returns the colours and characters that a screen can show.
func DetectLook(screen tcell.Screen) core.Look {
	colors := screen.Colors()
	return core.Look{
		Light: lightBackground(),
		Mono:  colors < 8 || os.Getenv("NO_COLOR") != "",
		Basic: colors < 256,
		// The Linux console speaks UTF-8, but its fonts have few symbols.
		ASCII: !strings.EqualFold(strings.ReplaceAll(screen.CharacterSet(), "-", ""), "UTF8") || os.Getenv("TERM") == "linux",
	}
}

func lightBackground() bool {
	colors := os.Getenv("COLORFGBG")
	return strings.HasSuffix(colors, ";7") || strings.HasSuffix(colors, ";15")
}

// MishandlesQueries reports whether graphics queries would do harm. A multiplexer claims sixel
// whatever terminal it is in, and takes kitty's query for a title; the others print it.
func MishandlesQueries() bool {
	name := os.Getenv("TERM")
	return os.Getenv("TMUX") != "" || strings.HasPrefix(name, "screen") || strings.HasPrefix(name, "tmux") ||
		name == "linux" || os.Getenv("TERM_PROGRAM") == "Apple_Terminal"
}
