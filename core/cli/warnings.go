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

// PrintViolations writes a line for each violation that a machine has found.
func PrintViolations(w io.Writer, m *core.Machine) {
	for _, violation := range m.Violations() {
		fmt.Fprintln(w, violation.Report(m.Program()))
	}
}
