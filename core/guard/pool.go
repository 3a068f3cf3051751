package guard

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"os"
	"runtime"
	"sync"
)

// A Pool does jobs of type J in worker processes, each job giving any number of
// answers of type A. Both travel as JSON. A worker runs the same command line
// as its parent, so the command must ask IsWorker, and then call Serve.
//
// The functions of a pool are never called at the same time as each other.
type Pool[J, A any] struct {
	// Size is the most workers that run at once; 0 means one for each core.
	Size   int
	Limits Limits
	// Answer gets the answers to each job in order.
	Answer func(job J, answer A)
	// Died is told why a worker died on a job. It may return what is left of the
	// job, which a new worker then does.
	Died func(job J, cause error) (rest J, more bool)
}

// Run does the jobs, taking each only when a worker is free. It returns when
// all workers have ended, with the context's cause if that ended them.
func (p Pool[J, A]) Run(ctx context.Context, jobs iter.Seq[J]) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	next, stop := iter.Pull(jobs)
	defer stop()
	run := &poolRun[J, A]{Pool: p, next: next}
	var lanes sync.WaitGroup
	for range cmp.Or(max(p.Size, 0), runtime.GOMAXPROCS(0)) {
		job, more := run.take()
		if !more {
			break
		}
		lanes.Go(func() {
			if err := run.lane(ctx, job); err != nil {
				cancel(err)
			}
		})
	}
	lanes.Wait()
	return context.Cause(ctx)
}

type poolRun[J, A any] struct {
	Pool[J, A]
	turn sync.Mutex // held while the caller's code runs
	next func() (J, bool)
}

func (r *poolRun[J, A]) take() (J, bool) {
	r.turn.Lock()
	defer r.turn.Unlock()
	return r.next()
}

// lane keeps one worker going, starting with a job, until there are no more.
func (r *poolRun[J, A]) lane(ctx context.Context, job J) error {
	for more := true; more && ctx.Err() == nil; {
		w, err := startWorker(ctx, r.Limits)
		if err != nil {
			return err
		}
		for more && err == nil {
			if err = r.do(w, job); err == nil {
				job, more = r.take()
			}
		}
		death := w.end()
		if err == nil || ctx.Err() != nil {
			break
		}
		r.turn.Lock()
		job, more = r.Died(job, cmp.Or(death, fmt.Errorf("the worker process ended early: %w", err)))
		r.turn.Unlock()
		if !more {
			job, more = r.take()
		}
	}
	return nil
}

// A reply is one line from a worker: an answer, or the end of a job.
type reply[A any] struct {
	Answer A    `json:"answer,omitzero"`
	Done   bool `json:"done,omitzero"`
}

func (r *poolRun[J, A]) do(w *worker, job J) error {
	if err := json.NewEncoder(w.jobs).Encode(job); err != nil {
		return err
	}
	for {
		var line reply[A]
		if err := w.replies.Decode(&line); err != nil || line.Done {
			return err
		}
		r.turn.Lock()
		r.Answer(job, line.Answer)
		r.turn.Unlock()
	}
}

type worker struct {
	*child
	jobs    io.WriteCloser
	replies *json.Decoder
	release func() bool
}

func startWorker(ctx context.Context, limits Limits) (*worker, error) {
	c, err := newChild(workerRole, limits)
	if err != nil {
		return nil, err
	}
	detach(c.Cmd)
	jobs, err := c.StdinPipe()
	if err != nil {
		return nil, cannotStart(err)
	}
	replies, err := c.StdoutPipe()
	if err == nil {
		err = c.Start()
	}
	if err != nil {
		return nil, cannotStart(err)
	}
	kill := func() { _ = c.Process.Kill() } // it may have ended
	return &worker{c, jobs, json.NewDecoder(replies), context.AfterFunc(ctx, kill)}, nil
}

// end dismisses the worker, and says why if it had died.
func (w *worker) end() error {
	defer w.release()
	w.jobs.Close()
	if err := w.Wait(); w.ProcessState == nil {
		return err
	}
	return w.death()
}

// IsWorker reports whether this process belongs to a Pool.
func IsWorker() bool { return role == workerRole }

// Serve does a pool's jobs under the limits, with the stall watchdog on during
// each. It returns only an error: when the parent closes the pipe or dies, the
// process dismisses its outsiders and ends, even in mid-job.
func Serve[J, A any](limits Limits, work func(job J, answer func(A))) error {
	// One core does the work and one collects garbage; the rest are other workers'.
	runtime.GOMAXPROCS(min(2, runtime.GOMAXPROCS(0)))
	limits.apply()
	jobs := make(chan json.RawMessage, 1)
	go func() {
		for decoder := json.NewDecoder(os.Stdin); ; {
			var job json.RawMessage
			if decoder.Decode(&job) != nil {
				dismissOutsiders()
				os.Exit(0)
			}
			jobs <- job
		}
	}()
	var err error
	replies := json.NewEncoder(os.Stdout)
	send := func(line reply[A]) {
		Watch(false) // the parent may be suspended
		err = cmp.Or(err, replies.Encode(line))
		Watch(!line.Done)
	}
	for err == nil {
		var job J
		if err = json.Unmarshal(<-jobs, &job); err == nil {
			Watch(true)
			work(job, func(answer A) { send(reply[A]{Answer: answer}) })
			if err == nil {
				send(reply[A]{Done: true})
			}
		}
	}
	return err
}
