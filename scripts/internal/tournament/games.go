package tournament

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/replay"
	"minebus/core/text"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/bindings"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/mines"
	"minebus/scripts/internal/referee"
)

// gameFlags say by what rules a program is played.
type gameFlags struct {
	command  *cobra.Command
	referee  string
	maxMoves int64
}

func addGameFlags(c *cli.Catalogue, command *cobra.Command) *gameFlags {
	f := &gameFlags{command: command}
	command.Flags().StringVar(&f.referee, "referee", "", "play by this `REFEREE`, a Lua file or a built-in, whichever the program names")
	command.Flags().Int64Var(&f.maxMoves, "max-moves", 0, fmt.Sprintf("cut a game with a referee off after `N` moves (default the referee's limit, or %d)", referee.DefaultLimit))
	cli.CompleteFlag(command, "referee", c.BuiltIns(cli.RefereeKind), cobra.ShellCompDirectiveDefault)
	return f
}

// loadGame assembles the program, and finds the rules that it is played by.
// Its comments are obeyed only if it has a referee or is a cartridge.
func (t *tournament) loadGame() (err error) {
	if t.config.Program, err = t.machine.Assemble([]string{t.program}); err != nil {
		return err
	}
	first := t.machine.First()
	file, refereed, err := t.findReferee(first)
	switch limited := t.game.command.Flags().Changed("max-moves"); {
	case err != nil:
		return err
	case limited && t.game.maxMoves < 1:
		return fmt.Errorf("--max-moves %d: give 1 or more", t.game.maxMoves)
	case limited && !refereed:
		return errors.New("--max-moves is for a game with a referee, which --referee FILE.lua gives it")
	case !refereed:
		t.rules = mines.Rules{}
		if first.InCartridge() {
			_, err = t.catalogue.DevicesInComments(&t.config, first)
		}
		return err
	}
	script, err := host.Load(file)
	if err != nil {
		return usageError("the referee cannot be loaded: %w", err)
	}
	t.rules = referee.Rules{Script: script, Limit: t.game.maxMoves}
	notes, err := t.catalogue.DevicesInComments(&t.config, first)
	for _, note := range notes {
		_, _ = io.WriteString(t.game.command.ErrOrStderr(), text.Safe(note)+" (--device overrides it)\n")
	}
	return err
}

func (t *tournament) findReferee(program cli.File) (file cli.File, found bool, err error) {
	if t.game.command.Flags().Changed("referee") {
		if file, err = t.catalogue.Find(cli.RefereeKind, t.game.referee); err != nil {
			err = fmt.Errorf("--referee %w", err)
		}
		return file, true, err
	}
	if file, found, err = t.catalogue.Referee(t.config.Program, program); err != nil {
		err = usageError("%w\nTo play by another referee, give --referee FILE.lua", err)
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
	return t.config.Devices[i].Options[core.DailyMode]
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

// hostOptions are what an entrant plays a game with.
func (t *tournament) hostOptions(timeline *replay.Timeline, bot *entrant) host.Options {
	return host.Options{Timeline: timeline, Bindings: bindings.All, Script: bot.script, Limits: *t.limits, Args: t.args}
}

// board returns the size of a Minesweeper game, or "".
func (t *tournament) board(m *core.Machine) string {
	board, err := minesweeper.Of(m)
	if err != nil || t.refereeName() != "" && !board.Ready() {
		return ""
	}
	return board.Size().String()
}
