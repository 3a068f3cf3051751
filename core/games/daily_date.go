package games

import (
	"time"

	"minebus/core"
)

// isTodays reports whether a daily board is that of the UTC day on which its game began or ends.
func isTodays(game core.Summary, now time.Time) bool {
	began := now.Add(-time.Duration(game.Seconds * float64(time.Second)))
	return game.Daily == now.UTC().Format(time.DateOnly) || game.Daily == began.UTC().Format(time.DateOnly)
}
