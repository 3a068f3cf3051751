// Package session runs a machine at the pace of real time, for a front end. One
// Driver makes the moves, and any number of companions look on.
//
// A Session has no goroutine of its own. The front end's loop calls Advance,
// draws the machine, and waits for input or for the time that Advance named.
package session

import (
	"time"

	"minebus/core"
	"minebus/core/debug"
	"minebus/core/games"
	"minebus/core/replay"
)

// Options are what a session needs from the world outside.
type Options struct {
	// FlatOut runs the program as fast as the host can.
	FlatOut bool
	// History keeps the person's games. If it is nil, no game counts.
	History *games.History
	// Viewed is the path of the recording that is played, if it is known.
	Viewed string
	// TookOver, unless nil, is called when a person goes on from a recording.
	TookOver func() error
}

// A Session is a machine that someone is watching.
type Session struct {
	timeline   *replay.Timeline
	machine    *core.Machine
	options    Options
	pacer      pacer
	begun      bool
	driver     driver
	companions []Companion
	woken      chan struct{}
	keeper     *games.Keeper
	notifier   notifier
	stall      stall
	running    bool // the machine is, so a companion that calls may be inside a hook
	observing  bool
	unwritten  bool // the person has been told that the recording cannot be written
	messages
	reloading

	debugger          *debug.Debugger // nil until it is first used
	checksForDebugger bool            // the checks are on only while it is on show
	debugging         bool            // it is on show
	shownHalt         *core.Halt      // the fault that it was last shown for
}

// New starts a session. If the timeline is not live, it is one with a Viewer.
func New(timeline *replay.Timeline, options Options) *Session {
	s := &Session{timeline: timeline, machine: timeline.Machine(), options: options, pacer: newPacer(options.FlatOut)}
	s.keeper = games.NewKeeper(timeline, options.History, s.conditions, s.Notify)
	s.driver, s.companions = person{s}, []Companion{&warner{session: s}, s.keeper, &s.notifier}
	s.woken, s.notifier.session = make(chan struct{}, 1), s
	if !timeline.Live() {
		s.driver = newViewer(s)
	}
	return s
}

// Machine returns the machine, to look at. Input goes through Send.
func (s *Session) Machine() *core.Machine { return s.machine }

// Advance brings the machine up to the present, taking a few milliseconds at
// most. It returns how long the caller may wait before calling again, unless
// input comes first; with waits false, nothing happens until there is input.
func (s *Session) Advance(now time.Time) (wait time.Duration, waits bool) {
	s.running = true
	switch {
	case s.problem != nil:
	case s.searchingBack():
		keepAt(func() bool { s.debugger.Search(4 * sliceWork); return !s.debugger.Searching() })
		waits = true
	default:
		wait, waits = s.driver.advance(now)
	}
	s.begun, s.running = true, false
	s.observe()
	if next, watching := s.watchStall(now); watching && (!waits || next < wait) {
		wait, waits = next, true
	}
	if more := s.work(); more {
		return 0, true
	}
	return wait, waits
}

func (s *Session) observe() {
	s.noteStop()
	s.observing = true
	for c := range Companions[Companion](s) {
		c.Observe()
	}
	s.observing = false
	s.keeper.WeighHelp()
	if message := s.keeper.TakeAnnouncement(); message != "" { // after the companions' notices, so that it is seen
		s.Tell(message)
	}
}

// Send gives the machine an event at the present moment. A refusal becomes a notice.
func (s *Session) Send(now time.Time, event core.Event) {
	s.move(func() { s.send(now, event) })
}

func (s *Session) send(now time.Time, event core.Event) {
	s.running = true
	s.pacer.catchUp(s.timeline, now)
	s.noteStop()
	waiting := s.awaitsPlayer()
	if err := s.timeline.Send(event); err != nil {
		s.Notify(err.Error())
	} else if waiting {
		s.pacer.runAhead(s.timeline)
	}
	s.running = false
	s.observe()
}

// Undo takes back the player's last move that changed anything.
func (s *Session) Undo() { s.move(s.undo) }

func (s *Session) undo() {
	if undone := s.keeper.Rewind(games.Undone, s.timeline.UndoChange); !undone {
		s.Notify("There is no move to undo")
		return
	}
	s.leave()
	s.observe()
}

// move gives the machine to the person for a move, or tells them why not.
func (s *Session) move(do func()) {
	if refusal := s.driver.refusal(); refusal != "" {
		s.Notify(refusal)
		return
	}
	if s.problem != nil {
		return
	}
	s.StopRewind()
	s.StopSearch() // which brings the machine back to where they saw it
	if s.reloader != nil {
		s.Inform("") // that it has restarted is old news, and would hide why it stops
	}
	s.keeper.Moving()
	s.driver = person{s}
	clear(s.marks)
	do()
}

// leave is called before the machine jumps to another time.
func (s *Session) leave() {
	if s.debugger != nil {
		s.debugger.Forget()
	}
	s.pacer.owed, s.pacer.count, s.notifier.jumped = 0, core.Never, true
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
	return s.pacer.paused && !s.searchingBack() || s.machine.Pausing() || s.timeline.NextChange() > s.machine.Clock() || s.machine.Waiting() != nil
}
