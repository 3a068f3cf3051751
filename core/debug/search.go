package debug

import (
	"minebus/core"
	"minebus/core/replay"
)

// A search finds the last time that something happened. It plays a stretch of
// the past with hooks on, then the stretch before that, and so on.
type search struct {
	origin     replay.Position
	start, end replay.Position // of the stretch
	length     uint64          // of the stretch, in instructions
	playing    bool            // the machine has reached the start
	begun      uint64          // the machine's work by then

	found  bool
	at     replay.Position
	what   string
	remove func() // the hook of a search for a writer; nil if it looks for points
	// nothing is the reason to give if there is no find.
	nothing string
}

func (s *search) note(at replay.Position, what string) {
	if at.Count < s.origin.Count {
		s.found, s.at, s.what = true, at, what
	}
}

// ContinueBack starts a search for the last breakpoint or watchpoint that was
// passed. Without one it ends at power-on.
func (d *Debugger) ContinueBack() {
	d.depart()
	if len(d.points) == 0 {
		d.reachPowerOn(d.timeline.Position())
		return
	}
	d.beginSearch(&search{})
}

func (d *Debugger) reachPowerOn(from replay.Position) {
	d.timeline.Seek(d.timeline.AtCount(from, 0), core.Never)
	d.reason = "This is power-on."
}

// WhoWrote starts a search for the instruction that last wrote a target. It ends
// just before that instruction, or where it began if there is none.
func (d *Debugger) WhoWrote(target Target) (err error) {
	d.depart()
	s := &search{nothing: "No instruction has written " + d.Describe(target) + " before this."}
	if s.remove, err = d.onWrite(target, s.note); err == nil {
		d.beginSearch(s)
	}
	return err
}

func (d *Debugger) beginSearch(s *search) {
	const firstLength = 1 << 14
	s.origin, s.length = d.timeline.Position(), firstLength
	s.start, d.search = s.origin, s
	d.nextStretch()
}

func (d *Debugger) nextStretch() {
	s := d.search
	s.end, s.playing = s.start, false
	s.start = d.timeline.AtCount(s.end, s.end.Count-min(s.length, s.end.Count))
}

// Searching reports whether a search is under way. The machine is then nowhere
// in particular, and Search must be called until it has ended.
func (d *Debugger) Searching() bool { return d.search != nil }

// Search goes on with a search, for so much work.
func (d *Debugger) Search(work uint64) {
	// A stretch grows while it is cheap, as it is where the program was idle.
	const cheap = 1 << 20
	switch s := d.search; {
	case s == nil:
	case !s.playing:
		s.playing, s.begun = d.timeline.Seek(s.start, work), d.machine.Work()
	case s.end.Count > 0 && !d.timeline.PlayTo(s.end, work):
	case s.found:
		d.endSearch()
		d.timeline.Seek(s.at, core.Never)
		d.reason = s.what
	case s.start.Count > 0:
		if d.machine.Work()-s.begun < cheap {
			s.length *= 4
		}
		d.nextStretch()
	case s.remove == nil:
		d.endSearch()
		d.reachPowerOn(s.origin)
	default:
		d.abandonSearch()
		d.reason = s.nothing
	}
}

func (d *Debugger) endSearch() {
	if d.search.remove != nil {
		d.search.remove()
	}
	d.search = nil
}

func (d *Debugger) abandonSearch() {
	if s := d.search; s != nil {
		d.endSearch()
		d.timeline.Seek(s.origin, core.Never)
	}
}
