package minesweeper

import (
	"strings"

	"minebus/core/load"
)

const boardOption = "board"

// Plugin adds the display, attached by default, and the --board flag.
func Plugin(c *load.Catalogue) {
	c.Schema.Actions = append(c.Schema.Actions, openAction, flagAction, chordAction, resetAction, retryAction, chooseAction)
	for _, p := range presets {
		if !strings.HasPrefix(p.size.String(), p.name) {
			c.BoardNames[p.size.String()] = p.name
		}
	}
	c.Devices = append(c.Devices, load.DeviceType{
		Name:   Name,
		About:  "the Minesweeper display at 0xffff8000, with clicks in $t9",
		New:    New,
		Attach: load.ByDefault,
		Flags: []load.DeviceFlag{{
			Name:    boardOption,
			Usage:   "Minesweeper board: `COLSxROWS/MINES`, 8x8, 12x12, 16x16, beginner, intermediate or expert",
			Choices: presetNames(),
			Check:   func(value string) error { _, err := ParseSize(value, Classic); return err }, // the mode is not known yet
		}},
	})
}
