// Package tournament is the command bot, which has Lua bots play Minesweeper.
//
// The parent process deals out ranges of games and keeps the tally (tally.go).
// Only workers run Lua (worker.go), so a bot can lose a game and nothing else.
package tournament

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/guard"
	"minebus/scripts/internal/companion"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
)

// Kind is the kind of shelf that holds the built-in bots.
const Kind = "bot"

type options struct {
	machine    *cli.MachineFlags
	limits     *host.Limits
	recorder   *cli.Recorder
	with       *companion.Flags
	program    string
	games      int64
	jobs       int
	show, json bool
	recordLost string
}

// A tournament is what the parent and its workers each make of the command line.
type tournament struct {
	options
	catalogue *cli.Catalogue
	config    core.Config
	names     []string
	bots      []*entrant
	rules     game.Rules
	args      []string
}

// Command makes the command bot.
func Command(c *cli.Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "bot BOT... [-- ARG...]",
		Short: "Have Lua bots play Minesweeper, on every core",
		Long: `Have Lua bots play Minesweeper, on every core. Game i, counted from 0, uses
the seed plus i, and every bot gets the same games.`,
		Example: `  minebus bot best --board expert --games 1000
  minebus bot mine.lua simple exact --seed 1
  minebus bot mine.lua --seed 1234 --show`,
		Args:              cli.Needs("a bot, such as best or a Lua file"),
		ValidArgsFunction: c.Complete(Kind),
	}
	o := options{machine: c.AddMachineFlags(command), limits: host.AddLimitFlags(command), recorder: cli.AddRecordFlags(command)}
	o.with = companion.AddFlags(c, command)
	flags := command.Flags()
	flags.Int64Var(&o.games, "games", 1000, "play `N` games with each bot; with --show or --record, one")
	flags.StringVar(&o.program, "program", c.DefaultProgram, "play on this `PROGRAM`")
	flags.IntVar(&o.jobs, "jobs", 0, "play `N` games at once (default one for each core)")
	flags.BoolVar(&o.show, "show", false, "watch the bot in the terminal")
	flags.BoolVar(&o.json, "json", false, "print one JSON object for each bot")
	flags.StringVar(&o.recordLost, "record-lost", "", "keep a recording of each lost game in the folder `DIR`")
	cli.CompleteFlag(command, "program", c.BuiltIns(cli.ProgramKind), cobra.ShellCompDirectiveDefault)
	command.MarkFlagsMutuallyExclusive("show", "json")
	command.MarkFlagsMutuallyExclusive("show", "record-lost")
	command.MarkFlagsMutuallyExclusive("record", "record-lost")

	command.RunE = func(_ *cobra.Command, args []string) error {
		if o.show {
			if err := cli.Guard(o.limits.Guard()); err != nil {
				return err
			}
		}
		t, err := newTournament(c, command, o, args)
		switch {
		case err != nil:
			return err
		case o.show:
			return t.watch(command.OutOrStdout())
		case guard.IsWorker():
			return t.serve()
		}
		return t.run(command)
	}
	return command
}

func newTournament(c *cli.Catalogue, command *cobra.Command, o options, args []string) (t *tournament, err error) {
	t, flags := &tournament{options: o, catalogue: c}, command.Flags()
	t.names, t.args = o.machine.Split(args)
	if (o.show || o.recorder.Requested()) && !flags.Changed("games") {
		t.games = 1
	}
	switch {
	case t.games < 1:
		return nil, fmt.Errorf("--games %d: give 1 or more", t.games)
	case o.jobs < 1 && flags.Changed("jobs"):
		return nil, fmt.Errorf("--jobs %d: give 1 or more", o.jobs)
	case !o.show && o.with.Given():
		return nil, errors.New("--with needs --show: a companion looks on while a bot is watched")
	case o.show && len(t.names) > 1:
		return nil, errors.New("--show watches one bot at a time")
	case o.recorder.Requested() && !o.show && t.games*int64(len(t.names)) > 1:
		return nil, errors.New("--record is for one game of one bot; to keep games of a tournament, use --record-lost DIR")
	}
	for _, name := range t.names {
		bot, err := t.newEntrant(name)
		if err != nil {
			return nil, err
		}
		t.bots = append(t.bots, bot)
	}
	if t.config, err = o.machine.Config(); err != nil {
		return nil, err
	}
	if guard.IsWorker() {
		command.SetErr(io.Discard) // the parent has shown the warnings
	}
	t.config.Files = "" // or games could affect each other
	return t, t.loadGame()
}

// run is the parent's part.
func (t *tournament) run(command *cobra.Command) error {
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	tally, err := t.playAll(ctx, command.ErrOrStderr())
	if err != nil && ctx.Err() == nil {
		return err
	}
	write := tally.writeTable
	if t.json {
		write = tally.writeJSON
	}
	switch err := write(command.OutOrStdout()); {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return &cli.ExitError{Status: cli.StatusInterrupted, Err: fmt.Errorf("stopped after %d of %d games", tally.games, t.games)}
	case tally.someBotNeverWorked():
		return &cli.ExitError{Status: cli.StatusFailed}
	}
	return nil
}
