package session

import (
	"iter"
	"maps"
	"strings"
	"time"

	"minebus/core"
	"minebus/core/guard"
)

// A Stage is how a script plays in front of a person. The script is a coroutine
// of the front end's loop, so the machine still has one owner at a time. Its
// pauses take real time only: a run on stage equals the same run headless.
type Stage struct {
	session *Session
	resume  func() (time.Duration, bool)
	yield   func(wait time.Duration)
	ended   bool

	deadline  time.Time     // when the front end must get a turn
	sinceMove time.Duration // on the paced clock
	stepping  bool          // one move is allowed although the session is paused
	printed   []string
	marks     map[[2]int]core.Mark
}

// Direct gives the machine to a script until it returns. If the person quits
// first, the script is never resumed.
func (s *Session) Direct(script func(*Stage)) {
	stage := &Stage{session: s, marks: map[[2]int]core.Mark{}}
	stage.resume, _ = iter.Pull(func(yield func(time.Duration) bool) {
		// The watchdog must not count the time for which the script is set aside.
		stage.yield = func(wait time.Duration) {
			guard.Watch(false)
			yield(wait)
			guard.Watch(true)
		}
		script(stage)
	})
	s.stage = stage
}

// Directed reports whether a script is playing.
func (s *Session) Directed() bool { return s.stage != nil && !s.stage.ended }

// StepScript pauses a script after its next move.
func (s *Session) StepScript() {
	if s.Directed() {
		s.SetPaused(true)
		s.stage.stepping, s.stage.sinceMove = true, time.Hour
	}
}

// Printed returns the last lines that a script has printed.
func (s *Session) Printed() []string {
	if s.stage == nil {
		return nil
	}
	return s.stage.printed
}

func (st *Stage) advance(now time.Time) (time.Duration, bool) {
	pacer := &st.session.pacer
	st.sinceMove += pacer.accrue(now)
	if pacer.paused && !st.stepping {
		return 0, false
	}
	st.deadline = time.Now().Add(slice)
	wait, playing := st.resume()
	if !playing {
		st.ended, *pacer = true, newPacer(st.session.options.FlatOut) // the person plays in real time
	}
	return wait, true
}

// Breathe lets the front end have a turn if one is due.
func (st *Stage) Breathe() {
	guard.Beat()
	if time.Now().After(st.deadline) {
		st.yield(0)
	}
}

// Print shows a line from the script.
func (st *Stage) Print(line string) {
	const kept = 100
	st.printed = append(st.printed, strings.Split(line, "\n")...)
	st.printed = st.printed[max(len(st.printed)-kept, 0):]
}

// Mark puts a mark on a cell, in place of any other. One without text only removes.
func (st *Stage) Mark(mark core.Mark) {
	if st.marks[[2]int{mark.Row, mark.Col}] = mark; mark.Text == "" {
		delete(st.marks, [2]int{mark.Row, mark.Col})
	}
}

// ClearMarks takes all marks off. A nil Stage has none.
func (st *Stage) ClearMarks() {
	if st != nil {
		clear(st.marks)
	}
}

// Marks returns the marks of a script. They go when the person makes a move.
func (s *Session) Marks() iter.Seq[core.Mark] {
	if s.stage == nil {
		return func(func(core.Mark) bool) {}
	}
	return maps.Values(s.stage.marks)
}

// BeforeMove waits until the last move has been on show for a while.
func (st *Stage) BeforeMove(gap time.Duration) {
	pacer := &st.session.pacer
	if st.stepping && st.sinceMove < time.Hour {
		st.stepping = false
		st.yield(0)
	}
	// A real-time game sets its own pace.
	for st.sinceMove < gap && !pacer.flatOut() && !st.session.machine.Pausing() {
		st.yield(time.Duration(float64(gap-st.sinceMove) / pacer.factor()))
		pacer.owed = 0
	}
	st.sinceMove = 0
}

// Run is Machine.Run at the pace of real time.
func (st *Stage) Run(limit core.Limit) core.Stop {
	m, pacer := st.session.machine, &st.session.pacer
	for begun := m.Work(); ; {
		part, before := limit, m.Clock()
		part.Work = min(sliceWork, limit.Work-min(m.Work()-begun, limit.Work))
		// With no tick to reach, a program that only an event can move takes no time.
		untimed := limit.Clock == core.Never && m.NextChange() == core.Never
		if !pacer.flatOut() && !st.stepping && !untimed {
			part.Clock = min(limit.Clock, before+m.Ticks(pacer.owed+headStart))
			part.Idle = part.Idle || limit.Clock == core.Never
		}
		stop := st.session.timeline.Run(part)
		pacer.owed = min(max(pacer.owed-m.Duration(m.Clock()-before), -headStart), longestDebt)
		switch {
		case stop == core.Exhausted && m.Work()-begun < limit.Work:
			st.Breathe()
		case stop == core.Reached && m.Clock() < limit.Clock && m.Count() < limit.Count:
			st.yield(tick)
		case stop == core.Idle && part.Idle != limit.Idle && !limit.Input:
		default:
			return stop
		}
	}
}
