//go:build !unix

package tcellview

import (
	"os"

	"github.com/gdamore/tcell/v2"
)

func notifyContinued(chan<- os.Signal) {}

// suspendProcess does nothing on a system without job control.
func suspendProcess(tcell.Screen) error { return nil }
