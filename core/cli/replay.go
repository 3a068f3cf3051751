package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/guard"
	"minebus/core/library"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/text"
)

type replaying struct {
	catalogue      *Catalogue
	assembly       *AssemblyFlags
	recorder       *Recorder
	debug          *debugFlags
	verify, asJSON bool
	game           int // from 1, or 0 for the whole recording
	export         string
	extract        string
	files          string // the folder that --files grants, or ""
	program        []string
	findCompany    func() (Company, error)
	withCompany    bool
	out            io.Writer
	warned         map[string]bool // the assembler's warnings about --program
}

// messages returns standard error, which Guard replaces.
func (r *replaying) messages() io.Writer { return r.assembly.command.ErrOrStderr() }

func replayCommand(c *Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "replay [FILE...]",
		Short: "Watch, verify or export a recording; the latest by default",
		Example: `  minebus replay
  minebus replay game.jsonl --verify
  minebus replay game.jsonl --game 2
  minebus replay game.jsonl --program edited.asm
  minebus replay tests/*.jsonl --program edited/
  minebus replay game.jsonl --extract game
  minebus replay game.rawvf
  minebus replay --export lua > clicks.lua
  minebus replay --export gif --with odds > game.gif`,
	}
	r := &replaying{catalogue: c, assembly: c.AddAssemblyFlags(command), recorder: AddRecordFlags(command), debug: addDebugFlags(command)}
	flags := command.Flags()
	flags.IntVar(&r.game, "game", 0, "only game `N` of the recording, from 1; minebus list games shows them")
	flags.BoolVar(&r.verify, "verify", false, "play it headless, and check the state after every event")
	flags.BoolVar(&r.asJSON, "json", false, "verify, and print the result as JSON")
	flags.StringVar(&r.export, "export", "", "print it in another `FORMAT`: "+strings.Join(c.formatNames(), ", "))
	flags.StringArrayVar(&r.program, "program", nil, "feed the events to this `PROGRAM`, and report the first difference; repeat for more files")
	flags.StringVar(&r.files, "files", "", "the folder `DIR` below which the program may open files after a take-over, or with --program")
	CompleteFlag(command, "files", nil, cobra.ShellCompDirectiveFilterDirs)
	CompleteFlag(command, "export", c.formatNames(), cobra.ShellCompDirectiveNoFileComp)
	CompleteFlag(command, "program", c.BuiltIns(ProgramKind), cobra.ShellCompDirectiveDefault)
	r.findCompany = c.addCompanionFlags(command)
	for _, headless := range []string{"verify", "json", "program"} {
		if c.Companions != nil {
			command.MarkFlagsMutuallyExclusive("with", headless)
		}
	}
	r.addExtractFlag(command)
	command.MarkFlagsMutuallyExclusive("export", "json")
	command.MarkFlagsMutuallyExclusive("export", "program")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if flags.Changed("game") && r.game < 1 {
			return fmt.Errorf("--game: there is no game %d: games are counted from 1", r.game)
		}
		if info, err := os.Stat(r.files); flags.Changed("files") && (err != nil || !info.IsDir()) {
			return fmt.Errorf("--files %s: no such folder", r.files)
		}
		r.out, r.withCompany, r.warned = command.OutOrStdout(), flags.Changed("with"), map[string]bool{}
		if len(args) > 1 {
			return r.runAll(args)
		}
		return r.run(append(args, library.Latest)[0])
	}
	return command
}

// runAll checks several recordings, and ends with the worst status.
func (r *replaying) runAll(names []string) error {
	if !r.verify && !r.asJSON && r.program == nil || r.export != "" || r.extract != "" {
		return errors.New("only --verify, --json and --program take several recordings")
	}
	// Any of them may have a Lua device, and Guard starts the command again.
	if err := Guard(guard.Limits{Memory: 960 << 20, Stall: 8 * time.Second, Fixed: true}); err != nil {
		return err
	}
	worst := 0
	for _, name := range names {
		err := r.run(name)
		if err == nil {
			continue
		}
		if _, ofProgram := errors.AsType[programError](err); ofProgram {
			return err
		}
		status := report(r.messages(), r.assembly.command.Root().Name(), err)
		if worst = max(worst, status); r.asJSON && status != StatusFailed {
			if err := text.NewJSONEncoder(r.out).Encode(map[string]any{"file": name, "verified": false, "error": err.Error()}); err != nil {
				return err
			}
		}
	}
	if worst == 0 {
		return nil
	}
	return &ExitError{Status: worst}
}

