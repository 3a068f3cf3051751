package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core/replay"
	"minebus/core/session"
)

type play struct {
	catalogue *Catalogue
	flags     *MachineFlags
	recorder  *Recorder
	resume    string
}

func playCommand(c *Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "play [PROGRAM [FILE...]] [-- ARG...]",
		Short: "Run a program in the terminal",
		Example: `  minebus play
  minebus play --board 30x16/99
  minebus play minesweeper_game.asm
  minebus play --resume latest`,
		ValidArgsFunction: c.Complete(ProgramKind),
	}
	p := &play{catalogue: c, flags: c.AddMachineFlags(command), recorder: AddRecordFlags(command)}
	command.Flags().StringVar(&p.resume, "resume", "", "go on with a recording: a `FILE`, or latest")
	command.RunE = func(_ *cobra.Command, args []string) error {
		begin := p.start
		if p.resume != "" {
			begin = p.goOn
		}
		s, err := begin(args)
		if err != nil {
			return err
		}
		defer s.Machine().Close()
		defer p.recorder.Finish()
		if err := c.Frontend.Show(s); err != nil {
			return err
		}
		return HaltError(s.Machine().Halted())
	}
	return command
}

func (p *play) start(args []string) (*session.Session, error) {
	config, err := p.flags.Load(args)
	if err != nil {
		return nil, err
	}
	machine, err := p.catalogue.NewMachine(config)
	if err != nil {
		return nil, err
	}
	if err := p.catalogue.CheckFrontend(); err != nil {
		return nil, err
	}
	s, err := p.recorder.NewSession(replay.Record(machine, replay.Person, p.flags.Seeded()), p.flags.FlatOut())
	if err == nil && len(p.flags.notes) > 0 {
		s.Inform(strings.Join(p.flags.notes, "; "))
	}
	return s, err
}

func (p *play) goOn(args []string) (*session.Session, error) {
	if len(args) > 0 {
		return nil, errors.New("--resume takes the program from the recording, so name none")
	}
	config, err := p.flags.forRecording()
	if err != nil {
		return nil, err
	}
	timeline, path, err := p.catalogue.openRecording(p.resume, config.Files)
	if err != nil {
		return nil, err
	}
	if err := p.catalogue.CheckFrontend(); err != nil {
		return nil, err
	}
	if divergence := timeline.Verify(); divergence != nil {
		return nil, &ExitError{StatusFailed, fmt.Errorf("%s: %w\nminebus replay can take over from before that", path, divergence)}
	}
	timeline.GoLive()
	return p.recorder.newSession(timeline, p.flags.FlatOut(), p.recorder.resume(timeline, path))
}

// CheckFrontend says why nothing can be shown.
func (c *Catalogue) CheckFrontend() error {
	if c.Frontend == nil {
		return errors.New("this console was built without a front end")
	}
	return c.Frontend.Check()
}
