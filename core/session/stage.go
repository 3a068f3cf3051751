package session

import (
	"iter"
	"runtime"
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
	stop    func()

	deadline  time.Time     // when the front end must get a turn
	sinceMove time.Duration // on the paced clock
	stepping  bool          // one move is allowed although the session is paused
}

// Direct gives the machine to a script until it returns. If the person quits
// first, the script is never resumed.
func (s *Session) Direct(script func(*Stage)) {
	stage := &Stage{session: s}
	stage.resume, stage.stop = iter.Pull(func(yield func(time.Duration) bool) {
		// The watchdog must not count the time for which the script is set aside.
		stage.yield = func(wait time.Duration) {
			guard.Watch(false)
			if resumed := yield(wait); !resumed {
				runtime.Goexit() // unlike a panic, it passes through Lua's pcall
			}
			guard.Watch(true)
		}
		script(stage)
	})
	s.driver, s.marks = stage, map[[2]int]core.Mark{}
	s.keeper.Scripted()
}

// abandon ends a script in the middle, so that its deferred calls release what it holds.
func (st *Stage) abandon() {
	ended := make(chan struct{})
	go func() { // the script's Goexit spreads to whoever stops it
		defer close(ended)
		st.stop()
	}()
	<-ended
}

// Directed reports whether a script is playing.
func (s *Session) Directed() bool { return s.Driver() == ByScript }

// StepScript pauses a script after its next move.
func (s *Session) StepScript() {
	if stage, directed := s.driver.(*Stage); directed {
		s.SetPaused(true)
		stage.stepping, stage.sinceMove = true, time.Hour
	}
}

func (*Stage) kind() Driver    { return ByScript }
func (*Stage) refusal() string { return "A script is playing: your turn comes when it has ended" }

func (st *Stage) advance(now time.Time) (time.Duration, bool) {
	pacer := &st.session.pacer
	st.sinceMove += pacer.accrue(now)
	if pacer.paused && !st.stepping {
		return 0, false
	}
	st.deadline = time.Now().Add(slice)
	wait, playing := st.resume()
	if !playing {
		st.session.driver, *pacer = person{st.session}, newPacer(st.session.options.FlatOut) // the person plays in real time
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

// Observe lets the companions look on in the middle of the script's turn.
func (st *Stage) Observe() { st.session.observe() }

// Print shows a line from the script.
func (st *Stage) Print(line string) { st.session.Print(line) }

// Mark puts a mark on a cell, in place of any other. One without text only removes.
func (st *Stage) Mark(mark core.Mark) {
	cell := [2]int{mark.Row, mark.Col}
	delete(st.session.marks, cell)
	if mark.Text != "" {
		st.session.marks[cell] = mark
	}
}

// ClearMarks takes all marks off. A nil Stage has none.
func (st *Stage) ClearMarks() {
	if st != nil {
		clear(st.session.marks)
	}
}

// BeforeMove waits until the last move has been on show for a while.
func (st *Stage) BeforeMove(gap time.Duration) {
	pacer := &st.session.pacer
	if st.session.notifier.hasNews() {
		st.yield(0) // companions see each move, however fast they come
	}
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
	return m.RunInSlices(limit, func(part core.Limit) core.Stop {
		before := m.Clock()
		part.Work = min(part.Work, sliceWork)
		// With no tick to reach, a program that only an event can move takes no time.
		untimed := limit.Clock == core.Never && m.NextChange() == core.Never
		if !pacer.flatOut() && !st.stepping && !untimed {
			part.Clock = min(limit.Clock, before+m.Ticks(pacer.owed+headStart))
			part.Idle = part.Idle || limit.Clock == core.Never
		}
		stop := st.session.timeline.Run(part)
		pacer.owed = min(max(pacer.owed-m.Duration(m.Clock()-before), -headStart), longestDebt)
		switch {
		case stop == core.Exhausted:
			st.Breathe()
		case stop == core.Reached && m.Clock() >= part.Clock && part.Clock < limit.Clock:
			st.yield(tick)
		case stop == core.Idle && part.Idle != limit.Idle && !limit.Input:
			return core.Reached // only the timed part has ended
		}
		return stop
	})
}
