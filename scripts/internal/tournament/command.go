// Package tournament is the command bot, which has bots play games.
//
// The parent process deals out ranges of games and keeps the tally (tally.go).
// Only workers run Lua (worker.go), so a bot can lose a game and nothing else.
package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/atomicfile"
	"minebus/core/cli"
	"minebus/core/filewatch"
	"minebus/core/guard"
	"minebus/core/launch"
	"minebus/core/load"
	"minebus/scripts/internal/companion"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/store"
)

type options struct {
	machine       load.Options
	limits        *host.Limits
	launcher      *launch.Launcher
	with          *companion.Flags
	program       string
	games         int64
	jobs          int
	show, json    bool
	recordLost    string
	perGame       string
	storeFiles    *store.Files
	learn, onSave bool
	lookAhead     bool
	referee       string // "" for the one that the program names
	maxMoves      int64
	messages      io.Writer // standard error
}

// A tournament is what the parent and its workers each make of the command line.
type tournament struct {
	options
	catalogue *load.Catalogue
	loaded    *load.Loaded // nil until the program has been sought
	config    core.Config
	names     []string
	bots      []*competitor
	rules     game.Rules
	args      []string

	rows        []row        // for --per-game
	unrecorded  error        // the first failure to keep a lost game
	nextSave    time.Time    // of the stores
	saves       *saveWatcher // nil without --watch
	sourcesSeen int          // how many Lua files have been passed on to saves
}

// Command makes the command bot.
func Command(c *load.Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "bot BOT... [-- ARG...]",
		Short: "Have bots play Minesweeper or another game, on every core",
		Long: `Have bots play Minesweeper, a Lua game or a program with a referee. Game i,
counted from 0, uses the seed plus i, and every bot gets the same games.`,
		Example: `  minebus bot best --board expert --games 1000
  minebus bot mine.lua simple exact --seed 1
  minebus bot mine.lua:edge=0.1 mine.lua:edge=0.2 --per-game games.jsonl
  minebus bot snake --program snake --games 20
  minebus bot mine.lua --seed 1234 --show`,
		Args:              cli.Needs("a bot, such as best or a Lua file"),
		ValidArgsFunction: cli.Complete(c, load.BotKind),
	}
	o := options{limits: host.AddLimitFlags(command), launcher: cli.AddLaunchFlags(c, command), with: companion.AddFlags(c, command), storeFiles: store.Flag(command)}
	readGameFlags := o.addGameFlags(c, command)
	flags := command.Flags()
	flags.Int64Var(&o.games, "games", 1000, "play `N` games with each bot; with --show or --record, one")
	flags.IntVar(&o.jobs, "jobs", 0, "play `N` games at once (default one for each core)")
	flags.BoolVar(&o.show, "show", false, "watch the bot in the terminal")
	flags.BoolVar(&o.json, "json", false, "print one JSON object for each bot")
	flags.StringVar(&o.recordLost, "record-lost", "", "keep a recording of each lost game in the folder `DIR`")
	flags.StringVar(&o.perGame, "per-game", "", "write a JSON line for each game of each bot to `FILE`")
	flags.BoolVar(&o.learn, "learn", false, "play the games in order, and keep what bots write in their store")
	flags.BoolVar(&o.lookAhead, "look-ahead", false, "let bots try moves and take them back, which can reveal what a game hides")
	flags.BoolVar(&o.onSave, "watch", false, "play the same games again whenever a bot, the referee or the program is saved")
	command.MarkFlagsMutuallyExclusive("show", "per-game")
	command.MarkFlagsMutuallyExclusive("record", "watch")
	command.MarkFlagsMutuallyExclusive("show", "json")
	command.MarkFlagsMutuallyExclusive("show", "record-lost")
	command.MarkFlagsMutuallyExclusive("record", "record-lost")

	command.RunE = func(_ *cobra.Command, args []string) error {
		if o.show {
			if err := cli.Guard(o.limits.Guard()); err != nil {
				return err
			}
		}
		if err := readGameFlags(args); err != nil {
			return err
		}
		t, err := newTournament(c, command, o)
		if err != nil {
			return err
		}
		return t.start(command)
	}
	return command
}

