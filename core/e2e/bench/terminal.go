//go:build unix

package main

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const (
	columns, rows = 80, 24
	ctrlC         = "\x03"
)

// A step types keys, and then waits for a text on the screen.
type step struct {
	Keys, Wait string
	Repeat     bool // type the keys as many times as the job's size
}

// runInTerminal runs a command in a pseudo-terminal, takes the steps, and quits
// with Ctrl+C.
func runInTerminal(command *exec.Cmd, steps []step, size int) error {
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: columns, Rows: rows})
	if err != nil {
		return err
	}
	defer terminal.Close()
	screen := vt.NewEmulator(columns, rows)
	defer screen.InputPipe().(io.Closer).Close() // ends the copy below
	// The emulator's answers to queries go back to the program.
	go func() { _, _ = io.Copy(terminal, screen) }()

	output := make([]byte, 1<<16)
	for _, s := range steps {
		keys, wanted := s.Keys, strings.ReplaceAll(s.Wait, "$N", fmt.Sprint(size))
		if s.Repeat {
			keys = strings.Repeat(keys, size)
		}
		// Typing blocks while the program's input is full, so its output must be
		// read meanwhile. If typing fails, so does reading.
		go func() { _, _ = terminal.WriteString(keys) }()
		for !strings.Contains(screen.String(), wanted) {
			n, err := terminal.Read(output)
			if err != nil {
				return errors.Join(fmt.Errorf("%q never appeared on this screen:\n%s", wanted, screen), command.Wait())
			}
			_, _ = screen.Write(output[:n]) // it fails only when closed
		}
	}
	_, _ = terminal.WriteString(ctrlC) // if the program has ended, Wait says how
	_, _ = io.Copy(screen, terminal)   // the end of the output is an error on Linux
	return command.Wait()
}
