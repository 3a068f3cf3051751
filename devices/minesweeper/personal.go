package minesweeper

import "minebus/core/cli"

// addSettings lets a person choose the keys of the game.
func addSettings(c *cli.Catalogue) {
	c.Schema.Actions = append(c.Schema.Actions, openAction, flagAction, chordAction, resetAction, retryAction, chooseAction)
}
