package cli

import "minebus/core/guard"

// Guard has the rest of a command run in a child process with limits. In the
// child it returns false. In the parent it waits, and returns true with how the
// command is to end.
func Guard(limits guard.Limits) (done bool, err error) {
	child, status, err := guard.Supervise(limits)
	if err == nil && status != 0 {
		err = &ExitError{Status: status}
	}
	return !child, err
}
