package session

import (
	"errors"
	"time"

	"minebus/core"
	"minebus/core/debug"
)

// Debugger returns the session's debugger, which it makes on first use.
func (s *Session) Debugger() (d *debug.Debugger, err error) {
	if s.Directed() {
		return nil, errors.New("the debugger can be used once the script has ended")
	}
	if s.debugger == nil {
		s.debugger, err = debug.New(s.timeline)
	}
	return s.debugger, err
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
	d, err := s.Debugger()
	if err != nil {
		return err
	}
	d.Stop()
	s.disqualify("debugged")
	s.debugging, s.pacer.owed, s.pacer.count = true, 0, core.Never
	s.SetPaused(true)
	return nil
}

// CloseDebugger lets the machine go on. A breakpoint shows the debugger again.
func (s *Session) CloseDebugger() {
	s.debugger.Continue()
	s.debugging = false
	s.SetPaused(false)
}

// Go runs the machine towards the goal that the debugger has been given. With
// hurry, what takes no input takes no real time either.
func (s *Session) Go(hurry bool) {
	s.SetPaused(false)
	s.pacer.count = s.debugger.Limit()
	if hurry && len(s.feed) == 0 {
		s.pacer.run(s.timeline, core.Unlimited(), unbounded, time.Now().Add(slice))
		s.pacer.owed = 0
	}
	s.noteStop()
}

// noteStop shows the debugger when the machine has come to a point, a goal or a fault.
func (s *Session) noteStop() {
	halt := s.machine.Halted()
	_, limited := errors.AsType[core.LimitError](haltError(halt))
	faulted := haltError(halt) != nil && !limited && halt != s.shownHalt
	arrived := s.pacer.hooked || s.debugger != nil && s.machine.Count() >= s.debugger.Limit()
	ended := s.debugging && !s.pacer.paused && (halt != nil && !s.timeline.InPast() || s.timeline.Ended())
	if s.pacer.hooked = false; s.Directed() || s.searching() {
		return
	}
	if arrived && s.debugger != nil && s.machine.Count() == s.debugger.Limit() {
		s.timeline.PlayDue() // as a step back to here would have
	}
	if faulted || arrived || ended {
		s.shownHalt = halt
		_ = s.Break() // without a debugger, the fault is shown all the same
	}
	if s.pacer.count = core.Never; s.debugger != nil {
		s.pacer.count = s.debugger.Limit()
	}
}

func haltError(halt *core.Halt) error {
	if halt == nil {
		return nil
	}
	return halt.Err
}

func (s *Session) searching() bool { return s.debugger != nil && s.debugger.Searching() }

// search gives the debugger's search a slice of time, and reports whether there is one.
func (s *Session) search() bool {
	if !s.searching() {
		return false
	}
	for deadline := time.Now().Add(4 * slice); s.debugger.Searching() && time.Now().Before(deadline); {
		s.debugger.Search(4 * sliceWork)
	}
	return true
}
