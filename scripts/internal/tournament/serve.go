package tournament

import (
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"minebus/core/cli"
	"minebus/core/launch"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/text"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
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
one error.`,
		Example: `  echo '{"reset":42}' | minebus serve --board expert`,
		Args:    cobra.NoArgs,
	}
	o := options{limits: host.AddLimitFlags(command), launcher: &launch.Launcher{Recorder: &library.Recorder{}}}
	readGameFlags := o.addGameFlags(c, command)
	command.RunE = func(*cobra.Command, []string) error {
		if err := cli.Guard(o.limits.Guard()); err != nil {
			return err
		}
		if err := readGameFlags(nil); err != nil {
			return err
		}
		t := &tournament{options: o, catalogue: c}
		return t.serveClient(command)
	}
	return command
}

func (t *tournament) serveClient(command *cobra.Command) error {
	if err := t.loadGame(); err != nil {
		return err
	}
	// A machine that cannot be built is the command line's fault, so it is said at once.
	w := &worker{tournament: t}
	if _, err := w.boot(t.config.Seed); err != nil {
		return err
	}
	debug.SetGCPercent(gcPercent)
	return wire.Serve(command.InOrStdin(), command.OutOrStdout(), t.config.Seed, func(seed int64) (game.Game, error) {
		if _, err := w.boot(seed); err != nil {
			return nil, err
		}
		options := t.hostOptions(w.timeline, &competitor{})
		stderr := text.SafeWriter(command.ErrOrStderr())
		options.Print = func(line string) { _, _ = io.WriteString(stderr, line+"\n") }
		return t.rules.Start(options)
	})
}
