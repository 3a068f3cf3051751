package marking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"minebus/core/cli"
	"minebus/core/guard"
	"minebus/core/progress"
	"minebus/scripts/internal/host"
)

// A class is the submissions that are being marked, and their sheets so far.
type class struct {
	*exam
	papers []paper
	shares []share
	// plan is the first list of tests that any program got. It stands in for those
	// on which the scenario's top level failed.
	plan   []question
	shown  []*sheet
	show   func(*sheet) error
	bar    *progress.Bar
	cancel context.CancelCauseFunc
}

// A paper is a sheet in the making.
type paper struct {
	sheet
	plan     []question
	unlisted *listingFailure // why there is no plan
	marked   int             // the results that are in
	done     bool
}

// A share is the tests of one paper that one worker takes. A paper has several
// when there are more workers than programs.
type share struct {
	*paper
	listed  bool // the worker has got as far as the tests
	next    int  // the test that it is on
	retries int  // of that test
}

// mostRetries is how often a test is run again after its worker was killed or crashed.
const mostRetries = 2

// mostShares is low because each share assembles the program and lists the tests again.
const mostShares = 4

// markAll marks submissions in parallel, and shows the sheets in their order.
func (e *exam) markAll(ctx context.Context, submissions []submission, terminal io.Writer, show func(*sheet) error) ([]*sheet, error) {
	// The parent owns the scratch folders, since a worker may die.
	scratch, err := os.MkdirTemp("", "minebus-test-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a scratch folder: %w", err)
	}
	defer os.RemoveAll(scratch)

	c := &class{exam: e, papers: make([]paper, len(submissions)), show: show}
	ctx, c.cancel = context.WithCancelCause(ctx)
	defer c.cancel(nil)
	c.bar = progress.New(terminal, int64(len(submissions)), "programs")
	defer c.bar.Clear()

	workers := cmp.Or(e.jobs, runtime.GOMAXPROCS(0))
	stride := min(max(workers/len(submissions), 1), mostShares)
	pool := guard.Pool[job, answer]{Size: workers, Limits: e.limits.Guard(), Answer: c.answer, Died: c.died}
	err = pool.Run(ctx, func(yield func(job) bool) {
		for i, s := range submissions {
			c.papers[i].sheet = sheet{program: s.label(), student: s.Student, id: s.ID, notes: s.Notes}
			program := e.read(s)
			for from := range stride {
				c.shares = append(c.shares, share{paper: &c.papers[i], next: from})
				if !yield(job{Share: len(c.shares) - 1, Submission: program, Scratch: scratch, From: from, Stride: stride}) {
					return
				}
			}
		}
	})
	if err == nil && c.plan == nil {
		err = c.papers[0].unlisted.exit()
	}
	return c.shown, err
}

func (c *class) answer(j job, a answer) {
	s := &c.shares[j.Share]
	c.bar.Warn(a.ForMarker)
	switch {
	case a.Fatal != "":
		c.cancel(errors.New(a.Fatal))
	case s.done:
	case a.Unlisted != nil:
		s.unlisted = a.Unlisted
		c.finish(s.paper)
	case a.Outcome != nil:
		c.record(j, *a.Outcome)
	case s.plan == nil:
		s.listed, s.plan, s.warnings, s.output = true, a.Plan, a.Warnings, a.Output
		s.results = make([]result, len(a.Plan))
		if c.plan == nil {
			c.plan = a.Plan
		}
	case slices.Equal(s.plan, a.Plan):
		s.listed = true
	default:
		c.cancel(fmt.Errorf("%s: %s", s.program, otherTests))
	}
}

// died charges a worker's death to the test that it was on, if that passed a limit.
// Any other death is no mark: the test is run again, and in the end the marking stops.
func (c *class) died(j job, cause error) (rest job, more bool) {
	s := &c.shares[j.Share]
	switch {
	case s.done, s.listed && s.next >= len(s.plan):
		return j, false
	case !guard.ExceededLimits(cause):
		if s.retries++; s.retries > mostRetries {
			c.cancel(fmt.Errorf("%s could not be marked in %d tries: %s", oneLine(s.program), s.retries, cause.Error()))
			return j, false
		}
		if s.listed {
			j.Plan, j.From = s.plan, s.next
		}
	case s.listed:
		c.record(j, c.lost(cause.Error()))
		j.Plan, j.From = s.plan, s.next
		return j, s.next < len(s.plan)
	case j.Submission.Problem == "":
		j.Submission.Problem = cause.Error()
	default:
		s.unlisted = newListingFailure(j.Submission.Problem, cause)
		c.finish(s.paper)
	}
	return j, !s.done
}

// lost is the outcome of a test that could not be run to its end.
func (e *exam) lost(reason string) outcome {
	return outcome{Failure: &failure{Reason: e.withoutLua(reason), Stopped: true, Seed: e.config.Seed}}
}

// record takes the outcome of the test that a job is on.
func (c *class) record(j job, o outcome) {
	s := &c.shares[j.Share]
	s.results[s.next] = result{s.plan[s.next], o}
	s.next, s.retries = s.next+j.Stride, 0
	if s.marked++; s.marked == len(s.plan) {
		c.finish(s.paper)
	}
}

// finish shows every sheet whose turn has come.
func (c *class) finish(finished *paper) {
	finished.done = true
	c.bar.Add(1)
	for c.plan != nil && len(c.shown) < len(c.papers) && c.papers[len(c.shown)].done {
		p := &c.papers[len(c.shown)]
		if p.unlisted != nil {
			p.results = nil
			for _, q := range c.plan {
				p.results = append(p.results, result{q, c.lost(p.unlisted.Reason)})
			}
		}
		c.shown = append(c.shown, &p.sheet)
		c.bar.Above(func() {
			if err := c.show(&p.sheet); err != nil {
				c.cancel(err)
			}
		})
	}
}

// A listingFailure says that the scenario's top level failed with a submission, and
// with the scenario's own program too. If it fails with every submission, the
// scenario is at fault and the command ends.
type listingFailure struct {
	Reason   string // what went wrong with the submission
	Scenario string // and with the scenario's own program
	Status   int
}

func newListingFailure(reason string, cause error) *listingFailure {
	r := &listingFailure{Reason: reason, Scenario: cause.Error(), Status: cli.StatusFailed}
	if exit, ok := errors.AsType[*cli.ExitError](host.Exit(cause)); ok && exit.Status == cli.StatusLimit {
		r.Status = exit.Status
	}
	return r
}

func (r *listingFailure) exit() error {
	message := r.Reason
	if r.Scenario != r.Reason {
		message += "\nThe tests could not be listed with the default program either:\n" + r.Scenario
	}
	return &cli.ExitError{Status: r.Status, Err: errors.New(message)}
}
