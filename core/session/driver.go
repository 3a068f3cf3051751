package session

import (
	"time"

	"minebus/core"
)

// A Driver is who makes the moves. A session has one at a time.
type Driver int

// The drivers.
const (
	ByPerson    Driver = iota
	ByScript           // on a Stage
	ByRecording        // in a Viewer
	ByFeed             // the input of an earlier run, after a Reload
)

// Driver returns who makes the moves now.
func (s *Session) Driver() Driver { return s.driver.kind() }

type driver interface {
	kind() Driver
	// advance does the work of Session.Advance.
	advance(now time.Time) (wait time.Duration, waits bool)
	// refusal says why the person cannot make a move, or is "" if they can.
	refusal() string
}

// A person drives when nobody else does. Their moves come through Session.Send.
type person struct{ session *Session }

func (person) kind() Driver    { return ByPerson }
func (person) refusal() string { return "" }

func (p person) advance(now time.Time) (time.Duration, bool) {
	s, pacer := p.session, &p.session.pacer
	pacer.catchUp(s.timeline, now)
	if s.timeline.InPast() && s.awaitsPlayer() && !pacer.paused {
		// On the way back to the present, nobody wants to sit through their own pauses.
		pacer.owed = max(pacer.owed, s.machine.Duration(s.timeline.NextChange()-s.machine.Clock())+tick)
		return 0, true
	}
	if !s.begun {
		// The first frame should show what the program draws as it starts.
		pacer.runAhead(s.timeline)
	}
	return pacer.wait(s.timeline)
}

// awaitsPlayer reports whether the program has stopped for input, unlike a
// real-time game, which only looks for it.
func (s *Session) awaitsPlayer() bool {
	return s.machine.NextChange() == core.Never || s.machine.Waiting() != nil && !s.machine.Pausing()
}
