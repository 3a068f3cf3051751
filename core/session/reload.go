package session

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"minebus/core/debug"
	"minebus/core/replay"
	"minebus/core/text"
)

// A Reloader starts a program again from its sources.
type Reloader interface {
	// Saved receives when a source has changed.
	Saved() <-chan struct{}
	// Reload returns a live timeline at power-on, or why the program cannot run.
	Reload() (*replay.Timeline, error)
}

// reloading is what a session remembers of a program that is being edited.
type reloading struct {
	reloader Reloader
	problem  error
	breaks   []string // the places of breakpoints that wait for it to be mended
	// earlier is the input of the run before, and feed what is left to give again.
	earlier, feed []replay.Entry
}

// Watch has the session follow a program as it is edited. The problem, unless
// nil, is why the program does not run at present.
func (s *Session) Watch(reloader Reloader, problem error) { s.reloader, s.problem = reloader, problem }

// Saved receives when the front end should call Reload. It may be nil.
func (s *Session) Saved() <-chan struct{} {
	if s.reloader == nil {
		return nil
	}
	return s.reloader.Saved()
}

// Problem returns why the edited program cannot run, or nil.
func (s *Session) Problem() error { return s.problem }

// Reload starts the program again with the same breakpoints. With feed, it gets
// the input of the last run that had any.
func (s *Session) Reload(feed bool) {
	if s.reloader == nil {
		s.Notify("Starting again with the same input needs --watch")
		return
	}
	if input := slices.Concat(s.timeline.Moves(), s.feed); len(input) > 0 {
		s.earlier = input
	}
	timeline, err := s.reloader.Reload()
	if s.problem = err; err != nil {
		return
	}
	stopped, earlier := s.debugging && s.pacer.paused && s.machine.Count() == 0, s.debugger
	s.timeline, s.machine, s.debugger, s.feed = timeline, timeline.Machine(), nil, nil
	s.begun = false
	s.leave()
	s.SetPaused(stopped && !feed)
	if earlier != nil {
		s.debugger, _ = debug.New(timeline) // the same processor has had one
		s.debugger.Adopt(earlier)
	}
	for _, place := range s.breaks {
		if err := s.BreakAt(place); err != nil {
			s.Notify(fmt.Sprintf("There is no breakpoint at %s: %v", place, err))
		}
	}
	s.breaks = nil
	switch {
	case feed:
		s.feed = s.earlier
		s.Inform("")
	case len(s.earlier) > 0:
		s.Inform(fmt.Sprintf("Restarted. F5 feeds it the same %s again.", text.Count(len(s.earlier), "event")))
	default:
		s.Inform("Restarted.")
	}
	s.noteStop()
}

// feedSome gives the program its earlier input for a slice of time, and reports
// whether there was any. In the past, what it was fed is played first.
func (s *Session) feedSome() bool {
	if len(s.feed) == 0 || s.pacer.paused || s.timeline.InPast() {
		return false
	}
	for deadline := time.Now().Add(4 * slice); len(s.feed) > 0 && time.Now().Before(deadline); {
		next := &s.feed[0]
		err := s.timeline.Catch(next, s.pacer.count)
		if errors.Is(err, replay.ErrPaused) {
			s.pacer.hooked = true
			break
		}
		if err == nil {
			err = s.timeline.Apply(next.Event)
		}
		if s.feed = s.feed[1:]; err != nil {
			if s.feed = nil; s.machine.Halted() == nil {
				s.Notify(fmt.Sprintf("%s was not fed: %v", next, err))
			}
		}
	}
	s.pacer.last = time.Time{}
	return true
}
