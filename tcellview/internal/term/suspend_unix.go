//go:build unix

package term

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/gdamore/tcell/v2"

	"minebus/core/guard"
)

// NotifyContinued signals on a channel whenever the process continues after a stop.
func NotifyContinued(continued chan<- os.Signal) { signal.Notify(continued, syscall.SIGCONT) }

// NotifyStopRequested signals on a channel, and does not stop, when SIGTSTP arrives. The receiver must call Suspend with it.
func NotifyStopRequested(requested chan<- os.Signal) {
	if guard.HasJobControl() {
		signal.Notify(requested, syscall.SIGTSTP)
	}
}

// Suspend restores the terminal and stops the whole job until it is in the foreground again.
// With no shell to continue it, a job is not stopped.
func Suspend(screen tcell.Screen, requested chan os.Signal) error {
	if !guard.HasJobControl() {
		return nil
	}
	if err := screen.Suspend(); err != nil {
		return err
	}
	guard.StopJob(requested)
	return screen.Resume()
}
