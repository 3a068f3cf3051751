package scripts

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"minebus/core/cli"
	"minebus/core/session"
	"minebus/core/text"
	"minebus/scripts/internal/host"
)

// moveGap is a pace at which a person can follow a script's clicks.
const moveGap = 300 * time.Millisecond

func scriptCommand(c *cli.Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "script FILE.lua [PROGRAM [FILE...]] [-- ARG...]",
		Short: "Drive a program with a Lua script",
		Example: `  minebus script clicks.lua
  minebus script check.lua minesweeper_game.asm --seed 7
  minebus script puzzle --show`,
		Args:              cli.Needs("a Lua file"),
		ValidArgsFunction: c.Complete(scriptKind, cli.ProgramKind),
	}
	flags, limits := c.AddMachineFlags(command), host.AddLimitFlags(command)
	show := command.Flags().Bool("show", false, "play it in the terminal, and take over when it ends")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if done, err := cli.Guard(limits.Guard()); done {
			return err
		}
		file, err := c.Find(scriptKind, args[0])
		if err != nil {
			return err
		}
		script, err := host.Load(file)
		if err != nil {
			return err
		}
		args = args[1:]
		if files, _ := flags.Split(args); len(files) == 0 && script.Program() != "" {
			args = slices.Insert(args, 0, script.Program())
		}
		config, err := flags.Load(args)
		if err != nil {
			return err
		}
		machine, err := c.NewMachine(config)
		if err != nil {
			return err
		}
		defer machine.Close()
		options := host.Options{Machine: machine, Script: script, Limits: *limits, Args: config.Args}
		if *show {
			return showScript(c, session.New(machine, flags.FlatOut()), options, command.OutOrStdout())
		}
		options.Print = func(line string) { fmt.Fprintln(command.OutOrStdout(), text.Safe(line)) }
		return runScript(options)
	}
	return command
}

func runScript(options host.Options) error {
	h := host.New(options)
	defer h.Close()
	return host.Watched(func() error {
		if err := h.Start(); err != nil {
			return host.Exit(err)
		}
		return host.Exit(h.RunScript())
	})
}

// showScript plays a script on the front end. What it printed and how it ended
// are reported again afterwards, when the screen is gone.
func showScript(c *cli.Catalogue, s *session.Session, options host.Options, stdout io.Writer) error {
	const mostKept = 1 << 20
	if err := c.CheckFrontend(); err != nil {
		return err
	}
	var printed strings.Builder
	var failure error
	s.Direct(func(stage *session.Stage) {
		options.Stage, options.MoveGap = stage, moveGap
		options.Print = func(line string) {
			if stage.Print(line); printed.Len() < mostKept {
				printed.WriteString(text.Safe(line) + "\n")
			}
		}
		if failure = runScript(options); failure != nil {
			first, _, _ := strings.Cut(failure.Error(), "\n")
			s.Notify(first)
		}
	})
	err := c.Frontend.Show(s)
	fmt.Fprint(stdout, printed.String())
	if err != nil {
		return err
	}
	return failure
}
