package session

import (
	"errors"
	"iter"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/replay"
)

// Attach adds a companion.
func (s *Session) Attach(c Companion) {
	if _, listens := c.(Listener); listens && !has[Listener](s) {
		s.notifier.catchUp()
	}
	s.companions = append(s.companions, c)
}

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
// and recorded as soon as can be. The game that it affects does not count.
func (s *Session) Queue(event core.Event) error {
	switch {
	case s.Driver() == ByRecording:
		return errors.New("a recording is playing: take over from it to send events")
	case s.timeline.InPast() && (s.running || s.observing):
		return nil // the past is being played again, and has what was sent then
	}
	send := s.timeline.Send
	if s.debugging && s.pacer.paused && !s.running && event.Device == core.Controls {
		send = s.timeline.Apply // as the debugger's own edits are
	}
	if err := send(event); err != nil {
		return err
	}
	s.keeper.Queued(event)
	s.Wake()
	return nil
}

func has[T any](s *Session) bool {
	return slices.ContainsFunc(s.companions, func(c Companion) bool { _, is := c.(T); return is })
}

// work gives the Workers a slice of time, and reports whether any wants more.
func (s *Session) work() (more bool) {
	if _, searching := s.Search(); searching {
		return false
	}
	for worker := range Companions[Worker](s) {
		busy := worker.Work()
		for deadline := time.Now().Add(slice / 2); busy && time.Now().Before(deadline); {
			busy = worker.Work()
		}
		more = more || busy
	}
	return more
}
