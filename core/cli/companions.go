package cli

import (
	"github.com/spf13/cobra"

	"minebus/core/session"
)

// CompanionKind is the kind of shelf that holds the built-in companions.
const CompanionKind = "companion"

// A Company attaches companions to a session, and returns what to call when it is over.
type Company func(*session.Session) (leave func())

// addCompanionFlags returns a function to call before anything is recorded, so
// that a mistyped name leaves nothing behind.
func (c *Catalogue) addCompanionFlags(command *cobra.Command) (find func() (Company, error)) {
	if c.Companions != nil {
		return c.Companions(c, command)
	}
	nobody := func(*session.Session) func() { return func() {} }
	return func() (Company, error) { return nobody, nil }
}
