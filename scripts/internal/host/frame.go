package host

import (
	"fmt"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
)

// A stretch is what a program does from one pause to the next.
type stretch struct {
	end          uint32
	instructions uint64
}

// longestWaitTurn is more than one turn of a loop that waits for the clock can take.
const longestWaitTurn = 1 << 12

// A frameSearch runs a game to the end of a frame: a sleep, or its return to
// the loop in which it waits for the clock.
type frameSearch struct {
	*Host
	lastWork uint64
	done     bool
	err      error
}

// frame is machine:frame.
func (h *Host) frame(l *lua.LState) int {
	h.Check(l, h.mayDrive())
	h.noteMove(core.NewEvent(core.Controls, "frame"))
	s := frameSearch{Host: h, lastWork: h.machine.Work() + h.options.Limits.wait()}
	s.search()
	h.Check(l, s.err)
	return 0
}

// search follows a waiting loop for one turn in each millisecond, since the
// program sees no finer time. A turn that is unlike the first was a frame.
func (s *frameSearch) search() {
	m := s.machine
	var waiting []stretch
	for !s.done {
		if !m.Pausing() {
			s.nextStretch()
		}
		nextMillisecond := m.Ticks(m.Duration(m.Clock()-1).Truncate(time.Millisecond) + time.Millisecond)
		taken, loop := s.untilRepeat()
		if waiting == nil {
			waiting = loop
		} else if slices.ContainsFunc(taken, func(one stretch) bool { return !slices.Contains(waiting, one) }) {
			return
		}
		s.advance(core.ToClock(nextMillisecond))
	}
}

// untilRepeat runs until a stretch comes again. It returns all that were taken,
// and those of them that form the loop.
func (s *frameSearch) untilRepeat() (taken, loop []stretch) {
	for !s.done {
		next := s.nextStretch()
		if first := slices.Index(taken, next); first >= 0 {
			return taken, taken[first:]
		}
		taken = append(taken, next)
	}
	return nil, nil
}

func (s *frameSearch) nextStretch() stretch {
	m := s.machine
	from := m.Count()
	if m.Pausing() {
		leave := core.ToCount(from + 1)
		if m.Asleep() {
			leave.Clock-- // With a tick to reach, a stage takes its time even over an idle game.
		}
		s.advance(leave)
	}
	toPause := core.Unlimited()
	toPause.Frame = true
	s.advance(toPause)
	s.done = s.done || m.Asleep() || m.Count()-from > longestWaitTurn
	return stretch{m.Processor().PC(), m.Count() - from}
}

// advance runs unless the search is over. A game may exit in a frame, but has none after that.
func (s *frameSearch) advance(limit core.Limit) {
	if s.done {
		return
	}
	m := s.machine
	running := m.Halted() == nil
	limit.Work = s.lastWork - min(m.Work(), s.lastWork)
	stop, err := s.runWithinMaxWait(limit, "ending a frame with a sleep or a wait for the clock")
	if err == nil && (stop == core.Idle || !running) {
		err = fmt.Errorf("the program has no next frame, which would end with a sleep or a wait for the clock: %w", s.whyStuck())
	}
	s.done, s.err = err != nil || stop != core.Reached, err
}
