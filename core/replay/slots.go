package replay

import "minebus/core"

// SaveSlot notes the present position of a live timeline under a number from 1.
// The entry is a Stop, which a reader that knows no slots checks and passes.
func (t *Timeline) SaveSlot(slot int) {
	if !t.live {
		return
	}
	e := Entry{Kind: Stop, Moment: momentOf(t.machine), Slot: slot, To: t.Position()}
	if !t.InPast() {
		t.add(e)
		return
	}
	// What lies ahead must stay, so the entry goes after it.
	e.Number, e.Moment, e.Digest = len(t.recording.Entries)+1, t.frontier, t.frontierDigest
	t.out.line(e.line())
	t.recording.Entries = append(t.recording.Entries, e)
	t.findRoute()
}

// Slot returns the position that a slot was last saved with, on whichever branch.
func (r *Recording) Slot(slot int) (saved Position, found bool) {
	for i := len(r.Entries) - 1; i >= 0; i-- {
		if e := &r.Entries[i]; e.Kind == Stop && e.Slot == slot && slot != 0 {
			return e.To, true
		}
	}
	return Position{}, false
}

// Rewind takes a live timeline to a position on any branch, and records that.
func (t *Timeline) Rewind(to Position) {
	if !t.live {
		return
	}
	t.Seek(to, core.Never)
	t.route = nil
	t.add(Entry{Kind: Rewind, Moment: t.frontier, To: t.Position()})
}

// FurthestGame returns the highest number of a game that was on show before a rewind.
func (r *Recording) FurthestGame() (game int) {
	for i := range r.Entries {
		game = max(game, r.Entries[i].Game)
	}
	return game
}
