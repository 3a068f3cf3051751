package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/launch"
	"minebus/core/library"
	"minebus/core/load"
)

// AddLaunchFlags gives --record, --no-record and --mute to a command that can show a session.
func AddLaunchFlags(c *Catalogue, command *cobra.Command) *launch.Launcher {
	l := &launch.Launcher{Catalogue: c, Recorder: &library.Recorder{Messages: stderrOf{command}}}
	command.Flags().StringVar(&l.Recorder.Path, "record", "", "record to `FILE`, which must not exist")
	command.Flags().BoolVar(&l.Recorder.Off, "no-record", false, "do not record what is played in the terminal")
	command.MarkFlagsMutuallyExclusive("record", "no-record")
	addMuteFlag(command, &l.Mute)
	return l
}

func addMuteFlag(command *cobra.Command, mute *bool) {
	command.Flags().BoolVar(mute, "mute", false, "play no sound")
}

// stderrOf writes to a command's standard error, which Guard replaces.
type stderrOf struct{ command *cobra.Command }

func (s stderrOf) Write(content []byte) (int, error) { return s.command.ErrOrStderr().Write(content) }

// addPersonFlags is AddLaunchFlags with the debugger's flags and the companions'. Call
// findCompanions before anything is recorded, so that a mistyped name leaves nothing behind.
func addPersonFlags(c *Catalogue, command *cobra.Command) (l *launch.Launcher, findCompanions func() error) {
	l = AddLaunchFlags(c, command)
	command.Flags().BoolVar(&l.Debug, "debug", false, "open the debugger before the first instruction")
	command.Flags().StringArrayVar(&l.Breaks, "break", nil, "set a breakpoint at a `PLACE`: a label, a line or FILE:LINE, perhaps with a condition, as in 'loop if $t0 == 5'; repeatable")
	if c.Companions == nil {
		return l, func() error { return nil }
	}
	find := c.Companions(c, command)
	return l, func() (err error) {
		l.Companions, err = find()
		return err
	}
}

func playCommand(c *Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "play [PROGRAM [FILE...]] [-- ARG...]",
		Short: "Play a game, or run a MIPS program, in the terminal",
		Example: `  minebus play
  minebus play --board 30x16/99
  minebus play blocks
  minebus play catch.lua --watch
  minebus play minesweeper_game.asm --watch --break left_click
  minebus play --with overlay.lua
  minebus play --resume latest`,
		ValidArgsFunction: Complete(c, load.ProgramKind),
	}
	flags := AddMachineFlags(c, command)
	flags.AddCheckFlag()
	flags.AddCodeFlag()
	flags.options.ForPerson = true
	launcher, findCompanions := addPersonFlags(c, command)
	resume := command.Flags().String("resume", "", "continue a recording: a `FILE`, or latest")
	watch := command.Flags().Bool("watch", false, "reload the program whenever a source file is saved")
	command.MarkFlagsMutuallyExclusive("resume", "watch")
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		if err := findCompanions(); err != nil {
			return err
		}
		launcher.FlatOut = flags.FlatOut()
		var machine *core.Machine
		if *resume != "" {
			machine, err = resumeRecording(launcher, flags, *resume, args)
		} else {
			machine, err = playProgram(launcher, flags, *watch, args)
		}
		if err != nil {
			return err
		}
		if flags.options.Check {
			PrintViolations(command.ErrOrStderr(), machine)
		}
		return HaltError(machine.Halted())
	}
	return command
}

func playProgram(launcher *launch.Launcher, flags *MachineFlags, watch bool, args []string) (*core.Machine, error) {
	loaded, err := flags.Load(args)
	// A program that does not assemble is what --watch is there to wait on.
	if _, inSource := errors.AsType[load.SourceError](err); watch && (err == nil || inSource) {
		return launcher.PlayWatching(loaded, err)
	}
	if err != nil {
		return nil, err
	}
	return launcher.Play(loaded)
}

func resumeRecording(launcher *launch.Launcher, flags *MachineFlags, name string, args []string) (*core.Machine, error) {
	if len(args) > 0 {
		return nil, errors.New("--resume takes the program from the recording, so name none")
	}
	if err := flags.checkForRecording(); err != nil {
		return nil, err
	}
	recording, err := flags.loadRecording(name)
	if err != nil {
		return nil, err
	}
	return launcher.Resume(recording, flags.options.Check)
}

// loadRecording calls Guard if the recording runs scripts.
func (f *MachineFlags) loadRecording(name string) (*load.Recording, error) {
	recording, err := f.catalogue.LoadRecording(name, f.options.Files)
	if err != nil {
		return nil, err
	}
	return recording, GuardScripts(recording.Config)
}
