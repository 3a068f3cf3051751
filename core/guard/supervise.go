package guard

import (
	"os"
	"os/signal"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/term"
)

// The variables that give a supervised child its parent and the real standard error.
const (
	parentVariable = "MINEBUS_PARENT"
	stderrVariable = "MINEBUS_STDERR"
)

var becomeChild sync.Once

// Supervise runs the whole command again in a child, with the same arguments
// and streams.
//
// In the child it applies the limits and returns at once; it replaces os.Stderr,
// so do not keep that from before. In the parent it waits and passes signals on,
// which means that the child may get a Ctrl+C twice. It returns the child's exit
// status. If the child died, the terminal is restored and the error is a
// core.LimitError, or else the text of a panic.
func Supervise(limits Limits) (child bool, status int, err error) {
	if role == "" {
		status, err = superviseChild(limits)
		return false, status, err
	}
	if role == supervisedRole {
		becomeChild.Do(func() {
			if handle, err := strconv.Atoi(os.Getenv(stderrVariable)); err == nil {
				os.Stderr = os.NewFile(uintptr(handle), "/dev/stderr")
			}
			if parent, err := strconv.Atoi(os.Getenv(parentVariable)); err == nil {
				go endWith(parent)
			}
			limits.apply()
		})
	}
	return true, 0, nil
}

func superviseChild(limits Limits) (int, error) {
	c, err := newChild(supervisedRole, limits)
	if err != nil {
		return 0, err
	}
	c.Stdin, c.Stdout = os.Stdin, os.Stdout
	handle, err := handDown(c.Cmd, os.Stderr)
	if err != nil {
		return 0, cannotStart(err)
	}
	c.Env = append(c.Env, stderrVariable+"="+strconv.Itoa(handle), parentVariable+"="+strconv.Itoa(os.Getpid()))

	signals := make(chan os.Signal, 4)
	for _, kind := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(kind) {
			signal.Notify(signals, kind)
		}
	}
	defer close(signals)
	defer signal.Stop(signals)

	restoreTerminal := saveTerminal()
	if err := c.Start(); err != nil {
		return 0, cannotStart(err)
	}
	done := make(chan struct{})
	defer close(done)
	go relayStops(c.Process, done)
	go func() {
		for received := range signals {
			_ = c.Process.Signal(received) // the child may have ended
		}
	}()
	if err := c.Wait(); c.ProcessState == nil {
		return 0, err
	}
	death := c.death()
	if death != nil || !c.ProcessState.Exited() {
		restoreTerminal()
	}
	return exitStatus(c.ProcessState), death
}

// leaveScreen turns off synchronized output, mouse, focus and paste reports, the keyboard protocols,
// attributes and the keypad mode, turns on wrapping and the cursor, and leaves the alternate screen.
const leaveScreen = "\x1b[?2026l\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1004l\x1b[?2004l" +
	"\x1b[?9001l\x1b[>4;0m\x1b[<u\x1b[0m\x1b[?1l\x1b>\x1b[?7h\x1b[?25h\x1b[?1049l"

// saveTerminal returns a function that undoes what a child has done to the
// terminal. It does nothing if the child never took the terminal over.
func saveTerminal() (restore func()) {
	input := int(os.Stdin.Fd())
	before, err := term.GetState(input)
	return func() {
		if err != nil || !inForeground(input) {
			return
		}
		if after, err := term.GetState(input); err == nil && *after != *before {
			_ = term.Restore(input, before) // nothing more can be done
			if term.IsTerminal(int(os.Stdout.Fd())) {
				_, _ = os.Stdout.WriteString(leaveScreen)
			}
		}
	}
}

// exitStatus follows the shell, for which a signal is 128 and its number.
func exitStatus(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}

func wasKilled(state *os.ProcessState) bool {
	return !state.Exited() && exitStatus(state) == 128+int(syscall.SIGKILL)
}
