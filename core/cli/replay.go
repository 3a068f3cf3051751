package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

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
	out, messages  io.Writer
}

func replayCommand(c *Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "replay [FILE]",
		Short: "Watch, verify or export a recording; the latest by default",
		Example: `  minebus replay
  minebus replay game.jsonl --verify
  minebus replay game.jsonl --game 2
  minebus replay game.jsonl --program edited.asm
  minebus replay game.jsonl --extract game
  minebus replay game.rawvf
  minebus replay --export lua > clicks.lua
  minebus replay --export gif --with odds > game.gif`,
		Args: cobra.MaximumNArgs(1),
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
		r.out, r.messages, r.withCompany = command.OutOrStdout(), command.ErrOrStderr(), flags.Changed("with")
		return r.run(append(args, latest)[0])
	}
	return command
}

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
	if err := cutToGame(timeline, path, r.game); err != nil {
		return err
	}
	result := verdict{file: path, game: r.game, events: timeline.Recording().Events(), divergence: timeline.Verify()}
	result.summary, result.isGame = timeline.Machine().Summary(true)
	result.player = timeline.Recording().PlayerName()
	r.noteDoubts(timeline.Recording(), &result)
	switch {
	case result.divergence != nil:
	case r.extract != "":
		return r.catalogue.Extract(r.catalogue, timeline, r.extract, r.out)
	case r.export != "":
		return r.write(r.catalogue.Formats[format], timeline)
	case r.program != nil:
		if err := r.compare(timeline, &result); err != nil {
			return err
		}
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

func (r *replaying) compare(timeline *replay.Timeline, result *verdict) error {
	config := timeline.Recording().Config
	var err error
	assembly := *r.assembly // a copy, as the next recording may differ
	assembly.inherit(config.Program)
	if config.Program, err = assembly.Assemble(r.program); err != nil {
		return err
	}
	assembly.first.giveData(&config)
	edited, err := r.catalogue.NewMachine(config)
	if err != nil {
		return err
	}
	result.program, result.divergence = r.program[0], replay.Compare(timeline, edited)
	result.summary, result.isGame = edited.Summary(true)
	return nil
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
	s := session.New(timeline, session.Options{Scores: storedScores(), TookOver: func() error { return r.recorder.Start(timeline) }})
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
