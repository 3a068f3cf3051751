package marking

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/guard"
	"minebus/core/replay"
	"minebus/core/text"
	"minebus/scripts/internal/host"
)

// A job asks a worker to give a submission every Stride-th test, beginning with From.
type job struct {
	Share        int // which of the class's shares this is
	Submission   submission
	Scratch      string
	From, Stride int
	// Plan is set when a job is taken up again after a worker has died.
	Plan []question
}

// An answer is a plan and then an outcome for each test in it, or why not.
type answer struct {
	Plan     []question `json:",omitzero"`
	Warnings string     `json:",omitzero"`
	Output   string     `json:",omitzero"`
	Outcome  *outcome   `json:",omitzero"`
	Unlisted *refusal   `json:",omitzero"`
	Fatal    string     `json:",omitzero"`
}

const otherTests = "the scenario declared other tests when it was run again"

// A setupError is no submission's fault, and ends the command.
type setupError struct{ error }

// work is the worker's part.
func (e *exam) work(j job, reply func(answer)) {
	err := e.mark(j, reply)
	if err != nil {
		reply(answer{Fatal: err.Error()})
	}
}

func (e *exam) mark(j job, reply func(answer)) error {
	c := &candidate{exam: e, scratch: j.Scratch, label: j.Submission.Path}
	var listing answer
	var problem error
	c.program, listing.Warnings, problem = e.assemble(j.Submission, e.assembly.Start)
	if listing.Plan = j.Plan; j.Plan == nil {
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
			reply(answer{Unlisted: newRefusal(problem.Error(), err)})
			return nil
		}
		reply(listing)
	}
	for i := j.From; i < len(listing.Plan); i += j.Stride {
		var o outcome
		var err error
		if problem != nil {
			o = e.lost(e.explain(problem).Reason)
		} else if o, err = c.sit(i, listing.Plan[i]); err != nil {
			return err
		}
		reply(answer{Outcome: &o})
	}
	return nil
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

func (e *exam) assemble(s submission, start string) (*core.Program, string, error) {
	if s.Problem != "" {
		return nil, "", errors.New(s.Problem)
	}
	// The assembler has limits of its own, and cannot beat.
	guard.Watch(false)
	defer guard.Watch(true)
	sources := cli.Sources{Paths: []string{s.Path}, Open: s.open, Start: start, DelaySlots: e.assembly.DelaySlots}
	if s.Folder == "" {
		file, err := e.catalogue.Find(cli.ProgramKind, s.Path)
		if err != nil {
			return nil, "", err
		}
		sources.Paths, sources.Open = []string{file.Path}, file.Open
	}
	return e.catalogue.Assemble(sources)
}

// listWithOwnProgram lists the tests for a submission that cannot be run.
func (e *exam) listWithOwnProgram(scratch string) ([]question, error) {
	program, _, err := e.assemble(submission{Path: e.ownProgram()}, "")
	if err != nil {
		return nil, err
	}
	plan, _, err := (&candidate{exam: e, program: program, scratch: scratch}).list()
	return plan, err
}

// A candidate is a program that takes the tests.
type candidate struct {
	*exam
	program *core.Program
	scratch string
	label   string
	// stillborn is the failure of a program that never came to want input. Every
	// test would see the same run, so it is made only once.
	stillborn *failure
}

// list runs the top level of the scenario, and returns the tests to take.
func (c *candidate) list() (plan []question, output string, err error) {
	s, err := c.newSitting()
	if err != nil {
		return nil, "", err
	}
	defer s.close()
	if err := s.host.RunScript(); err != nil {
		return nil, "", err
	}
	for _, t := range s.selected(c.only) {
		plan = append(plan, t.question)
	}
	switch {
	case len(s.tests) == 0:
		err = setupError{fmt.Errorf(`%s has no tests; declare one with test("name", function() ... end)`, c.file.Path)}
	case len(plan) == 0:
		var names []string
		for _, t := range s.tests {
			names = append(names, t.Name)
		}
		err = setupError{fmt.Errorf("--only: no test of %s has %q in its name or group%s", c.file.Path, c.only, text.Hint(c.only, names))}
	}
	return plan, s.output.String(), err
}

// sit takes one test of the plan, on a fresh machine and a fresh Lua state.
func (c *candidate) sit(index int, q question) (outcome, error) {
	s, err := c.newSitting()
	if err != nil {
		return outcome{}, err
	}
	defer s.close()
	stillborn := c.stillborn
	o := c.take(s, index, q)
	if o.Failure != nil && o.Failure != stillborn && s.timeline != nil {
		err = c.keep(s, q, o.Failure)
	}
	return o, err
}

// keep saves the recording of a failed test.
func (c *candidate) keep(s *sitting, q question, f *failure) error {
	s.timeline.Close()
	path, err := cli.SaveRecording(c.record, c.label+"-"+q.Name, s.recording.Bytes())
	if err != nil {
		return fmt.Errorf("--record-failed: %w", err)
	}
	f.Recording = "watch it: minebus replay " + path
	return nil
}

func (c *candidate) take(s *sitting, index int, q question) outcome {
	if err := s.host.RunScript(); err != nil {
		return outcome{Failure: c.failureOf(s, err)}
	}
	tests := s.selected(c.only)
	if index >= len(tests) || tests[index].question != q {
		return c.lost(otherTests)
	}
	s.output.Reset()
	s.running = true
	if !tests[index].wait {
		s.host.SkipStart()
	} else if c.stillborn != nil {
		return outcome{Failure: c.stillborn}
	} else if c.stillborn = c.failureOf(s, s.host.Start()); c.stillborn != nil {
		return outcome{Failure: c.stillborn}
	}
	_, err := s.host.Lua.Call(tests[index].body)
	return outcome{Failure: c.failureOf(s, err), Output: s.output.String()}
}

// A sitting is one run of the scenario, with a machine and a scratch folder.
type sitting struct {
	suite
	machine   *core.Machine
	folder    string
	output    strings.Builder
	timeline  *replay.Timeline // nil unless failures are recorded
	recording bytes.Buffer
}

func (c *candidate) newSitting() (*sitting, error) {
	folder, err := os.MkdirTemp(c.scratch, "")
	if err == nil && c.config.Files != "" {
		err = os.CopyFS(folder, os.DirFS(c.config.Files))
	}
	if err != nil {
		return nil, setupError{fmt.Errorf("cannot prepare a scratch folder: %w", err)}
	}
	s, config := &sitting{folder: folder}, c.config
	config.Program, config.Files, config.Devices = c.program, folder, slices.Clone(config.Devices)
	if s.machine, err = c.catalogue.NewMachine(config); err != nil {
		return nil, setupError{err}
	}
	if c.record != "" {
		s.timeline = replay.Record(s.machine, replay.Script, true)
		s.timeline.WriteAll(&s.recording)
	}
	s.install(host.New(host.Options{
		Machine: s.machine, Timeline: s.timeline, Script: c.scenario, Limits: *c.limits, Args: config.Args, Print: s.print, MaxWork: c.maxWork,
	}))
	return s, nil
}

func (s *sitting) print(line string) {
	const kept = 16 << 10
	if room := kept - s.output.Len(); room > 0 {
		s.output.WriteString(clip(strings.TrimSuffix(line, "\n"), room) + "\n")
		if s.output.Len() >= kept {
			s.output.WriteString("(anything more that was printed is left out)\n")
		}
	}
}

func (s *sitting) close() {
	s.host.Close()
	s.machine.Close()
	os.RemoveAll(s.folder)
}
