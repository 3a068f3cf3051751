// Package session runs a machine at the pace of real time, for a front end. A
// person plays, a script plays on a Stage, or a recording is viewed.
//
// A Session has no goroutine of its own. The front end's loop calls Advance,
// draws the machine, and waits for input or for the time that Advance named.
package session

import (
	"time"

	"minebus/core"
	"minebus/core/debug"
	"minebus/core/replay"
)

// A Frontend shows a session to a person, and returns when they quit.
type Frontend interface {
	// Check says why Show could not work, such as there being no terminal.
	Check() error
	Show(*Session) error
}

// Options are what a session needs from the world outside.
type Options struct {
	// FlatOut runs the program as fast as the host can.
	FlatOut bool
	// Scores keeps best times. If it is nil, no game counts.
	Scores Scores
	// TookOver, unless nil, is called when a person goes on from a recording.
	TookOver func() error
}

// A Session is a machine that someone is watching.
type Session struct {
	timeline *replay.Timeline
	machine  *core.Machine
	options  Options
	pacer    pacer
	begun    bool
	stage    *Stage  // nil unless a script was given the machine
	viewer   *Viewer // nil unless a recording is playing
	messages
	reloading

	debugger  *debug.Debugger // nil until it is first used
	debugging bool            // it is on show
	shownHalt *core.Halt      // the fault that it was last shown for
	referee   referee
}

// New starts a session. If the timeline is not live, it is one with a Viewer.
func New(timeline *replay.Timeline, options Options) *Session {
	s := &Session{timeline: timeline, machine: timeline.Machine(), options: options, pacer: newPacer(options.FlatOut)}
	if !timeline.Live() {
		s.viewer = newViewer(s)
	} else if len(timeline.Recording().Entries) > 0 {
		s.disqualify("resumed")
	}
	return s
}

// Machine returns the machine, to look at. Input goes through Send.
func (s *Session) Machine() *core.Machine { return s.machine }

// Advance brings the machine up to the present, taking a few milliseconds at
// most. It returns how long the caller may wait before calling again, unless
// input comes first; with waits false, nothing happens until there is input.
func (s *Session) Advance(now time.Time) (wait time.Duration, waits bool) {
	defer s.takeStock()
	begun := s.begun
	switch s.begun = true; {
	case s.Directed():
		return s.stage.advance(now)
	case s.problem != nil:
		return 0, false
	case s.search() || s.feedSome():
		return 0, true
	case s.viewer != nil:
		return s.viewer.advance(now)
	}
	if s.pacer.catchUp(s.timeline, now); s.timeline.InPast() && s.awaitsPlayer() && !s.pacer.paused {
		// On the way back to the present, nobody wants to sit through their own pauses.
		s.pacer.owed = max(s.pacer.owed, s.machine.Duration(s.timeline.NextChange()-s.machine.Clock())+tick)
		return 0, true
	}
	if !begun && !s.pacer.hooked {
		// The first frame should show what the program draws as it starts.
		s.pacer.runAhead(s.timeline)
	}
	return s.pacer.wait(s.timeline)
}

// awaitsPlayer reports whether the program has stopped for input, unlike a
// real-time game, which only looks for it.
func (s *Session) awaitsPlayer() bool {
	return s.machine.NextChange() == core.Never || s.machine.Waiting() != nil && !s.machine.Pausing()
}

// takeStock tells the player what has come of running the machine.
func (s *Session) takeStock() {
	if !s.Directed() {
		for _, err := range s.machine.TakeRefusals() {
			s.Notify(err.Error())
		}
	}
	if err := s.timeline.WriteError(); err != nil {
		s.warnOnce("The game goes on, but is no longer recorded: " + err.Error())
	}
	if divergence := s.timeline.Divergence(); divergence != nil {
		s.warnOnce(divergence.Error())
	}
	s.noteStop()
	s.judge()
}

// Send gives the machine an event at the present moment. A refusal becomes a notice.
func (s *Session) Send(now time.Time, event core.Event) {
	if !s.takeTurn() {
		return
	}
	s.pacer.catchUp(s.timeline, now)
	s.noteStop()
	waiting := s.awaitsPlayer()
	if err := s.timeline.Send(event); err != nil {
		s.Notify(err.Error())
	} else if waiting {
		s.pacer.runAhead(s.timeline)
	}
	s.takeStock()
}

// Undo takes back the player's last move.
func (s *Session) Undo() {
	if !s.takeTurn() {
		return
	}
	if !s.timeline.CanUndo() {
		s.Notify("There is no move to undo")
		return
	}
	s.disqualify("undone")
	s.leave()
	s.timeline.Undo()
}

// takeTurn gives the machine to the player for a move, or tells them why not.
func (s *Session) takeTurn() bool {
	switch {
	case s.Directed():
		s.Notify("A script is playing: your turn comes when it has ended")
	case s.viewer != nil && s.debugging:
		s.Notify("A recording is playing: close the debugger, and press Enter to take over")
	case s.viewer != nil:
		s.Notify("A recording is playing: press Enter to take over from here")
	case s.problem == nil:
		if s.searching() {
			s.debugger.Stop() // which brings the machine back to where the player saw it
		}
		if s.reloader != nil {
			s.Inform("") // that it has restarted is old news, and would hide why it stops
		}
		s.stage.ClearMarks()
		s.feed = nil
		return true
	}
	return false
}

// leave is called before the machine jumps to another time.
func (s *Session) leave() {
	if s.debugger != nil {
		s.debugger.Forget()
	}
	s.pacer.owed, s.pacer.count = 0, core.Never
}

// LastEvent returns the event that was delivered last, if the last entry is one.
func (s *Session) LastEvent() (event core.Event, ok bool) {
	entries := s.timeline.Recording().Entries[:s.timeline.Position().Entry]
	for i := len(entries) - 1; i >= 0; i-- {
		if entries[i].IsEvent() {
			return entries[i].Event, entries[i].Kind == replay.Delivery
		}
	}
	return event, false
}

// Resting reports whether the program is waiting, asleep or between frames, so
// that what the devices show is not half drawn.
func (s *Session) Resting() bool {
	return s.pacer.paused && !s.searching() || s.machine.Pausing() || s.timeline.NextChange() > s.machine.Clock() || s.machine.Waiting() != nil
}
