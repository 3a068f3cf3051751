package session

import "minebus/core"

// Play is Timeline.Run for a caller that keeps its own time, in place of Advance.
// The companions have finished with what happened when it returns.
func (v *Viewer) Play(limit core.Limit) {
	v.unpaced(func() { v.session.timeline.Run(limit) })
}

// PlayUpToNext is Play, but stops short of the next entry, and heeds all of the limit.
func (v *Viewer) PlayUpToNext(limit core.Limit) {
	timeline := v.session.timeline
	if !timeline.InPast() {
		v.Play(limit)
		return
	}
	next := v.recording.JustBefore(timeline.Position().Entry + 1)
	limit.Clock, limit.Hold = min(limit.Clock, next.Clock), true
	v.unpaced(func() { v.session.machine.Run(limit) })
}

func (v *Viewer) unpaced(run func()) {
	s := v.session
	s.running = true
	run()
	s.begun, s.running = true, false
	s.observe()
	for more := true; more; {
		more = s.work()
	}
}
