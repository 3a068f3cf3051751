package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"minebus/core"
	"minebus/core/atomicfile"
	"minebus/core/launch"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/text"
)

type replaying struct {
	catalogue       *Catalogue
	command         *cobra.Command
	flags           *MachineFlags
	launcher        *launch.Launcher
	verify, asJSON  bool
	browse          bool
	game            int // from 1, 0 for the whole recording, or launch.LastGame
	export, extract string
	output          string
	format          load.Format // that export names
	program         []string
	notesPrinted    bool // those about program, which are the same for each recording
}

func replayCommand(c *Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "replay [FILE...]",
		Short: "Watch, verify or export a recording; the last game by default",
		Example: `  minebus replay
  minebus replay game.jsonl --verify
  minebus replay game.jsonl --game 2
  minebus replay game.jsonl --program edited.asm
  minebus replay tests/*.jsonl --program edited/
  minebus replay game.jsonl --extract game
  minebus replay game.rawvf
  minebus replay --export lua > clicks.lua
  minebus replay --export gif --with odds > game.gif
  minebus replay --output won.png
  minebus replay --export game > challenge.jsonl`,
	}
	launcher, findCompanions := addPersonFlags(c, command)
	r := &replaying{catalogue: c, command: command, flags: AddBuildFlags(c, command), launcher: launcher}
	r.addFlags()
	command.RunE = func(_ *cobra.Command, args []string) error {
		if err := r.checkFlags(args); err != nil {
			return err
		}
		if r.browse {
			return browse(c, "", load.Preferences{})
		}
		if err := findCompanions(); err != nil {
			return err
		}
		if len(args) > 1 {
			return r.runAll(args)
		}
		if len(args) == 0 && r.game == 0 && (r.export != "" || r.watches()) {
			r.game = launch.LastGame
		}
		return r.run(append(args, library.Latest)[0])
	}
	return command
}

func (r *replaying) addFlags() {
	c, command, flags := r.catalogue, r.command, r.command.Flags()
	flags.BoolVar(&r.browse, "browse", false, "choose among all games, as minebus browse does")
	flags.IntVar(&r.game, "game", 0, "only game `N` of the recording, from 1; minebus list games shows them")
	flags.BoolVar(&r.verify, "verify", false, "play it headless, and check the state after every event")
	flags.BoolVar(&r.asJSON, "json", false, "verify, and print the result as JSON")
	flags.StringVar(&r.export, "export", "", "print it in another `FORMAT`: "+strings.Join(launch.ExportFormats(c), ", "))
	flags.StringVar(&r.output, "output", "", "save the export as `FILE`, whose extension can stand for --export")
	flags.StringArrayVar(&r.program, "program", nil, "feed the events to this `PROGRAM`, and report the first difference; repeat for more files")
	flags.StringVar(&r.flags.options.Files, "files", "", "the folder `DIR` below which the program may open files after a take-over, or with --program")
	if c.Extract != nil {
		flags.StringVar(&r.extract, "extract", "", "write its sources, Lua devices and Lua export to the folder `DIR`")
		CompleteFlag(command, "extract", nil, cobra.ShellCompDirectiveFilterDirs)
	}
	CompleteFlag(command, "files", nil, cobra.ShellCompDirectiveFilterDirs)
	CompleteFlag(command, "export", launch.ExportFormats(c), cobra.ShellCompDirectiveNoFileComp)
	CompleteFlag(command, "program", c.BuiltIns(load.ProgramKind), cobra.ShellCompDirectiveDefault)
	for _, pair := range [][2]string{
		{"with", "verify"}, {"with", "json"}, {"with", "program"}, {"export", "json"}, {"export", "program"},
		{"output", "json"}, {"output", "program"}, {"output", "extract"},
		{"extract", "export"}, {"extract", "json"}, {"extract", "program"}, {"extract", "with"},
	} {
		if flags.Lookup(pair[0]) != nil && flags.Lookup(pair[1]) != nil {
			command.MarkFlagsMutuallyExclusive(pair[:]...)
		}
	}
}

// checkFlags refuses what cannot work, before any recording is played.
func (r *replaying) checkFlags(args []string) (err error) {
	flags := r.command.Flags()
	switch {
	case r.browse && (len(args) > 0 || flags.NFlag() > 1):
		return errors.New("--browse takes no file and no other flag")
	case flags.Changed("game") && r.game < 1:
		return fmt.Errorf("--game: there is no game %d: games are counted from 1", r.game)
	case flags.Changed("output") && r.output == "":
		return errors.New("--output needs the name of a file")
	case r.export == "" && r.output == "":
		return nil
	case r.export == "":
		if r.export, err = launch.FormatOfFile(r.catalogue, r.output); err != nil {
			return fmt.Errorf("--output: %w", err)
		}
	}
	if r.format, err = launch.ExportFormat(r.catalogue, r.export); err != nil {
		return fmt.Errorf("--export: %w", err)
	}
	if flags.Changed("with") && r.format.Render == nil {
		return fmt.Errorf("--with draws on pictures, and --export %s is not one", r.export)
	}
	toStdout := r.output == "" || r.output == atomicfile.Stdout
	if file, ok := r.command.OutOrStdout().(*output); ok && toStdout && r.format.Binary && term.IsTerminal(int(file.Fd())) {
		return fmt.Errorf("--export %s would garble the terminal; send it to a file: --export %[1]s > game.%[1]s", r.export)
	}
	return nil
}

