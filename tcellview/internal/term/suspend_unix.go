//go:build unix

package term

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
)

// NotifyContinued signals on a channel whenever the process continues after a stop.
func NotifyContinued(continued chan<- os.Signal) { signal.Notify(continued, syscall.SIGCONT) }

// Suspend stops the whole job, as the terminal would, until it is continued.
func Suspend(screen tcell.Screen) error {
	continued := make(chan os.Signal, 1)
	NotifyContinued(continued)
	defer signal.Stop(continued)
	if err := screen.Suspend(); err != nil {
		return err
	}
	if syscall.Kill(0, syscall.SIGTSTP) == nil {
		select {
		case <-continued:
		case <-time.After(250 * time.Millisecond): // with no shell to continue it, a job is not stopped
		}
	}
	return screen.Resume()
}
