package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/session"
)

type play struct {
	catalogue *Catalogue
	flags     *MachineFlags
	recorder  *Recorder
	debug     *debugFlags
	resume    string
	watch     bool
	choices   func(*core.Machine) map[string]string // nil unless the program was personalized
}

func playCommand(c *Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "play [PROGRAM [FILE...]] [-- ARG...]",
		Short: "Run a program in the terminal",
		Example: `  minebus play
  minebus play --board 30x16/99
  minebus play minesweeper_game.asm --watch --break left_click
  minebus play --with overlay.lua
  minebus play --resume latest`,
		ValidArgsFunction: c.Complete(ProgramKind),
	}
	p := &play{catalogue: c, flags: c.AddMachineFlags(command), recorder: AddRecordFlags(command), debug: addDebugFlags(command)}
	command.Flags().StringVar(&p.resume, "resume", "", "go on with a recording: a `FILE`, or latest")
	command.Flags().BoolVar(&p.watch, "watch", false, "assemble and restart whenever a source file is saved")
	p.flags.AddCheckFlag()
	p.flags.ForPerson()
	command.MarkFlagsMutuallyExclusive("resume", "watch")
	findCompany := c.addCompanionFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		postponeFirstCollection()
		company, err := findCompany()
		if err != nil {
			return err
		}
		begin := p.start
		if p.resume != "" {
			begin = p.goOn
		}
		s, err := begin(args)
		if err != nil {
			return err
		}
		defer func() { _ = s.Machine().Close() }() // --watch may have replaced it
		defer func() { err = p.recorder.Conclude(err) }()
		defer func() { p.remember(s.Machine()) }()
		defer company(s)()
		defer p.keepScore(s)()
		if err := c.Frontend.Show(s); err != nil {
			return err
		}
		if p.flags.check {
			PrintViolations(command.ErrOrStderr(), s.Machine())
		}
		return HaltError(s.Machine().Halted())
	}
	return command
}

func (p *play) start(args []string) (*session.Session, error) {
	config, problem := p.flags.Load(args)
	// A program that does not assemble is what --watch is there to wait on.
	exit, _ := errors.AsType[*ExitError](problem)
	if problem != nil && (!p.watch || exit == nil || exit.Err == nil) {
		return nil, problem
	}
	if problem != nil {
		config.Program = &core.Program{Name: "unassembled"}
	}
	p.personalize(&config, args)
	machine, err := p.catalogue.NewMachine(config)
	if err != nil {
		return nil, err
	}
	if err := p.catalogue.CheckFrontend(); err != nil {
		return nil, err
	}
	timeline := replay.Record(machine, replay.Person, p.flags.Seeded() || p.watch)
	s := p.recorder.UnrecordedSession(timeline, p.flags.FlatOut())
	s.Inform(strings.Join(p.flags.notes, "; "))
	if p.flags.mainNote != "" {
		s.Tell(p.flags.mainNote)
	}
	if p.flags.note != "" {
		s.Notify(p.flags.note) // Information would be hidden once the program had ended.
	}
	if p.watch {
		w, err := newWatcher(p, args, config)
		if err != nil {
			return nil, err
		}
		w.machine, w.session = machine, s
		s.Watch(w, problem)
	}
	if err := p.debug.apply(s); err != nil || problem != nil {
		return s, err
	}
	return s, p.recorder.Report(s, p.recorder.Start(timeline))
}

func (p *play) goOn(args []string) (*session.Session, error) {
	if len(args) > 0 {
		return nil, errors.New("--resume takes the program from the recording, so name none")
	}
	config, err := p.flags.forRecording()
	if err != nil {
		return nil, err
	}
	timeline, path, err := p.catalogue.openRecording(p.resume, p.flags.grantedFiles())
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
	s := p.recorder.UnrecordedSession(timeline, p.flags.FlatOut())
	if config.Check {
		s.KeepChecking()
	}
	if err := p.debug.apply(s); err != nil {
		return nil, err
	}
	return s, p.recorder.Report(s, p.recorder.Resume(s, path))
}

// CheckFrontend says why nothing can be shown.
func (c *Catalogue) CheckFrontend() error {
	if c.Frontend == nil {
		return errors.New("this console was built without a front end")
	}
	return c.Frontend.Check()
}
