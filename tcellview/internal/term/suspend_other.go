//go:build !unix

package term

import (
	"os"

	"github.com/gdamore/tcell/v2"
)

// NotifyContinued does nothing on a system without job control.
func NotifyContinued(chan<- os.Signal) {}

// NotifyStopRequested does nothing on a system without job control.
func NotifyStopRequested(chan<- os.Signal) {}

// Suspend does nothing on a system without job control.
func Suspend(tcell.Screen, chan os.Signal) error { return nil }
