package tournament

import (
	"fmt"
	"io"
	"time"

	"minebus/core"
	"minebus/scripts/internal/companion"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
)

const moveGap, gameGap = 150 * time.Millisecond, 2 * time.Second

// watch plays the games one after another on the front end.
func (t *tournament) watch(stdout io.Writer) error {
	company, err := t.with.Find()
	if err != nil {
		return err
	}
	timeline, err := t.newMachine(t.config.Seed, true)
	if err != nil {
		return err
	}
	defer t.recorder.Finish()
	defer t.closePlayers()
	options := t.hostOptions(timeline, t.bots[0])
	options.MoveGap = moveGap
	return host.Show(t.catalogue, t.recorder, t.machine.FlatOut(), options, stdout, company.JoinShow, func(options host.Options) error {
		options.Audience = companion.Audience(company, options.Stage)
		return host.Exit(host.Watched(func() error {
			for seed := t.config.Seed; seed < t.config.Seed+t.games; seed++ {
				if seed > t.config.Seed {
					options.Stage.BeforeMove(gameGap)
					options.Stage.ClearMarks()
					if err := timeline.Apply(core.RebootEvent(seed, t.config.WithSeed(seed).Start)); err != nil {
						return err
					}
				}
				result, err := game.Play(t.rules, t.bots[0].player, options)
				if err != nil {
					return err
				}
				options.Print(fmt.Sprintf("The bot %s the game with seed %d.", map[bool]string{true: core.Won, false: core.Lost}[result.Won], seed))
			}
			return nil
		}))
	})
}