// runAll checks several recordings, and ends with the worst status.
func (r *replaying) runAll(names []string) error {
	if !r.verify && !r.asJSON && r.program == nil || r.export != "" || r.extract != "" {
		return errors.New("only --verify, --json and --program take several recordings")
	}
	// Any of them may have a Lua device, and Guard starts the command again.
	if err := Guard(ScriptLimits); err != nil {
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
		status := report(r.command.ErrOrStderr(), r.command.Root().Name(), err)
		if worst = max(worst, status); r.asJSON && status != StatusFailed {
			if err := text.NewJSONEncoder(r.command.OutOrStdout()).Encode(map[string]any{"file": name, "verified": false, "error": err.Error()}); err != nil {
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

// watches reports whether the flags ask for the viewer.
func (r *replaying) watches() bool {
	return !r.verify && !r.asJSON && r.export == "" && r.extract == "" && r.program == nil
}

func (r *replaying) run(name string) error {
	recording, err := r.flags.loadRecording(name)
	if err != nil {
		return err
	}
	if r.watches() {
		return r.launcher.View(recording, r.game)
	}
	if r.output != "" {
		if err := launch.CheckOutput(r.output, r.format, recording.Path); err != nil {
			return fmt.Errorf("--output: %w", err)
		}
	}
	var edited *core.Machine
	if r.program != nil {
		if edited, err = r.editedMachine(recording.Config); err != nil {
			return err
		}
		defer edited.Close()
	}
	timeline, err := recording.Play()
	if err != nil {
		return err
	}
	defer timeline.Machine().Close()
	if r.program != nil || r.extract != "" {
		timeline.FileLog() // which begins it
	}
	result, err := r.check(recording, timeline)
	out := r.command.OutOrStdout()
	switch {
	case err != nil:
		return err
	case result.divergence != nil:
	case r.extract != "":
		return r.catalogue.Extract(r.catalogue, timeline, r.extract, out)
	case r.output != "":
		return r.save(recording, timeline)
	case r.export != "":
		return r.launcher.Export(r.command.Context(), recording, timeline, r.format, out)
	case r.program != nil:
		result.program, result.divergence = r.program[0], replay.Compare(timeline, edited)
		result.summary, result.isGame = edited.Summary(true)
	}
	return result.print(out, r.asJSON)
}

// save writes the export to the file of --output, once it is whole.
func (r *replaying) save(recording *load.Recording, timeline *replay.Timeline) error {
	var content bytes.Buffer
	ctx := r.command.Context()
	if err := cmp.Or(r.launcher.Export(ctx, recording, timeline, r.format, &content), ctx.Err()); err != nil {
		return err
	}
	return atomicfile.WriteOutput(r.output, content.Bytes())
}

// check plays a recording, or its chosen game, to the end. It warns of what is amiss short of a divergence.
func (r *replaying) check(recording *load.Recording, timeline *replay.Timeline) (verdict, error) {
	recorded := recording.Recorded
	v := verdict{file: recording.Path, game: r.game, player: recorded.PlayerName(), unclosed: recorded.Unclosed(), tornBytes: recorded.Torn}
	if err := launch.CutToGame(timeline, recording.Path, r.game); err != nil {
		return v, err
	}
	v.events, v.divergence = timeline.Recording().Events(), timeline.Verify()
	v.summary, v.isGame = timeline.Machine().Summary(true)
	warn := func(message string) {
		fmt.Fprintln(r.command.ErrOrStderr(), text.Safe("minebus: warning: "+v.file+": "+message))
	}
	if v.tornBytes > 0 {
		warn(recorded.TornNotice())
	}
	if v.sourcesDiffer = r.catalogue.SourcesDiffer(recorded.Program); v.sourcesDiffer {
		warn("its sources do not assemble to the image that ran: they were edited, or the assembler has changed")
	}
	return v, nil
}

// editedMachine builds the machine of --program. It may call Guard, so nothing must be printed before it.
func (r *replaying) editedMachine(recorded core.Config) (*core.Machine, error) {
	options := r.flags.options
	options.Programs = r.program
	if !r.command.Flags().Changed("self-modifying") {
		options.Build.SelfModifying = recorded.Program.SelfModifying
	}
	loaded, err := r.catalogue.LoadEdited(options, recorded)
	if err == nil {
		if err := GuardScripts(loaded.Config); err != nil {
			return nil, err
		}
	}
	if !r.notesPrinted {
		r.notesPrinted = true
		PrintNotes(r.command.ErrOrStderr(), loaded, err)
	}
	if err != nil {
		return nil, programError{err}
	}
	return r.catalogue.NewMachine(loaded.Config)
}
