package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"minebus/core/session"
)

func playCommand(c *Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "play [PROGRAM [FILE...]] [-- ARG...]",
		Short: "Run a program in the terminal",
		Example: `  minebus play
  minebus play --board 30x16/99
  minebus play minesweeper_game.asm`,
		ValidArgsFunction: c.Complete(ProgramKind),
	}
	flags := c.AddMachineFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		config, err := flags.Load(args)
		if err != nil {
			return err
		}
		if err := c.CheckFrontend(); err != nil {
			return err
		}
		machine, err := c.NewMachine(config)
		if err != nil {
			return err
		}
		defer machine.Close()
		if err := c.Frontend.Show(session.New(machine, flags.FlatOut())); err != nil {
			return err
		}
		return HaltError(machine.Halted())
	}
	return command
}

// CheckFrontend says why nothing can be shown.
func (c *Catalogue) CheckFrontend() error {
	if c.Frontend == nil {
		return errors.New("this console was built without a front end")
	}
	return c.Frontend.Check()
}
