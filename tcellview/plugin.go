// Package tcellview is the terminal front end.
package tcellview

import "minebus/core/cli"

// Plugin makes the terminal the console's front end.
func Plugin(*cli.Catalogue) {}
