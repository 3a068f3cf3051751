package marking

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"minebus/core/cli"
	"minebus/core/guard"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/progress"
)

// A class is the submissions that are being marked, and their sheets so far.
type class struct {
	*exam
	papers []paper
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
	unlisted *refusal // why there is no plan
	done     bool
}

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

	pool := guard.Pool[job, answer]{Size: e.jobs, Limits: e.limits.Guard(), Answer: c.answer, Died: c.died}
	err = pool.Run(ctx, func(yield func(job) bool) {
		for i, s := range submissions {
			c.papers[i].program = s.Label
			if !yield(job{Index: i, Submission: s, Scratch: scratch}) {
				return
			}
		}
	})
	if err == nil && c.plan == nil {
		err = c.papers[0].unlisted.exit()
	}
	return c.shown, err
}

func (c *class) answer(j job, a answer) {
	p := &c.papers[j.Index]
	switch {
	case a.Fatal != "":
		c.cancel(errors.New(a.Fatal))
	case a.Unlisted != nil:
		p.unlisted = a.Unlisted
		c.finish(p)
	case a.Outcome != nil:
		c.record(p, *a.Outcome)
	default:
		p.plan, p.warnings, p.output = a.Plan, a.Warnings, a.Output
		if c.plan == nil {
			c.plan = a.Plan
		}
	}
}

// died charges a worker's death to the test that it was on.
func (c *class) died(j job, cause error) (rest job, more bool) {
	p := &c.papers[j.Index]
	switch {
	case p.done:
	case p.plan != nil:
		c.record(p, c.lost(cause.Error()))
		j.Plan, j.From = p.plan, len(p.results)
	case j.Submission.Problem == "":
		j.Submission.Problem = cause.Error()
	default:
		p.unlisted = newRefusal(j.Submission.Problem, cause)
		c.finish(p)
	}
	return j, !p.done
}

// lost is the outcome of a test that could not be run to its end.
func (e *exam) lost(reason string) outcome {
	return outcome{Failure: &failure{Reason: reason, Stopped: true, Seed: e.config.Seed}}
}

func (c *class) record(p *paper, o outcome) {
	p.results = append(p.results, result{p.plan[len(p.results)], o})
	if len(p.results) == len(p.plan) {
		c.finish(p)
	}
}

// finish shows every sheet whose turn has come.
func (c *class) finish(finished *paper) {
	finished.done = true
	c.bar.Add(1)
	for c.plan != nil && len(c.shown) < len(c.papers) && c.papers[len(c.shown)].done {
		p := &c.papers[len(c.shown)]
		if p.unlisted != nil {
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

// A refusal says that the scenario's top level failed with a submission, and
// with the scenario's own program too. If it fails with every submission, the
// scenario is at fault and the command ends.
type refusal struct {
	Reason   string // what went wrong with the submission
	Scenario string // and with the scenario's own program
	Status   int
}

func newRefusal(reason string, cause error) *refusal {
	r := &refusal{Reason: reason, Scenario: cause.Error(), Status: cli.StatusFailed}
	if exit, ok := errors.AsType[*cli.ExitError](host.Exit(cause)); ok && exit.Status == cli.StatusLimit {
		r.Status = exit.Status
	}
	return r
}

func (r *refusal) exit() error {
	message := r.Reason
	if r.Scenario != r.Reason {
		message += "\nThe tests could not be listed with the default program either:\n" + r.Scenario
	}
	return &cli.ExitError{Status: r.Status, Err: errors.New(message)}
}
