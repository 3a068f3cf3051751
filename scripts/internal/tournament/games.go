package tournament

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/source"
	"minebus/core/text"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/bindings"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/mines"
	"minebus/scripts/internal/referee"
)

// padReferee is the built-in referee of a Lua game that names none.
const padReferee = "pad"

// addGameFlags adds the flags that say what is played, and by what rules. The function
// that it returns puts them in the options, with the command's arguments as Programs and Args.
func (o *options) addGameFlags(c *load.Catalogue, command *cobra.Command) (read func(args []string) error) {
	machine, flags := cli.AddMachineFlags(c, command), command.Flags()
	flags.StringVar(&o.program, "program", c.DefaultProgram, "play on this `PROGRAM`")
	flags.StringVar(&o.referee, "referee", "", "play by this `REFEREE`, a Lua file or a built-in, whichever the program names")
	flags.Int64Var(&o.maxMoves, "max-moves", 0, fmt.Sprintf("cut a game with a referee off after `N` moves (default the referee's limit, or %d)", referee.DefaultLimit))
	cli.CompleteFlag(command, "program", c.BuiltIns(load.ProgramKind), cobra.ShellCompDirectiveDefault)
	cli.CompleteFlag(command, "referee", c.BuiltIns(load.RefereeKind), cobra.ShellCompDirectiveDefault)
	if command.Name() == "bot" {
		machine.AddCodeFlag()
		command.MarkFlagsMutuallyExclusive("code", "program")
	}
	return func(args []string) (err error) {
		if flags.Changed("max-moves") && o.maxMoves < 1 {
			return fmt.Errorf("--max-moves %d: give 1 or more", o.maxMoves)
		}
		o.messages, o.launcher.FlatOut = command.ErrOrStderr(), machine.FlatOut()
		o.machine, err = machine.Options(args)
		return err
	}
}

// loadGame assembles the program, and finds the rules that it is played by.
// Its comments are obeyed only if it has a referee or is a cartridge.
func (t *tournament) loadGame() (err error) {
	options := t.machine
	options.Programs, options.Args = []string{t.program}, nil
	if options.Code != "" {
		options.Programs = nil
	}
	t.loaded, err = t.catalogue.Build(options)
	t.loaded.Config.Files = "" // or games could affect each other
	defer func() { t.config = t.loaded.Config }()
	if cli.PrintNotes(t.messages, t.loaded, err); err != nil {
		return err
	}
	if options.Code != "" {
		t.program = source.Stem(t.loaded.Config.Program.Name)
	}
	file, refereed, err := t.findReferee()
	switch {
	case err != nil:
		return err
	case t.maxMoves > 0 && !refereed:
		return errors.New("--max-moves is for a game with a referee, which --referee FILE.lua gives it")
	case !refereed:
		t.rules = mines.Rules{}
		if t.loaded.Main.InCartridge() {
			return t.loaded.AttachDevices()
		}
		return nil
	}
	script, err := host.Load(file)
	if err != nil {
		return usageError("the referee cannot be loaded: %w", err)
	}
	t.rules = referee.Rules{Script: script, Limit: t.maxMoves}
	err = t.loaded.AttachDevices()
	for _, note := range t.loaded.DeviceNotes {
		fmt.Fprintln(t.messages, text.Safe(note)+" (--device overrides it)")
	}
	return err
}

// filesRead returns the files on disk that the program and its devices were sought in.
func (t *tournament) filesRead() []string {
	if t.loaded == nil {
		return nil
	}
	return t.loaded.FilesRead()
}

func (t *tournament) findReferee() (file source.File, found bool, err error) {
	if t.referee != "" {
		if file, err = t.catalogue.Find(load.RefereeKind, t.referee); err != nil {
			err = fmt.Errorf("--referee %w", err)
		}
		return file, true, err
	}
	if file, found, err = t.loaded.Referee(); err != nil {
		err = usageError("%w\nTo play by another referee, give --referee FILE.lua", err)
	}
	if err == nil && !found && t.loaded.Config.IsLuaGame() {
		file, found = t.catalogue.BuiltIn(load.RefereeKind, padReferee)
	}
	return file, found, err
}

// usageError keeps the words around an error that has a status of its own.
func usageError(format string, args ...any) error {
	return &cli.ExitError{Status: cli.StatusUsage, Err: fmt.Errorf(format, args...)}
}

// refereeName returns the file of the game's referee, or "".
func (t *tournament) refereeName() string {
	if rules, refereed := t.rules.(referee.Rules); refereed {
		return rules.Script.Name()
	}
	return ""
}

// daily returns the date of the one board that every game is on, or "".
func (t *tournament) daily() string {
	i := slices.IndexFunc(t.config.Devices, func(spec core.DeviceSpec) bool { return spec.Name == minesweeper.DealerName })
	if i < 0 {
		return ""
	}
	return t.config.Devices[i].Options["daily"]
}

// newMachine builds the machine for the game with a seed.
func (t *tournament) newMachine(seed int64, recorded bool) (*replay.Timeline, error) {
	m, err := t.catalogue.NewMachine(t.config.WithSeed(seed))
	if err != nil {
		return nil, err
	}
	if _, err := minesweeper.Of(m); err != nil && t.refereeName() == "" {
		return nil, fmt.Errorf("%w%s", err, mines.NeedsReferee)
	}
	if recorded {
		return replay.Record(m, replay.Script, true), nil
	}
	return replay.Unrecorded(m), nil
}

// hostOptions are what a competitor plays a game with.
func (t *tournament) hostOptions(timeline *replay.Timeline, bot *competitor) host.Options {
	return host.Options{Timeline: timeline, Bindings: bindings.All, Script: bot.script, Limits: *t.limits, Args: t.args, LookAhead: t.lookAhead}
}

// board returns the size of a Minesweeper game, or "".
func (t *tournament) board(m *core.Machine) string {
	board, err := minesweeper.Of(m)
	if err != nil || t.refereeName() != "" && !board.Ready() {
		return ""
	}
	return board.Size().String()
}
