//go:build !unix

package tcellview

import "github.com/gdamore/tcell/v2"

// suspendProcess does nothing on a system without job control.
func suspendProcess(tcell.Screen) error { return nil }
