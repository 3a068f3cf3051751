// Package session runs a machine at the pace of real time, for a front end.
//
// A Session has no goroutine of its own. The front end's loop calls Advance,
// draws the machine, and waits for input or for the time that Advance named.
package session

import (
	"time"

	"minebus/core"
)

// A Frontend shows a session to a person, and returns when they quit.
type Frontend interface {
	// Check says why Show could not work, such as there being no terminal.
	Check() error
	Show(*Session) error
}

// A Session is a machine that someone is watching.
type Session struct {
	machine *core.Machine
	pacer   pacer
	begun   bool
	notices []string
	stage   *Stage // nil unless a script was given the machine
}

// New starts a session. With flatOut, the program runs as fast as the host can.
func New(machine *core.Machine, flatOut bool) *Session {
	return &Session{machine: machine, pacer: newPacer(flatOut)}
}

// Machine returns the machine, to look at. Input goes through Send.
func (s *Session) Machine() *core.Machine { return s.machine }

// Advance brings the machine up to the present, taking a few milliseconds at
// most. It returns how long the caller may wait before calling again, unless
// input comes first; with waits false, nothing happens until there is input.
func (s *Session) Advance(now time.Time) (wait time.Duration, waits bool) {
	if s.Directed() {
		s.begun = true
		return s.stage.advance(now)
	}
	s.pacer.catchUp(s.machine, now)
	if !s.begun {
		// The first frame should show what the program draws as it starts.
		s.begun = true
		s.pacer.runAhead(s.machine)
	}
	for _, err := range s.machine.TakeRefusals() {
		s.Notify(err.Error())
	}
	return s.pacer.wait(s.machine)
}

// Send gives the machine an event at the present moment. A refusal becomes a notice.
func (s *Session) Send(now time.Time, event core.Event) {
	if s.Directed() {
		s.Notify("A script is playing: your turn comes when it has ended")
		return
	}
	s.pacer.catchUp(s.machine, now)
	waiting := s.machine.NextChange() == core.Never || s.machine.Waiting() != nil && !s.machine.Pausing()
	if err := s.machine.Send(event); err != nil {
		s.Notify(err.Error())
	} else if waiting {
		s.pacer.runAhead(s.machine)
	}
}

// Resting reports whether the program is waiting, asleep or between frames, so
// that what the devices show is not half drawn.
func (s *Session) Resting() bool {
	return s.pacer.paused || s.machine.Pausing() || s.machine.NextChange() > s.machine.Clock() || s.machine.Waiting() != nil
}

// Notify leaves a message for the player.
func (s *Session) Notify(message string) { s.notices = append(s.notices, message) }

// TakeNotices returns, once, the messages for the player.
func (s *Session) TakeNotices() []string {
	notices := s.notices
	s.notices = nil
	return notices
}
