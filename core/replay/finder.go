package replay

import "minebus/core"

// Games returns the games of the recording, and leaves the machine where it was.
func (t *Timeline) Games() []Game {
	finder := t.FindGames()
	finder.Advance(core.Never)
	return finder.Games()
}

// A GameFinder finds the games of a recording that has no game marks. It plays
// the recording out of sight, and looks at the machine before each entry.
type GameFinder struct {
	timeline *Timeline
	log      *gameLog
	saved    *Saved // how far it has got
	next     int    // the place of the entry to look before
	done     bool
}

// FindGames returns a finder, which is done at once if the recording has game marks.
func (t *Timeline) FindGames() *GameFinder {
	games, marked := t.recording.MarkedGames()
	return &GameFinder{timeline: t, log: newGameLog(&t.recording, games), next: 1, done: marked}
}

// Games returns those that have been found so far.
func (f *GameFinder) Games() []Game { return f.log.games }

// Done reports whether all have been found.
func (f *GameFinder) Done() bool { return f.done }

// Advance goes on with so much work, and leaves the machine where it was.
func (f *GameFinder) Advance(work uint64) {
	if f.done {
		return
	}
	t := f.timeline
	defer t.Revisit(t.Save())
	if f.saved != nil {
		t.Revisit(*f.saved)
	}
	for work > 0 && !f.done {
		begun := t.machine.Work()
		f.step(work)
		work -= min(work, t.machine.Work()-begun+entryEffort)
	}
	f.saved = new(t.Save())
}

func (f *GameFinder) step(work uint64) {
	t, r := f.timeline, &f.timeline.recording
	to, last := r.End(), f.next > len(r.Entries)
	if !last {
		if r.entry(f.next).Kind == Answer { // which comes in the middle of a move
			f.next++
			return
		}
		to = r.JustBefore(f.next)
	}
	if arrived := t.Seek(to, work); !arrived {
		return
	}
	if last {
		t.Finish()
	}
	f.log.look(t.machine, t.Position())
	f.next, f.done = f.next+1, last
}

// GameAt returns the number of the last of some games to have started on the way
// to a position, or 0. A game starts with its LeadIn.
func (t *Timeline) GameAt(games []Game, at Position) int {
	for i := len(games) - 1; i >= 0; i-- {
		start := t.LeadIn(games[i])
		for at.Entry > start.Entry {
			at = t.recording.before(at.Entry)
		}
		if at.Entry == start.Entry && (at.Clock >= start.Clock || !games[i].Refereed) {
			return i + 1
		}
	}
	return 0
}
