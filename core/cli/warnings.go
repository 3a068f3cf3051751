package cli

import (
	"fmt"
	"io"

	"minebus/core"
)

// PrintWarnings writes a line for each of a machine's warnings.
func PrintWarnings(w io.Writer, m *core.Machine) {
	for _, warning := range m.Warnings() {
		fmt.Fprintln(w, warning)
	}
}
