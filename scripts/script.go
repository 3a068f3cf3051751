package scripts

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	lua "github.com/yuin/gopher-lua"

	"minebus/core/cli"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/text"
	"minebus/scripts/internal/bindings"
	"minebus/scripts/internal/companion"
	"minebus/scripts/internal/expect"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/store"
)

func scriptCommand(c *load.Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "script FILE.lua [PROGRAM [FILE...]] [-- ARG...]",
		Short: "Drive a program with a Lua script or a list of clicks",
		Example: `  minebus script clicks.lua
  minebus script check.lua minesweeper_game.asm --seed 7
  minebus script clicks.csv --seed 7 --show
  minebus script puzzle --show`,
		Args:              cli.Needs("a Lua file"),
		ValidArgsFunction: cli.Complete(c, scriptKind, load.ProgramKind),
	}
	flags, limits := cli.AddMachineFlags(c, command), host.AddLimitFlags(command)
	flags.AddCheckFlag()
	flags.AddCodeFlag()
	launcher := cli.AddLaunchFlags(c, command)
	recorder := launcher.Recorder
	stores := store.Flag(command)
	show := command.Flags().Bool("show", false, "play it in the terminal, and take over when it ends")
	with := companion.AddFlags(c, command)
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		if err := cli.Guard(limits.Guard()); err != nil {
			return err
		}
		lua51.CollectLazily()
		file, err := c.Find(scriptKind, args[0])
		if err != nil {
			return err
		}
		script, err := loadScript(file)
		if err != nil {
			return err
		}
		company, err := with.Find()
		if err != nil {
			return err
		}
		play := func(options host.Options) error {
			return company.Direct(options, func(h *host.Host) error { return runScript(h, options) })
		}
		args = args[1:]
		if files, _ := flags.Split(args); len(files) == 0 {
			args = slices.Concat(script.Programs(), args)
		}
		if err := setAskedFlags(command, script); err != nil {
			return err
		}
		gap, err := askedPace(script)
		if err != nil {
			return err
		}
		loaded, err := flags.Load(args)
		if err != nil {
			return err
		}
		config := loaded.Config
		machine, err := c.NewMachine(config)
		if err != nil {
			return err
		}
		defer machine.Close()
		defer func() { err = recorder.Conclude(err) }()
		options := host.Options{Timeline: replay.Unrecorded(machine), Bindings: bindings.All, Script: script, Limits: *limits, Args: loaded.Options.Args, MoveGap: gap}
		options.PaceQueued = script.Asks("pace") != ""
		if options.Store, err = stores.Open(file); err != nil {
			return err
		}
		defer func() { err = closeStore(options.Store, err) }()
		if !*show {
			defer stores.CatchSignals()()
		}
		if *show || recorder.Requested() || company.Needed(script) {
			options.Timeline = replay.Record(machine, replay.Script, loaded.Options.Seed != nil)
		}
		if *show {
			if config.Check {
				defer cli.PrintViolations(command.ErrOrStderr(), machine)
			}
			launcher.FlatOut, company.Running = flags.FlatOut(), func() *load.Loaded { return loaded }
			return host.Show(launcher, options, command.OutOrStdout(), company.JoinShow, play)
		}
		if recorder.Requested() {
			if err := recorder.Start(options.Timeline); err != nil {
				return err
			}
		}
		options.Stdout, options.Stderr = text.SafeWriter(command.OutOrStdout()), text.SafeWriter(command.ErrOrStderr())
		options.Print = func(line string) { fmt.Fprintln(options.Stdout, line) }
		defer cli.PrintWarnings(command.ErrOrStderr(), machine)
		return company.Headless(options, command.ErrOrStderr(), play)
	}
	return command
}

// closeStore saves the store of a run that has ended with an error, or with nil.
func closeStore(s *store.Store, runErr error) error {
	err := s.Close()
	notes := s.TakeNotes()
	if err != nil && runErr != nil {
		notes = append(notes, err.Error())
	}
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, text.Safe(note))
	}
	return cmp.Or(runErr, host.Exit(err))
}

func runScript(h *host.Host, options host.Options) error {
	return host.Watched(func() error {
		expect.Install(h)
		h.RequireStart(nil)
		err := h.Finish(h.RunScript())
		switch name := options.Script.Name(); {
		case err != nil && strings.Contains(err.Error(), "call global 'test'"):
			err = fmt.Errorf("%w\nIf this is a scenario, run it with: minebus test %s", err, name)
		case err == nil && h.Lua.Global("play").Type() == lua.LTFunction && len(h.Moves()) == 0 && options.Stage == nil:
			fmt.Fprintln(os.Stderr, text.Safe(fmt.Sprintf("%s defines play and makes no move; if it is a bot, run it with: minebus bot %[1]s", name)))
		}
		return host.Exit(err)
	})
}
