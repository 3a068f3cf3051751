package session

import (
	"fmt"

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

// A director is a Reloader whose runs are played by a script.
type director interface{ Direct(*Stage) }

// reloading is what a session remembers of a program that is being edited.
type reloading struct {
	reloader Reloader
	problem  error
	breaks   []string       // the places of breakpoints that wait for it to be mended
	earlier  []replay.Entry // the input of the run before
	// unfed is set while the run has not had all of that, so that a broken edit loses none of it.
	unfed bool
	// wasStill is set if a game was paused or had failed at the end of that input.
	wasStill bool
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

// Reload starts the program again with the same breakpoints. With fed, it gets
// the input of the last run that had any. A game that runs by frames always does,
// and is brought to the frame that it was at, where it stays if it stood still.
func (s *Session) Reload(fed bool) {
	if s.reloader == nil {
		s.Notify("Starting again with the same input needs --watch")
		return
	}
	s.keepInput()
	timeline, err := s.reloader.Reload()
	s.problem = err
	if err != nil {
		return
	}
	if stage, directed := s.driver.(*Stage); directed {
		stage.abandon()
	}
	stopped, earlier := s.debugging && s.pacer.paused && s.machine.Count() == 0, s.debugger
	s.timeline, s.machine, s.debugger = timeline, timeline.Machine(), nil
	s.driver, s.begun = person{s}, false
	s.keeper.Follow(timeline)
	s.leave()
	fed = fed || s.RunsByFrames() && len(s.earlier) > 0
	s.SetPaused(stopped && !fed)
	if earlier != nil {
		s.debugger, _ = debug.New(timeline) // the same processor has had one
		s.debugger.Adopt(earlier)
		s.checksForDebugger = s.debugging && s.debugger.BeginChecks()
	}
	for _, place := range s.breaks {
		if err := s.BreakAt(place); err != nil {
			s.Notify(fmt.Sprintf("There is no breakpoint at %s: %v", place, err))
		}
	}
	s.breaks = nil
	switch script, directs := s.reloader.(director); {
	case directs:
		s.printed, s.dropped = nil, 0
		s.Direct(script.Direct)
		s.Inform("Restarted.")
	case fed:
		s.driver, s.unfed = &feed{person{s}, s.earlier}, true
		s.Inform("")
	case len(s.earlier) > 0:
		s.Inform(fmt.Sprintf("Restarted. F5 feeds it the same %s again.", text.Count(len(s.earlier), "event")))
	default:
		s.Inform("Restarted.")
	}
	s.noteStop()
}

// keepInput remembers the input of the present run for the next.
func (s *Session) keepInput() {
	f, feeding := s.driver.(*feed)
	if s.RunsByFrames() {
		if cutShort := s.unfed && (feeding || s.machine.Halted() != nil); !cutShort {
			s.earlier, s.wasStill = s.timeline.Retrace(), s.pacer.paused || s.machine.Halted() != nil
		}
		return
	}
	input := s.timeline.Moves()
	if feeding {
		input = append(input, f.left...)
	}
	if len(input) > 0 {
		s.earlier = input
	}
}
