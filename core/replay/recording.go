package replay

import (
	"slices"
	"time"

	"minebus/core"
)

// A Player says who made the moves of a recording.
type Player string

// The players.
const (
	Person   Player = "person"
	Script   Player = "script"
	Imported Player = "import"
)

// A Challenge is why a person's run begins with a game that somebody has played before.
type Challenge string

// The challenges.
const (
	FromCode Challenge = "code"
	Race     Challenge = "race"
)

// A Header is all that is needed to build the machine again.
type Header struct {
	// Excerpt is set if the recording was cut from another for the sake of one game.
	Excerpt bool      `json:"excerpt,omitempty"`
	Created time.Time `json:"created"`
	Player  Player    `json:"player"`
	// Name is what the player of an imported game is called. Show it as text only.
	Name string `json:"name,omitempty"`
	// Seeded is set if the seed was chosen, so that the board could be known.
	Seeded bool `json:"seeded"`
	// Challenge is "" unless the run began as one.
	Challenge Challenge `json:"challenge,omitempty"`
	// Inherited is how many entries were taken over from another recording.
	Inherited int `json:"inherited,omitempty"`
	core.Config

	fileVersion int // of the file that it was read from, or 0
}

// A Recording is a run from power-on.
type Recording struct {
	Header
	Entries []Entry
	// Size is how many bytes of the file hold whole entries.
	Size int64
	// Torn is how many more it has, of an unfinished last line.
	Torn int64

	games        []Game // as they were last marked
	marked       bool   // games has them all
	storedAssets int    // how many of the Assets its file has
}

// A Kind is a kind of entry.
type Kind int

// The kinds of entry.
const (
	Delivery Kind = iota // of an event
	Answer               // from the host, as to a file read
	Rewind               // to an earlier position
	Stop                 // the recording was closed, and may have been resumed; or a slot was saved
)

// An Entry is one thing that happened, at a count and a clock value.
type Entry struct {
	Kind Kind
	// Number counts from 1. In a file that has been tampered with it can be wrong.
	Number int
	Moment
	Event   core.Event    // of a Delivery
	Answer  []byte        // of an Answer
	To      Position      // of a Rewind, or what a slot holds
	Slot    int           // of a Stop that is a quick save, from 1
	Game    int           // of a Rewind: the highest number of a game that had been on show
	Summary *core.Summary // of a Stop, if a device has one
	// Digest is of the machine just afterwards. An Answer has none.
	Digest core.Digest

	remark *remark
}

// A Moment is a machine's count and clock.
type Moment struct{ Count, Clock uint64 }

// A Position is the state at a moment after an entry, with 0 for power-on.
type Position struct {
	Entry int
	Moment
}

func momentOf(m *core.Machine) Moment { return Moment{m.Count(), m.Clock()} }

// IsEvent reports whether it is something that a player or a script did.
func (e *Entry) IsEvent() bool { return e.Kind == Delivery || e.Kind == Rewind }

// IsReboot reports whether it starts the machine afresh.
func (e *Entry) IsReboot() bool {
	return e.Kind == Delivery && e.Event.Device == core.Controls && e.Event.Verb == core.RebootVerb
}

// After returns the moment just after the entry.
func (e *Entry) After() Moment {
	switch {
	case e.Kind == Rewind:
		return e.To.Moment
	case e.IsReboot():
		return Moment{}
	}
	return e.Moment
}

// isAboutFile tells the processor's answers, which begin with 0 or 1, from
// those that other devices get.
func (e *Entry) isAboutFile() bool { return len(e.Answer) == 0 || e.Answer[0] <= 1 }

// String says what happened.
func (e *Entry) String() string {
	switch e.Kind {
	case Delivery:
		return e.Event.String()
	case Answer:
		if e.isAboutFile() {
			return "a file operation"
		}
		return "an answer from outside"
	case Rewind:
		return "a rewind"
	}
	if e.Slot != 0 {
		return "a quick save"
	}
	return "the end of the recording"
}

// Events returns the number of entries that are events.
func (r *Recording) Events() int {
	count := 0
	for i := range r.Entries {
		if r.Entries[i].IsEvent() {
			count++
		}
	}
	return count
}

// entry returns an entry by its place, counted from 1.
func (r *Recording) entry(place int) *Entry { return &r.Entries[place-1] }

// After returns the position just after an entry, or power-on for 0.
func (r *Recording) After(place int) Position {
	if place == 0 {
		return Position{}
	}
	return Position{place, r.entry(place).After()}
}

// before returns the position that an entry follows from.
func (r *Recording) before(place int) Position {
	if e := r.entry(place); e.Kind == Rewind {
		return e.To
	}
	return Position{place - 1, r.entry(place).Moment}
}

// JustBefore returns the last position at which an entry has yet to be played.
func (r *Recording) JustBefore(place int) Position {
	e := r.entry(place)
	if e.Kind == Answer { // which is dated to the end of the instruction that asks
		return Position{place - 1, Moment{e.Count - 1, e.Clock - 1}}
	}
	return Position{place - 1, e.Moment}
}

// End returns the position after the last entry.
func (r *Recording) End() Position { return r.After(len(r.Entries)) }

// lineage returns the places of the entries that lead to an entry, in order.
func (r *Recording) lineage(last int) []int {
	var places []int
	for place := last; place > 0; place = r.before(place).Entry {
		places = append(places, place)
	}
	slices.Reverse(places)
	return places
}

// Lineage returns the entries that lead to the end, without the rewinds and
// what those took back.
func (r *Recording) Lineage() []Entry {
	var entries []Entry
	for _, place := range r.lineage(len(r.Entries)) {
		if e := r.entry(place); e.Kind != Rewind {
			entries = append(entries, *e)
		}
	}
	return entries
}