// A programError is one of --program, which every recording would meet again.
type programError struct{ error }

func (e programError) Unwrap() error { return e.error }

func (r *replaying) run(name string) error {
	format := slices.IndexFunc(r.catalogue.Formats, func(f Format) bool { return f.Name == r.export && f.exports() })
	if r.export != "" && format < 0 {
		return fmt.Errorf("--export: there is no format %q%s", r.export, text.Hint(r.export, r.catalogue.formatNames()))
	}
	if format >= 0 {
		if err := r.checkExport(r.catalogue.Formats[format]); err != nil {
			return err
		}
	}
	// Files are for after a take-over. Playback itself never opens one.
	timeline, path, err := r.catalogue.openRecording(name, r.files)
	if err != nil {
		return err
	}
	defer timeline.Machine().Close()
	if !r.verify && !r.asJSON && r.export == "" && r.extract == "" && r.program == nil {
		if err := goToGame(timeline, path, r.game); err != nil {
			return err
		}
		return r.view(timeline)
	}
	var edited *core.Machine
	if r.program != nil {
		if edited, err = r.editedMachine(timeline.Recording().Config); err != nil {
			return err
		}
		defer edited.Close()
	}
	if r.program != nil || r.extract != "" {
		timeline.FileLog() // which begins it
	}
	unclosed := timeline.Recording().Unclosed() // before --game cuts it
	if err := cutToGame(timeline, path, r.game); err != nil {
		return err
	}
	result := verdict{file: path, game: r.game, events: timeline.Recording().Events(), divergence: timeline.Verify()}
	result.summary, result.isGame = timeline.Machine().Summary(true)
	result.player = timeline.Recording().PlayerName()
	result.unclosed = unclosed
	r.noteDoubts(timeline.Recording(), &result)
	switch {
	case result.divergence != nil:
	case r.extract != "":
		return r.catalogue.Extract(r.catalogue, timeline, r.extract, r.out)
	case r.export != "":
		return r.write(r.catalogue.Formats[format], timeline)
	case r.program != nil:
		result.program, result.divergence = r.program[0], replay.Compare(timeline, edited)
		result.summary, result.isGame = edited.Summary(true)
	}
	if r.asJSON {
		if err := text.NewJSONEncoder(r.out).Encode(result.fields()); err != nil {
			return err
		}
	} else if result.divergence == nil {
		fmt.Fprintln(r.out, text.Safe(result.String()))
	}
	if result.divergence != nil {
		return &ExitError{StatusFailed, errors.New(result.String())}
	}
	return nil
}

// editedMachine builds the machine of --program. It may call Guard, so nothing must be printed before it.
func (r *replaying) editedMachine(recorded core.Config) (*core.Machine, error) {
	config, warnings, err := r.editedConfig(recorded)
	if err == nil {
		if err := guardDevices(config); err != nil {
			return nil, err
		}
	}
	if !r.warned[warnings] {
		r.warned[warnings] = true
		r.assembly.warn(warnings)
	}
	if err != nil {
		return nil, programError{err}
	}
	return r.catalogue.NewMachine(config)
}

func (r *replaying) view(timeline *replay.Timeline) (err error) {
	company, err := r.findCompany()
	if err != nil {
		return err
	}
	if r.catalogue.CheckFrontend() != nil {
		return errors.New("watching a recording needs a terminal; without one, use --verify, --json or --export")
	}
	defer func() { err = r.recorder.Conclude(err) }()
	s := session.New(timeline, session.Options{Scores: r.recorder.History(), TookOver: func() error { return r.recorder.Start(timeline) }})
	if err := r.debug.apply(s); err != nil {
		return err
	}
	defer company(s)()
	err = r.catalogue.Frontend.Show(s)
	if divergence := timeline.Divergence(); err == nil && divergence != nil {
		return &ExitError{StatusFailed, divergence}
	}
	return err
}

func (c *Catalogue) formatNames() []string {
	var names []string
	for _, format := range c.Formats {
		if format.exports() {
			names = append(names, format.Name)
		}
	}
	return names
}
