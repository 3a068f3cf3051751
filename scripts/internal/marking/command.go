// Package marking is the command test, which marks programs by a Lua scenario.
//
// The parent process finds the submissions (package roster), hands each to a worker
// (class.go) and writes the reports. Only workers assemble programs and run Lua
// (worker.go), so no submission and no test can take the others down.
package marking

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/guard"
	"minebus/core/load"
	"minebus/core/source"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/marking/roster"
)

// Kind is the kind of shelf that holds the built-in scenarios.
const Kind = "scenario"

const (
	defaultSeed    = 1
	defaultMaxWork = 100_000_000
)

// options are the command's flags.
type options struct {
	machine    *cli.MachineFlags
	limits     *host.Limits
	json       bool
	outputs    outputs
	record     string
	jobs       int
	only       string
	driverPath string
	include    []string
	convention bool
	maxWork    uint64
}

// An exam is what the parent and its workers each make of the command line.
type exam struct {
	options
	catalogue *load.Catalogue
	file      source.File
	scenario  *host.Script
	cases     []testCase
	roster    *roster.Roster // only the parent has one
	driver    *driver        // nil for none
	config    core.Config    // all but the program; its Files are copied for each test
	assembly  load.Sources   // only the settings
}

// Command makes the command test.
func Command(c *load.Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "test SCENARIO [PROGRAM|FOLDER...] [-- ARG...]",
		Short: "Mark programs by the tests of a Lua scenario",
		Long: `Mark programs by the tests of a Lua scenario, each program on its own.
SCENARIO may also be a folder of cases: inputs NAME.in and outputs NAME.out.
A folder stands for the submissions below it. The status is 1 unless all pass.`,
		Example: `  minebus test minesweeper_game minesweeper_game.asm
  minebus test minesweeper_init submissions/ --csv marks.csv
  minebus test my_tests.lua homework.asm --only flood`,
		Args:              cli.Needs("a scenario"),
		ValidArgsFunction: cli.Complete(c, Kind, load.ProgramKind),
	}
	o, flags := options{machine: cli.AddMachineFlags(c, command), limits: host.AddLimitFlags(command)}, command.Flags()
	flags.BoolVar(&o.json, "json", false, "print one JSON object for each program")
	o.outputs.addFlags(command)
	flags.StringVar(&o.record, "record-failed", "", "keep a recording of each failed test in the folder `DIR`")
	flags.IntVar(&o.jobs, "jobs", 0, "run `N` tests at once (default one for each core)")
	flags.StringVar(&o.only, "only", "", "run only the tests with `TEXT` in their name or group")
	flags.StringVar(&o.driverPath, "driver", "", "link each program with the main program in `FILE`")
	flags.StringArrayVar(&o.include, "include", nil, "let any submission include the course's file or folder `PATH`; repeatable")
	flags.BoolVar(&o.convention, "convention", false, "fail any test in which the calling convention is broken")
	flags.Uint64Var(&o.maxWork, "max-work", defaultMaxWork, "the program may run `N` instructions in one test; 0 is no limit")
	files, seed := flags.Lookup("files"), flags.Lookup("seed")
	files.Usage, files.DefValue = "copy the folder `DIR` into each test's scratch folder", ""
	seed.DefValue = fmt.Sprint(defaultSeed)

	command.RunE = func(_ *cobra.Command, args []string) error {
		e, programs, err := newExam(c, command, o, args)
		if err != nil {
			return err
		}
		if guard.IsWorker() {
			// A test leaves little alive, and collecting at the usual pace takes a third of the time.
			debug.SetGCPercent(800)
			return guard.Serve(o.limits.Guard(), e.work)
		}
		return e.run(command, programs)
	}
	return command
}

