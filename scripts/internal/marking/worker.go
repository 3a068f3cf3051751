package marking

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/guard"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/text"
	"minebus/scripts/internal/bindings"
	"minebus/scripts/internal/host"
)

// A job asks a worker to give a submission every Stride-th test, beginning with From.
type job struct {
	Share        int // which of the class's shares this is
	Submission   program
	Scratch      string
	From, Stride int
	// Plan is set when a job is taken up again after a worker has died.
	Plan []question
}

// An answer is a plan and then an outcome for each test in it, or why not.
type answer struct {
	Plan     []question      `json:",omitzero"`
	Warnings string          `json:",omitzero"`
	Output   string          `json:",omitzero"`
	Outcome  *outcome        `json:",omitzero"`
	Unlisted *listingFailure `json:",omitzero"`
	Fatal    string          `json:",omitzero"`
	// ForMarker are the warnings of the test's machine, and errors in the scenario.
	ForMarker []string `json:",omitzero"`
}

const otherTests = "the scenario declared other tests when it was run again"

// quota stops a program that prints or uses files without end, in each test.
var quota = core.Quota{PrintedMiB: 32, WrittenMiB: 32, Opens: 5_000, FileCalls: 1_000_000}

// A setupError is no submission's fault, and ends the command.
type setupError struct{ error }

// work is the worker's part.
func (e *exam) work(j job, reply func(answer)) {
	if err := e.mark(j, reply); err != nil {
		reply(answer{Fatal: err.Error()})
	}
}

func (e *exam) mark(j job, reply func(answer)) error {
	c := &candidate{exam: e, scratch: j.Scratch, label: j.Submission.Path}
	var listing answer
	var problem error
	c.program, listing.Warnings, problem = e.assemble(j.Submission, e.assembly.Start, e.driver)
	listing.Plan = j.Plan
	if j.Plan == nil {
		if problem == nil {
			listing.Plan, listing.Output, problem = c.list()
		}
		err := problem
		if problem != nil && !is[setupError](problem) {
			listing.Plan, err = e.listWithOwnProgram(j.Scratch)
		}
		if is[setupError](err) {
			return err
		} else if err != nil {
			reply(answer{Unlisted: newListingFailure(problem.Error(), err)})
			return nil
		}
		reply(listing)
	}
	recognized := false
	for i := j.From; i < len(listing.Plan); i += j.Stride {
		if problem != nil {
			reply(answer{Outcome: new(e.lost(e.explain(problem).Reason))})
			continue
		}
		o, err := c.markTest(i, listing.Plan[i])
		if err != nil {
			return err
		}
		// The trial runs behind a hint have no quota.
		if o.Failure != nil && !recognized && !is[core.QuotaError](o.Failure.cause()) {
			recognized = true
			c.hintAtDevice()
		}
		reply(answer{Outcome: &o, ForMarker: c.warnings})
	}
	return nil
}

