package marking

import (
	"errors"
	"testing"
)

func TestALostWorkerIsRetriedAndNeverMarked(t *testing.T) {
	var stopped error
	p := &paper{plan: make([]question, 3), sheet: sheet{results: make([]result, 3)}}
	c := &class{shares: []share{{paper: p, listed: true, next: 1}}, cancel: func(err error) { stopped = err }}
	for try := range mostRetries + 1 {
		rest, more := c.died(job{Stride: 1}, errors.New("the worker process ended early"))
		if want := try < mostRetries; more != want || (stopped == nil) != want || more && rest.From != 1 {
			t.Fatalf("death %d: goes on %v from test %d, stopped by %v", try+1, more, rest.From, stopped)
		}
	}
	if p.marked != 0 {
		t.Errorf("%d tests were marked", p.marked)
	}
}