func newExam(c *load.Catalogue, command *cobra.Command, o options, args []string) (e *exam, programs []string, err error) {
	e, flags := &exam{options: o, catalogue: c}, command.Flags()
	if o.jobs < 1 && flags.Changed("jobs") {
		return nil, nil, fmt.Errorf("--jobs %d: give 1 or more", o.jobs)
	}
	if !o.machine.Seeded() {
		_ = flags.Set("seed", fmt.Sprint(defaultSeed)) // it is a number
	}
	if !flags.Changed("max-work") {
		e.maxWork = max(e.maxWork, 5*o.limits.Wait)
	}
	machine, err := o.machine.Options(args)
	if err != nil {
		return nil, nil, err
	}
	if e.config, err = c.Config(machine); err != nil {
		return nil, nil, err
	}
	if !flags.Changed("files") {
		e.config.Files = ""
	}
	args, e.assembly.BuildOptions = machine.Programs, machine.Build
	return e, args[1:], e.loadScenario(args[0], args[1:])
}

// findFile refuses pipes, since workers must be able to read a file again.
func findFile(c *load.Catalogue, kind, name string) (source.File, error) {
	file, err := c.Find(kind, name)
	if file.InCartridge() { // to a marker, a zip is not one program
		file, err = source.File{Path: name}, nil
	}
	if err == nil && !file.BuiltIn() {
		if info, err := os.Stat(file.Path); err == nil && !info.Mode().IsRegular() {
			return file, fmt.Errorf("%s is not an ordinary file; save the %s in one", name, kind)
		}
	}
	return file, err
}

// ownProgram returns the program that is marked when none is named.
func (e *exam) ownProgram() string {
	if named := e.scenario.Program(); named != "" {
		return named
	}
	if name := source.Stem(e.file.Path); slices.Contains(e.catalogue.BuiltIns(load.ProgramKind), name) {
		return name
	}
	return e.catalogue.DefaultProgram
}

// run is the parent's part.
func (e *exam) run(command *cobra.Command, programs []string) error {
	inputs := slices.Concat(programs, e.include, host.Sources(), e.catalogue.DeviceFiles(e.config), []string{e.file.Path, e.driverPath, e.config.Files})
	if err := e.outputs.check(inputs, e.json); err != nil {
		return err
	}
	if err := e.openRoster(programs); err != nil {
		return err
	}
	defer e.roster.Close()
	submissions, err := e.submissions(programs)
	if err != nil {
		return e.outputs.unmarked(err)
	}
	if err := e.outputs.checkGradescope(submissions); err != nil {
		return err
	}
	e.checkRecordings(command.ErrOrStderr())
	for _, s := range submissions {
		for _, note := range s.Notes {
			fmt.Fprintln(command.ErrOrStderr(), oneLine(s.label()+": "+note))
		}
	}
	// With SIGPIPE caught, a reader that leaves early is an error like any other.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	screen := command.OutOrStdout()
	if e.outputs.takeStdout() {
		screen = command.ErrOrStderr()
	}
	people := newTextReport(screen, len(submissions))
	show := people.write
	if e.json {
		show = func(s *sheet) error { return writeJSON(command.OutOrStdout(), s) }
	}
	var unshown error
	sheets, err := e.markAll(ctx, submissions, command.ErrOrStderr(), func(s *sheet) error {
		if unshown == nil {
			unshown = show(s)
		}
		if e.outputs.wanted() { // the files are still worth the marking
			return nil
		}
		return unshown
	})
	switch {
	case ctx.Err() != nil:
		return &cli.ExitError{Status: cli.StatusInterrupted, Err: fmt.Errorf("stopped after %d of %d programs; no file was written", len(sheets), len(submissions))}
	case is[*cli.ExitError](err): // the tests could not be listed
		return e.outputs.unmarked(err)
	case err != nil && e.outputs.wanted():
		return fmt.Errorf("%w; no file was written", err)
	case err != nil:
		return err
	}
	if !e.json && unshown == nil {
		unshown = people.summarise(sheets)
	}
	if err := errors.Join(unshown, e.outputs.save(sheets)); err != nil {
		return err
	}
	if slices.ContainsFunc(sheets, func(s *sheet) bool { return !s.passed() }) {
		return &cli.ExitError{Status: cli.StatusFailed}
	}
	return nil
}
