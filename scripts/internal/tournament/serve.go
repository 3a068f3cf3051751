package tournament

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"

	"github.com/spf13/cobra"

	"minebus/core/cli"
	"minebus/core/launch"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/text"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/gym"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/referee"
	"minebus/scripts/internal/wire"
)

// ServeCommand makes the command serve, which has a tournament's games and no competitor.
func ServeCommand(c *load.Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Let another program play, in JSON lines",
		Long: `Let another program play, in JSON lines on standard input and output.
{"reset":SEED} starts the game that bot plays with that seed, and
{"moves":[["left",2,3]]} makes moves. Each line is answered with one turn or
one error. With --envs it plays many games at once, for the Python package.`,
		Example: `  echo '{"reset":42}' | minebus serve --board expert`,
		Args:    cobra.NoArgs,
	}
	o := options{limits: host.AddLimitFlags(command), launcher: &launch.Launcher{Recorder: &library.Recorder{}}}
	readGameFlags := o.addGameFlags(c, command)
	var batch gym.Options
	flags := command.Flags()
	flags.IntVar(&batch.Count, "envs", 0, "play `N` games in batches, and answer in bytes")
	flags.BoolVar(&batch.Pixels, "pixels", false, "with --envs, observe the display's pixels")
	flags.StringVar(&batch.Recordings, "record-games", "", "with --envs, keep a recording of each game in the folder `DIR`")
	command.RunE = func(*cobra.Command, []string) error {
		switch {
		case flags.Changed("envs") && (batch.Count < 1 || batch.Count > gym.MostEnvs):
			return fmt.Errorf("--envs %d: give 1 to %d", batch.Count, gym.MostEnvs)
		case batch.Count == 0 && (batch.Pixels || batch.Recordings != ""):
			return errors.New("--pixels and --record-games need --envs")
		}
		if err := cli.Guard(o.limits.Guard()); err != nil {
			return err
		}
		if err := readGameFlags(nil); err != nil {
			return err
		}
		t := &tournament{options: o, catalogue: c}
		return t.serveClient(command, batch)
	}
	return command
}

func (t *tournament) serveClient(command *cobra.Command, batch gym.Options) error {
	if err := t.loadGame(); err != nil {
		return err
	}
	// A machine that cannot be built is the command line's fault, so it is said at once.
	w := &worker{tournament: t}
	if err := w.boot(t.config.Seed); err != nil {
		return err
	}
	debug.SetGCPercent(gcPercent)
	var printing sync.Mutex
	stderr := text.SafeWriter(command.ErrOrStderr())
	player := func(timeline *replay.Timeline) host.Options {
		options := t.hostOptions(timeline, &competitor{})
		options.Print = func(line string) {
			printing.Lock()
			defer printing.Unlock()
			_, _ = io.WriteString(stderr, line+"\n")
		}
		return options
	}
	if batch.Count > 0 {
		batch.Config, batch.Refereed = t.config, t.refereeName() != ""
		batch.NewMachine, batch.NewRules, batch.Player = t.newMachine, t.copyRules, player
		return gym.Serve(command.InOrStdin(), command.OutOrStdout(), batch)
	}
	return wire.Serve(command.InOrStdin(), command.OutOrStdout(), t.config.Seed, func(seed int64) (game.Game, error) {
		if err := w.boot(seed); err != nil {
			return nil, err
		}
		return t.rules.Start(player(w.timeline))
	})
}

// copyRules returns the rules for use on another goroutine.
func (t *tournament) copyRules() game.Rules {
	rules, refereed := t.rules.(referee.Rules)
	if !refereed {
		return t.rules
	}
	rules.Script = rules.Script.Copy()
	return rules
}