// start does this process's part.
func (t *tournament) start(command *cobra.Command) (err error) {
	problem := t.load()
	if t.onSave && !guard.IsWorker() {
		t.saves = &saveWatcher{}
		if t.saves.files, t.saves.saved, err = filewatch.NewSignalling(); err != nil {
			return fmt.Errorf("--watch: %w", err)
		}
		defer t.saves.files.Close()
		if t.followSources(); !t.saves.any {
			return cmp.Or(problem, errNothingToWatch)
		}
	}
	switch {
	case problem != nil && (t.saves == nil || t.show):
		return problem
	case t.show:
		return t.watch(command.Context(), command.OutOrStdout())
	case guard.IsWorker():
		return t.serve()
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if t.saves != nil {
		return t.rerun(ctx, command, problem)
	}
	return t.run(ctx, command)
}

func newTournament(c *load.Catalogue, command *cobra.Command, o options) (t *tournament, err error) {
	t, flags := &tournament{options: o, catalogue: c}, command.Flags()
	t.names, t.args = o.machine.Programs, o.machine.Args
	if (o.show || o.launcher.Recorder.Requested() || o.machine.Code != "") && !flags.Changed("games") {
		t.games = 1
	}
	switch {
	case t.games < 1:
		return nil, fmt.Errorf("--games %d: give 1 or more", t.games)
	case t.games > 1 && o.machine.Code != "":
		return nil, errors.New("a code names one game, so leave out --games")
	case o.jobs < 1 && flags.Changed("jobs"):
		return nil, fmt.Errorf("--jobs %d: give 1 or more", o.jobs)
	case !o.show && o.with.Given():
		return nil, errors.New("--with needs --show: a companion looks on while a bot is watched")
	case o.show && len(t.names) > 1:
		return nil, errors.New("--show watches one bot at a time")
	case o.launcher.Recorder.Requested() && !o.show && t.games*int64(len(t.names)) > 1:
		return nil, errors.New("--record is for one game of one bot; to keep games of a tournament, use --record-lost DIR")
	}
	if o.learn {
		t.jobs = 1
	}
	if !slices.ContainsFunc([]string{"program", "code", "board", "mode", "daily"}, flags.Changed) {
		return t, t.chooseCartridge()
	}
	return t, nil
}

// load reads the bots, the program and the stores.
func (t *tournament) load() error {
	for _, name := range t.names {
		bot, err := t.newCompetitor(name)
		if err != nil {
			return err
		}
		t.bots = append(t.bots, bot)
	}
	if guard.IsWorker() {
		t.messages = io.Discard // the parent has shown the warnings
	}
	nameFiles(t.bots)
	if err := t.loadGame(); err != nil {
		return err
	}
	return t.readStores()
}

// run is the parent's part.
func (t *tournament) run(ctx context.Context, command *cobra.Command) error {
	if err := t.checkOutputs(); err != nil {
		return err
	}
	defer t.unlockStores()
	if err := t.lockStores(ctx); err != nil {
		return err
	}
	freeRoom := t.reserveRoom()
	tally, err := t.playAll(ctx, command.ErrOrStderr())
	freeRoom()
	unsaved := t.saveStores()
	if err != nil && ctx.Err() == nil {
		return err
	}
	unsaved = errors.Join(unsaved, t.writeRows(tally))
	write := tally.writeTable
	if t.json {
		write = tally.writeJSON
	}
	screen := command.OutOrStdout()
	if t.perGame == atomicfile.Stdout && !t.json {
		screen = command.ErrOrStderr()
	}
	switch err := errors.Join(write(screen), unsaved, t.unrecorded); {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return &cli.ExitError{Status: cli.StatusInterrupted, Err: fmt.Errorf("stopped after %d of %d games", tally.games, t.games)}
	case tally.someBotNeverWorked():
		return &cli.ExitError{Status: cli.StatusFailed}
	}
	return nil
}
