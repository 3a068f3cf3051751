package replay

import "time"

const (
	// instant is less than lies between any two moves of a hand.
	instant = 10 * time.Millisecond
	// PacedGap is the time that Pace gives to a move that took none.
	PacedGap = 150 * time.Millisecond
	// PaceNote is what an export says if Pace has changed any of its times.
	PaceNote = "Moves that took no time are paced 0.15 s apart, so that they can be watched"
)

// Pace returns the time that an export shows between two moves, given the time
// that passed. Only a script's moves that took no time are slowed down, and
// not in a game in Lua, whose moves come with its frames.
func (h *Header) Pace(passed time.Duration) time.Duration {
	if h.Player == Script && passed < instant && !h.IsLuaGame() {
		return PacedGap
	}
	return passed
}
