package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/text"
)

// The exit statuses.
const (
	StatusFailed = 1 // a test failed, a script raised an error or a replay diverged
	StatusUsage  = 2 // bad usage, or a file that cannot be read, assembled or parsed
	StatusFault  = 3 // the program faulted
	StatusLimit  = 4 // a limit was reached

	StatusInterrupted = 130 // by Ctrl+C, as shells have it
)

// An ExitError ends a command with a status. Its Err says where it arose, so it
// is printed as it is; a nil Err prints nothing. So are a load.SourceError and a
// divergence. Any other error is printed after the command's name.
type ExitError struct {
	Status int
	Err    error
}

func (e *ExitError) Error() string {
	if e.Err == nil {
		return fmt.Sprintf("exit status %d", e.Status)
	}
	return e.Err.Error()
}

func (e *ExitError) Unwrap() error { return e.Err }

// HaltError returns how a command ends whose program faulted or reached a
// limit, and nil for any other.
func HaltError(halt *core.Halt) error {
	if halt == nil || halt.Err == nil {
		return nil
	}
	if core.IsLimit(halt.Err) {
		return &ExitError{StatusLimit, halt.Err}
	}
	return &ExitError{StatusFault, halt.Err}
}

// report prints an error, and returns its exit status.
func report(w io.Writer, command string, err error) int {
	exit, ok := errors.AsType[*ExitError](err)
	_, inSource := errors.AsType[load.SourceError](err)
	_, diverged := errors.AsType[*replay.Divergence](err)
	switch {
	case ok:
	case inSource:
		exit = &ExitError{StatusUsage, err}
	case diverged:
		exit = &ExitError{StatusFailed, err}
	case core.IsLimit(err):
		exit = &ExitError{StatusLimit, fmt.Errorf("%s: %w", command, err)}
	default:
		exit = &ExitError{StatusUsage, fmt.Errorf("%s: %w", command, err)}
	}
	if exit.Err != nil {
		fmt.Fprintln(w, strings.TrimRight(text.Safe(exit.Err.Error()), "\n"))
	}
	return exit.Status
}
