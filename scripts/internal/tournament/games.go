package tournament

import (
	"minebus/core"
	"minebus/core/replay"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/bindings"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/mines"
)

// loadGame assembles the program, and finds the rules that it is played by.
func (t *tournament) loadGame() (err error) {
	t.rules = mines.Rules{}
	t.config.Program, err = t.machine.Assemble([]string{t.program})
	return err
}

// newMachine builds the machine for the game with a seed.
func (t *tournament) newMachine(seed int64, recorded bool) (*replay.Timeline, error) {
	m, err := t.catalogue.NewMachine(t.config.WithSeed(seed))
	if err != nil {
		return nil, err
	}
	_, err = minesweeper.Of(m)
	if recorded {
		return replay.Record(m, replay.Script, true), err
	}
	return replay.Unrecorded(m), err
}

// hostOptions are what an entrant plays a game with.
func (t *tournament) hostOptions(timeline *replay.Timeline, bot *entrant) host.Options {
	return host.Options{Timeline: timeline, Bindings: bindings.All, Script: bot.script, Limits: *t.limits, Args: t.args}
}

// board returns the size of a Minesweeper game, or "".
func (t *tournament) board(m *core.Machine) string {
	board, err := minesweeper.Of(m)
	if err != nil {
		return ""
	}
	return board.Size().String()
}
