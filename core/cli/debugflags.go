package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"minebus/core/session"
)

// debugFlags are the flags that start a session in the debugger.
type debugFlags struct {
	stopped bool
	breaks  []string
}

func addDebugFlags(command *cobra.Command) *debugFlags {
	f := &debugFlags{}
	command.Flags().BoolVar(&f.stopped, "debug", false, "open the debugger before the first instruction")
	command.Flags().StringArrayVar(&f.breaks, "break", nil, "set a breakpoint at a `PLACE`: a label, a line or FILE:LINE, perhaps with a condition, as in 'loop if $t0 == 5'; repeatable")
	return f
}

func (f *debugFlags) apply(s *session.Session) error {
	for _, place := range f.breaks {
		if err := s.BreakAt(place); err != nil {
			return fmt.Errorf("--break %s: %w", place, err)
		}
	}
	if f.stopped {
		return s.Break()
	}
	return nil
}