// hintAtDevice warns if the program seems to be written for a device that it lacks.
func (c *candidate) hintAtDevice() {
	config := c.config
	config.Program = c.program
	if hint := c.catalogue.Recognize(config).Hint(); hint != "" {
		c.warnings = append(c.warnings, hint)
	}
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

func (e *exam) assemble(s program, start string, d *driver) (*core.Program, string, error) {
	if s.Problem != "" {
		return nil, "", errors.New(s.Problem)
	}
	// The assembler has limits of its own, and cannot beat.
	guard.Watch(false)
	defer guard.Watch(true)
	sources := e.assembly
	sources.Open, sources.Start = s.Files.Open, start
	if s.Files != nil {
		sources.Paths = []string{string(s.Files[0].Path)}
	} else {
		file, err := e.catalogue.Find(load.ProgramKind, s.Path)
		if err != nil {
			return nil, "", err
		}
		sources.Paths, sources.Open = []string{file.Path}, file.Open
	}
	return e.catalogue.Assemble(d.link(sources))
}

// listWithOwnProgram lists the tests for a submission that cannot be run.
func (e *exam) listWithOwnProgram(scratch string) ([]question, error) {
	own := program{Path: e.ownProgram()}
	program, _, err := e.assemble(own, "", e.driver)
	if err != nil && e.driver != nil {
		program, _, err = e.assemble(own, "", nil)
	}
	if err != nil {
		return nil, err
	}
	plan, _, err := (&candidate{exam: e, program: program, scratch: scratch}).list()
	return plan, err
}

// A candidate is a program that takes the tests.
type candidate struct {
	*exam
	program  *core.Program
	scratch  string
	label    string
	warnings []string // of the last test's machine
	// standard is the same program on the default seed, for markTest.
	standard *candidate
	// These are of a program that never came to want input. Every test would
	// see the same run, so it is made only once.
	startupError   error
	startupFailure *failure
}

// list runs the top level of the scenario, and returns the tests to take.
func (c *candidate) list() (plan []question, output string, err error) {
	run, err := c.newTestRun()
	if err != nil {
		return nil, "", err
	}
	defer run.close()
	err = run.host.RunScript()
	if err = cmp.Or(run.hostFailure(err), err); err != nil {
		return nil, "", err
	}
	for _, t := range run.selected(c.only) {
		plan = append(plan, t.question)
	}
	switch {
	case len(run.tests) == 0:
		err = setupError{fmt.Errorf(`%s has no tests; declare one with test("name", function() ... end)`, c.file.Path)}
	case len(plan) == 0:
		var names []string
		for _, t := range run.tests {
			names = append(names, t.Name)
		}
		err = setupError{fmt.Errorf("--only: no test of %s has %q in its name or group%s", c.file.Path, c.only, text.Hint(c.only, names))}
	}
	return plan, run.output.String(), err
}

// markTest runs a test. A built-in scenario gives its mark on the boards of the default
// seed, since no search finds every fault that needs a rare board. Another seed then
// only offers its own example of a failure.
func (c *candidate) markTest(index int, q question) (outcome, error) {
	if !c.file.BuiltIn() || c.config.Seed == defaultSeed {
		return c.runTest(index, q)
	}
	if c.standard == nil {
		standard := *c.exam
		standard.config = c.config.WithSeed(defaultSeed)
		c.standard = &candidate{exam: &standard, program: c.program, scratch: c.scratch, label: c.label}
	}
	c.standard.record = "" // only the failure that is shown is kept
	mark, err := c.standard.runTest(index, q)
	c.warnings = c.standard.warnings
	if err != nil || mark.Failure == nil {
		return mark, err
	}
	if example, err := c.runTest(index, q); err != nil || example.Failure != nil {
		return example, err
	}
	c.standard.record = c.record
	return c.standard.runTest(index, q)
}

// runTest runs one test of the plan, on a fresh machine and a fresh Lua state.
func (c *candidate) runTest(index int, q question) (outcome, error) {
	run, err := c.newTestRun()
	if err != nil {
		return outcome{}, err
	}
	defer run.close()
	startupFailure := c.startupFailure
	o := c.take(run, index, q)
	if o.Failure != nil && o.Failure == c.startupFailure && !c.file.BuiltIn() {
		// The test may need only routines, and those need no main.
		again, err := c.newTestRun()
		if err != nil {
			return outcome{}, err
		}
		defer again.close()
		again.onlyRoutines = true
		if second := c.take(again, index, q); again.host.UsedOnlyRoutines() {
			run, o = again, second
		}
	}
	if err := run.hostFailure(o.Failure.cause()); err != nil {
		return outcome{}, err
	}
	c.warnings = slices.Concat(run.machine.Warnings(), c.scenarioErrors(o.Failure))
	if o.Failure != nil && o.Failure != startupFailure && c.record != "" {
		c.keep(run, q, o.Failure)
	}
	return o, nil
}

func (c *candidate) take(run *testRun, index int, q question) outcome {
	if err := run.host.RunScript(); err != nil {
		return outcome{Failure: c.failureOf(run, err)}
	}
	tests := run.selected(c.only)
	if index >= len(tests) || tests[index].question != q {
		return c.lost(otherTests)
	}
	run.output.Reset()
	run.running = true
	t := tests[index]
	switch {
	case run.onlyRoutines:
		run.host.OnlyRoutines(c.startupError)
	case t.wait:
		run.host.RequireStart(c.startupError)
	default:
		run.host.SkipStart()
	}
	strict := t.convention || c.convention
	if strict {
		run.host.RequireConvention()
		defer withoutWaivers(c.program)()
	}
	err := t.body()
	if startupError := run.host.Start(); startupError != nil {
		if c.startupFailure == nil {
			c.startupError, c.startupFailure = startupError, c.failureOf(run, startupError)
		}
		return outcome{Failure: c.startupFailure}
	}
	f := c.failureOf(run, run.host.Finish(err))
	if strict {
		f = c.withBreaches(run, f)
	}
	if f != nil && run.onlyRoutines {
		f.Reason = joinLines(f.Reason, "no main program ran before the call, since this file has none that works")
	}
	return outcome{Failure: f, Output: run.output.String()}
}

// A testRun is one run of the scenario, with a machine and a scratch folder.
type testRun struct {
	suite
	machine   *core.Machine
	folder    string
	output    strings.Builder
	timeline  *replay.Timeline
	recording bytes.Buffer
	// onlyRoutines is set for a test's second try, when the program cannot start.
	onlyRoutines bool
}

func (c *candidate) newTestRun() (*testRun, error) {
	folder, err := os.MkdirTemp(c.scratch, "")
	if err == nil && c.config.Files != "" {
		err = os.CopyFS(folder, os.DirFS(c.config.Files))
	}
	if err != nil {
		return nil, setupError{fmt.Errorf("cannot prepare a scratch folder: %w", err)}
	}
	run, config := &testRun{folder: folder}, c.config
	config.Program, config.Files, config.Devices = c.program, folder, slices.Clone(config.Devices)
	if run.machine, err = c.catalogue.NewMachine(config); err != nil {
		return nil, setupError{err}
	}
	if user, ok := run.machine.Processor().(core.FileUser); ok {
		user.SetQuota(quota)
	}
	run.timeline = replay.Unrecorded(run.machine)
	if c.record != "" {
		run.timeline = replay.Record(run.machine, replay.Script, true)
		run.timeline.WriteAll(&run.recording)
	}
	run.install(host.New(host.Options{
		Timeline: run.timeline, Bindings: bindings.All, Script: c.scenario, Limits: *c.limits, Args: config.Args, Print: run.print, MaxWork: c.maxWork,
	}))
	run.declareCases(c.cases)
	return run, nil
}

// hostFailure returns a setupError if the computer failed the program, or is
// the cause of the error that ended the run. The run then says nothing of the program.
func (run *testRun) hostFailure(ended error) error {
	if user, ok := run.machine.Processor().(core.FileUser); ok {
		ended = cmp.Or(user.HostFailure(), ended)
	}
	if core.IsHostFailure(ended) {
		return setupError{fmt.Errorf("cannot use the scratch folder: %w", ended)}
	}
	return nil
}

func (run *testRun) print(line string) {
	const kept = 16 << 10
	if room := kept - run.output.Len(); room > 0 {
		run.output.WriteString(clip(text.Legible(strings.TrimSuffix(line, "\n")), room) + "\n")
		if run.output.Len() >= kept {
			run.output.WriteString("(anything more that was printed is left out)\n")
		}
	}
}

func (run *testRun) close() {
	run.host.Close()
	run.machine.Close()
	os.RemoveAll(run.folder)
}
