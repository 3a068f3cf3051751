package session

import (
	"iter"
	"slices"

	"minebus/core"
	"minebus/core/replay"
)

// Attach adds a companion.
func (s *Session) Attach(c Companion) { s.companions = append(s.companions, c) }

// Detach removes a companion. It may be called from inside one.
func (s *Session) Detach(c Companion) {
	s.companions = slices.DeleteFunc(slices.Clone(s.companions), func(other Companion) bool { return other == c })
}

// Companions returns those of a session that are a T, in the order in which they were attached.
func Companions[T any](s *Session) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, c := range s.companions {
			if found, ok := c.(T); ok && slices.Contains(s.companions, c) && !yield(found) {
				return
			}
		}
	}
}

// Timeline returns the run so far, to look at. Reload replaces it.
func (s *Session) Timeline() *replay.Timeline { return s.timeline }

// Wake has the front end take a turn. Any goroutine may call it.
func (s *Session) Wake() {
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

// Woken receives when the front end should call Advance.
func (s *Session) Woken() <-chan struct{} { return s.woken }

// Queue takes an event from a companion, even inside a hook, to be delivered
// and recorded as soon as can be.
func (s *Session) Queue(event core.Event) error { return s.timeline.Send(event) }

// Assisted keeps the game on show from counting, because a companion has helped.
func (s *Session) Assisted(how string) {}
