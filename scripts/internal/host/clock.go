package host

import (
	"time"

	"minebus/core"
)

// clock is the time that os tells. A program may draw its secrets from the time
// of day, and the ticks that a move takes may betray them, so a host that cannot
// reach the machine has a date of its own and whole milliseconds.
func (h *Host) clock() (start time.Time, elapsed time.Duration) {
	config, elapsed := h.machine.Config(), h.machine.Duration(h.machine.Clock())
	if !h.seesMachine {
		config = config.WithSeed(int64(core.Mix(config.Seed, "date of a bot", 0)))
		elapsed = elapsed.Truncate(time.Millisecond)
	}
	return time.UnixMilli(config.Start), elapsed
}
