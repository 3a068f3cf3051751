package devicetest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"minebus/core"
)

// A recording is the run that all others must match.
type recording []*step

// A step sends an event, if it has one, and runs to a clock value.
type step struct {
	event *core.Event
	clock uint64

	deliveries []delivery
	answers    [][]byte // from the host
	digest     core.Digest
}

type delivery struct {
	event        core.Event
	count, clock uint64
}

func (s *step) Delivered(event core.Event, count, clock uint64) {
	s.deliveries = append(s.deliveries, delivery{event, count, clock})
}

func (s *step) Outside(ask func() []byte) []byte {
	answer := ask()
	s.answers = append(s.answers, answer)
	return answer
}

// playedAnswers is the journal of a playback.
type playedAnswers [][]byte

func (*playedAnswers) Delivered(core.Event, uint64, uint64) {}

func (p *playedAnswers) Outside(func() []byte) (answer []byte) {
	if len(*p) > 0 {
		answer, *p = (*p)[0], (*p)[1:]
	}
	return answer
}

func record(s Subject, random *rand.Rand) (recording, error) {
	m := s.Boot()
	var r recording
	delivered := 0
	for range s.Steps {
		// Short gaps make events queue up, and long ones let the program go idle.
		next := &step{clock: m.Clock() + 1 + random.Uint64N(s.Gap)}
		if random.IntN(3) == 0 {
			next.clock = m.Clock() + anySize(random, s.Gap)
		}
		if s.Event != nil {
			event := s.Event(random, m)
			next.event = &event
		}
		m.SetJournal(next)
		next.run(m, whole)
		if halt := m.Halted(); halt != nil && halt.Err != nil {
			return nil, fmt.Errorf("the program failed: %w", halt.Err)
		}
		next.digest = m.Digest()
		delivered += len(next.deliveries)
		r = append(r, next)
	}
	if s.Event != nil && delivered == 0 {
		return nil, errors.New("no event was delivered, so the run would prove nothing")
	}
	return r, nil
}

func (s *step) run(m *core.Machine, slice slicer) {
	if s.event != nil {
		_ = m.Send(*s.event) // A refusal that is not repeated shows in the digest.
	}
	for {
		limit := slice(m)
		limit.Clock = min(limit.Clock, s.clock)
		if m.Run(limit) == core.Halted || m.Clock() >= s.clock {
			return
		}
	}
}

// repeat sends the events of some steps again, at the same ticks.
func (r recording) repeat(m *core.Machine, slice slicer, from, to int) error {
	for i := from; i < to; i++ {
		r[i].run(m, slice)
		if err := r.compare(m, i); err != nil {
			return err
		}
	}
	return nil
}

// playBack applies the events of some steps where they were delivered.
func (r recording) playBack(m *core.Machine, from, to int) error {
	for i := from; i < to; i++ {
		answers := playedAnswers(r[i].answers)
		m.SetJournal(&answers)
		for _, d := range r[i].deliveries {
			hold(m, d.clock)
			if m.Count() != d.count {
				return fmt.Errorf("in step %d, %s is due after %d instructions, not %d", i, d.event, d.count, m.Count())
			}
			if err := m.Apply(d.event); err != nil {
				return fmt.Errorf("in step %d, %s was refused: %w", i, d.event, err)
			}
		}
		hold(m, r[i].clock)
		if err := r.compare(m, i); err != nil {
			return err
		}
	}
	return nil
}

func hold(m *core.Machine, clock uint64) {
	limit := core.ToClock(clock)
	limit.Hold = true
	m.Run(limit)
}

func (r recording) compare(m *core.Machine, i int) error {
	if parts := r[i].digest.Differences(m.Digest()); len(parts) > 0 {
		return fmt.Errorf("after step %d (tick %d) the digest differs in: %s", i, r[i].clock, strings.Join(parts, ", "))
	}
	return nil
}
