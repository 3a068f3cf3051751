package games

import (
	"strconv"

	"minebus/core"
	"minebus/core/replay"
)

// A source tells a Keeper how the games stand: the machine's devices, or a referee.
type source interface {
	// hasGames reports whether there are games, or may come to be.
	hasGames() bool
	// update is called whenever the machine may have changed.
	update()
	// rewound is called after an undo or a load.
	rewound()
	// latest describes the last game that has begun, or else the first.
	latest() (core.Summary, bool)
	// next describes the game on show, if that has yet to begin.
	next() (core.Summary, bool)
	// begun reports whether the game on show has begun.
	begun() bool
	// dealt reports whether the game on show has anything to give away. It may be slow.
	dealt() bool
	// name tells the game with an index from the others of its run.
	name(game int) string
}

// A SecretKeeper is a core.Summarizer whose game hides something, such as mines.
// Until the secret is dealt, help, the debugger and an undo cost the player nothing.
type SecretKeeper interface {
	// Dealt reports whether what is hidden has been decided. It may be slow.
	Dealt() bool
	// SummaryOnShow describes the game on show, even before its first move.
	SummaryOnShow(thorough bool) (core.Summary, bool)
}

// devices is the source of the games that a device sums up.
type devices struct{ machine *core.Machine }

func (devices) update()                        {}
func (devices) rewound()                       {}
func (devices) name(game int) string           { return strconv.Itoa(game + 1) }
func (d devices) latest() (core.Summary, bool) { return d.machine.Summary(false) }

func (d devices) hasGames() bool {
	_, isGame := d.latest()
	return isGame || core.DeviceOf[SecretKeeper](d.machine) != nil
}

func (d devices) next() (core.Summary, bool) {
	if keeper := core.DeviceOf[SecretKeeper](d.machine); keeper != nil {
		return keeper.SummaryOnShow(false)
	}
	return core.Summary{}, false
}

func (d devices) begun() bool {
	_, begun := replay.BegunGame(d.machine)
	return begun
}

func (d devices) dealt() bool {
	keeper := core.DeviceOf[SecretKeeper](d.machine)
	return keeper == nil || keeper.Dealt()
}
