package replay

import (
	"slices"

	"minebus/core"
)

// Seek goes to a position, and reports whether it got there with so much work.
// If not, calling it again goes on. The clock says where to stop, or the count
// if the clock is core.Never. Hooks are not called on the way.
func (t *Timeline) Seek(to Position, work uint64) (arrived bool) {
	t.machine.WithoutHooks(func() { arrived = t.seek(to, work) })
	t.findRoute()
	return arrived
}

// PlayTo is Seek with the hooks on, from exactly where the machine is, which
// must be on the way.
func (t *Timeline) PlayTo(to Position, work uint64) (arrived bool) {
	_, route := t.startFor(to, true)
	arrived = t.follow(route, to, work)
	t.findRoute()
	return arrived
}

func (t *Timeline) seek(to Position, work uint64) bool {
	t.noteFrontier()
	route := t.journey.route
	if t.journey.to != to || t.journey.at != t.Position() || len(route) == 0 {
		var start *checkpoint
		if start, route = t.startFor(to, false); start != nil {
			t.machine.Restore(start.snapshot)
			t.at, t.effort = start.Entry, 0
		}
	}
	arrived := t.follow(route, to, work)
	t.journey = journey{t.Position(), to, t.route}
	return arrived
}

// A journey is what is left of the last seek. Going on with it saves finding the
// way again, which would make a long seek in small parts quadratic.
type journey struct {
	at, to Position
	route  []int
}

// Scout plays ahead of the machine with so much work, and leaves it where it was.
// The checkpoints from that make later seeks quick. It reports whether it has
// come to the end of the recording.
func (t *Timeline) Scout(work uint64) (done bool) {
	defer t.Revisit(t.Save())
	if t.scout != nil {
		t.Revisit(*t.scout)
	}
	done = t.Seek(t.recording.End(), work)
	t.scout = new(t.Save())
	return done
}

func (t *Timeline) follow(route []int, to Position, work uint64) bool {
	t.route, t.seeking = route, true
	defer func() { t.seeking = false }()
	for begun := t.machine.Work(); t.machine.Work()-begun < work; {
		if t.travel(to, work-(t.machine.Work()-begun)) {
			return true
		}
		work -= min(work, entryEffort)
	}
	return false
}

// travel makes some way along the route, and reports whether it has arrived.
func (t *Timeline) travel(to Position, work uint64) bool {
	limit := core.Unlimited()
	limit.Work, limit.Hold = work, true
	if t.InPast() {
		t.playNext(limit)
		return false
	}
	if limit.Clock = to.Clock; to.Clock == core.Never {
		limit.Count = to.Count
	}
	stop := t.runMachine(limit)
	return stop != core.Exhausted && stop != core.Paused
}

// notAfter reports whether a moment comes no later than a target.
func (m Moment) notAfter(target Moment) bool {
	return m.Clock <= target.Clock && m.Count <= target.Count
}

// startFor walks back from a position to the nearest state on the way to it: a
// checkpoint, or nil for where the machine is. It also returns the entries between.
func (t *Timeline) startFor(to Position, fromHere bool) (*checkpoint, []int) {
	var route []int
	for here := t.Position(); ; to = t.recording.before(to.Entry) {
		nearest := t.checkpointBefore(to)
		onTheWay := here.Entry == to.Entry && (fromHere || usable(here.Moment, to.Moment))
		if onTheWay && (fromHere || nearest == nil || nearest.Clock <= here.Clock) {
			nearest = nil
		} else if to.Entry > 0 && (nearest == nil || fromHere) {
			route = append(route, to.Entry)
			continue
		}
		slices.Reverse(route)
		return nearest, route
	}
}

// usable reports whether running on from a moment arrives exactly at a target.
// One that is given by its count is the first tick with that count, so a moment
// with the same count may be past it.
func usable(from, target Moment) bool {
	return from.notAfter(target) && (target.Clock != core.Never || from.Count < target.Count)
}

// findRoute finds what lies ahead: the rest of a recording that is played, or
// the lineage of a live one's end.
func (t *Timeline) findRoute() {
	if len(t.order.places) == 0 || t.order.end != len(t.recording.Entries) || t.order.live != t.live {
		t.order = newOrder(&t.recording, t.live)
	}
	next, _ := slices.BinarySearch(t.order.places, t.at+1)
	t.route = t.order.places[next:]
}

// An order is the places of all entries, or of the lineage, kept between seeks.
type order struct {
	places []int
	end    int
	live   bool
}

func newOrder(r *Recording, live bool) order {
	o := order{end: len(r.Entries), live: live}
	if live {
		o.places = r.lineage(o.end)
		return o
	}
	for place := range o.end {
		o.places = append(o.places, place+1)
	}
	return o
}

// AtCount returns the position on the way to another at which so many
// instructions had been executed since the last boot, with the events up to then
// delivered.
func (t *Timeline) AtCount(from Position, count uint64) Position {
	place := from.Entry
	for place > 0 && t.recording.entry(place).After().Count > count {
		place = t.recording.before(place).Entry
	}
	if after := t.recording.After(place); after.Count == count {
		return after
	}
	return Position{place, Moment{count, core.Never}}
}

// LastDelivery returns the last event before the present instruction, and the
// position just after it.
func (t *Timeline) LastDelivery() (Position, core.Event, bool) {
	for place := t.at; place > 0; place = t.recording.before(place).Entry {
		if e := t.recording.entry(place); e.Kind == Delivery && e.After().Count < t.machine.Count() {
			return t.recording.After(place), e.Event, true
		}
	}
	return Position{}, core.Event{}, false
}

// GoBack seeks along the present lineage to an earlier tick, and records nothing.
func (t *Timeline) GoBack(clock uint64) {
	to := t.Position()
	for to.Entry > 0 && t.recording.After(to.Entry).Clock > clock {
		to = t.recording.before(to.Entry)
	}
	to.Clock = min(to.Clock, clock)
	t.Seek(to, core.Never)
}
