package debug

import (
	"minebus/core/replay"
)

// A search finds the last time that something happened. It plays a stretch of
// the past with hooks on, then the stretch before that, and so on.
type search struct {
	origin     replay.Position
	saved      replay.Saved    // the state there
	arriving   bool            // all that is left is to go to the find
	start, end replay.Position // of the stretch
	length     uint64          // of the stretch, in instructions
	playing    bool            // the machine has reached the start
	begun      uint64          // the machine's work by then

	found  bool
	at     replay.Position
	what   string
	remove func() // the hook of a search for a writer; nil if it looks for points
	// resumeChecks is nil unless the checks are suspended.
	resumeChecks func()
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
	d.goBack(d.timeline.AtCount(from, 0), "This is power-on.")
}

// atOnce is the work that is done without showing progress.
const atOnce = 1 << 23

// goBack goes to a position, which is a search only if that takes long.
func (d *Debugger) goBack(to replay.Position, reason string) {
	if d.search == nil {
		d.search = &search{origin: d.timeline.Position(), saved: d.timeline.Save()}
	}
	d.search.checkAgain()
	d.search.arriving, d.search.at, d.search.what = true, to, reason
	d.Search(atOnce)
}

// WhoWrote starts a search for the instruction that last wrote a target. It ends
// just before that instruction, or where it began if there is none.
func (d *Debugger) WhoWrote(target Target) error {
	d.depart()
	s := &search{nothing: "No instruction has written " + d.Describe(target) + " before this."}
	remove, err := d.onWrite(target, s.note)
	if err != nil {
		return err
	}
	attach := d.detachPoints()
	s.remove = func() { remove(); attach() }
	d.beginSearch(s)
	return nil
}

func (d *Debugger) beginSearch(s *search) {
	const firstLength = 1 << 14
	s.origin, s.saved, s.length = d.timeline.Position(), d.timeline.Save(), firstLength
	s.start, s.resumeChecks, d.search = s.origin, d.suspendChecks(), s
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

// Progress returns how much of the way a search has come, from 0 to 1.
func (d *Debugger) Progress() float64 {
	s, count := d.search, float64(d.machine.Count())
	switch {
	case s == nil:
		return 1
	case s.arriving:
		return min(count/float64(s.at.Count+1), 1)
	case !s.playing:
		count = float64(s.start.Count)
	}
	return (float64(s.origin.Count-s.end.Count) + count - float64(s.start.Count)) / float64(s.origin.Count+1)
}

// Search goes on with a search, for so much work.
func (d *Debugger) Search(work uint64) {
	switch s := d.search; {
	case s == nil:
	case s.arriving:
		if arrived := d.timeline.Seek(s.at, work); arrived {
			d.endSearch()
			d.reason = s.what
		}
	case !s.playing:
		s.playing = d.timeline.Seek(s.start, work)
		s.begun = d.machine.Work()
	case s.end.Count == 0:
		d.endStretch()
	default:
		if arrived := d.timeline.PlayTo(s.end, work); arrived {
			d.endStretch()
		}
	}
}

func (d *Debugger) endStretch() {
	// A stretch grows while it is cheap, as it is where the program was idle.
	const cheap = 1 << 20
	switch s := d.search; {
	case s.found:
		d.goBack(s.at, s.what)
	case s.start.Count > 0:
		if d.machine.Work()-s.begun < cheap {
			s.length *= 4
		}
		d.nextStretch()
	case s.remove == nil:
		d.reachPowerOn(s.origin)
	default:
		d.abandonSearch()
		d.reason = s.nothing
	}
}

func (s *search) checkAgain() {
	if s.resumeChecks != nil {
		s.resumeChecks()
		s.resumeChecks = nil
	}
}

func (d *Debugger) endSearch() {
	d.search.checkAgain()
	if d.search.remove != nil {
		d.search.remove()
	}
	d.search = nil
}

func (d *Debugger) abandonSearch() {
	if s := d.search; s != nil {
		d.endSearch()
		d.timeline.Revisit(s.saved)
	}
}
