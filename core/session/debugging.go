package session

import (
	"errors"
	"time"

	"minebus/core"
	"minebus/core/debug"
)

// needDebugger returns the session's debugger, which it makes on first use.
func (s *Session) needDebugger() (d *debug.Debugger, err error) {
	if s.Directed() {
		return nil, errors.New("the debugger can be used once the script has ended")
	}
	if s.debugger == nil {
		s.debugger, err = debug.New(s.timeline)
	}
	return s.debugger, err
}

// BreakAt sets a breakpoint. While the program cannot run, it is kept for when it can.
func (s *Session) BreakAt(place string) error {
	if s.problem != nil {
		s.breaks = append(s.breaks, place)
		return nil
	}
	d, err := s.needDebugger()
	if err != nil {
		return err
	}
	return d.Break(place)
}

// KeepChecking looks for violations in the run so far, and from now on.
func (s *Session) KeepChecking() {
	if d, err := s.needDebugger(); err == nil {
		d.BeginChecks()
		s.checksForDebugger = false
	}
}

// Debugging returns the debugger while it is on show, and otherwise nil.
func (s *Session) Debugging() *debug.Debugger {
	if !s.debugging {
		return nil
	}
	return s.debugger
}

// Break stops the machine and shows the debugger.
func (s *Session) Break() error {
	d, err := s.needDebugger()
	if err != nil {
		return err
	}
	d.Stop()
	s.checksForDebugger = d.BeginChecks() || s.checksForDebugger
	s.keeper.Debugged()
	s.debugging, s.pacer.owed, s.pacer.count = true, 0, core.Never
	s.SetPaused(true)
	return nil
}

// CloseDebugger lets the machine go on. A breakpoint shows the debugger again.
func (s *Session) CloseDebugger() {
	s.keeper.Debugged()
	s.debugger.Continue()
	if s.checksForDebugger {
		s.machine.Check(false)
		s.checksForDebugger = false
	}
	s.debugging, s.pacer.count = false, core.Never
	s.SetPaused(false)
}

// Go runs the machine towards the goal that the debugger has been given. With
// hurry, what takes no input takes no real time either.
func (s *Session) Go(hurry bool) {
	s.SetPaused(false)
	s.pacer.count = s.debugger.Limit()
	if hurry && s.Driver() != ByFeed {
		s.pacer.run(s.timeline, core.Unlimited(), unbounded, time.Now().Add(slice))
		s.pacer.owed = 0
	}
	s.noteStop()
}

// noteStop shows the debugger when the machine has come to a point, a goal or a fault.
func (s *Session) noteStop() {
	arrived := s.pacer.arrived(s.machine)
	s.pacer.hooked = false
	if s.Directed() || s.searchingBack() {
		return
	}
	halt := s.machine.Halted()
	faulted := isFault(halt) && halt != s.shownHalt
	ended := s.debugging && !s.pacer.paused && (halt != nil && !s.timeline.InPast() || s.timeline.Ended())
	if s.machine.Count() == s.pacer.count {
		s.timeline.PlayDue() // as a step back to here would have
	}
	if arrived || faulted || ended {
		s.shownHalt = halt
		_ = s.Break() // without a debugger, the fault is shown all the same
	}
}

func isFault(halt *core.Halt) bool {
	return halt != nil && halt.Err != nil && !core.IsLimit(halt.Err)
}
