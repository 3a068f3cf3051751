package launch

import (
	"minebus/core"
	"minebus/core/load"
)

// CodeOf returns the code of the game on show, or "" if it has none or is not over.
func CodeOf(_ *load.Catalogue, m *core.Machine) string {
	if game, ok := m.Summary(false); ok && !game.Past {
		return game.Code
	}
	return ""
}
