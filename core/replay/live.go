package replay

import (
	"errors"
	"slices"

	"minebus/core"
)

var errNotLive = errors.New("a recording cannot be changed: take over from it first")

// GoLive forgets the entries after the present position, and takes new events.
func (t *Timeline) GoLive() {
	t.truncate(t.at)
	t.ensureMarks()
	t.dropMarks()
	t.recording.Excerpt = false
	t.live, t.route, t.frontier, t.divergence = true, nil, momentOf(t.machine), nil
	t.log = newGameLog(&t.recording, t.recording.games)
	if summary, begun := BegunGame(t.machine); begun {
		t.log.looked, t.log.onShow = t.Position(), t.log.numbers[t.log.key(t.Position(), summary)]
	}
}

// truncate forgets the entries after a place, which the machine has just passed,
// and the marks of the games that end later. If one of those has begun, the games
// must be found again, unless they are a referee's, which no replay can find.
func (t *Timeline) truncate(last int) {
	r, here := &t.recording, t.Position()
	if cut := slices.IndexFunc(r.games, func(g Game) bool { return here.precedes(g.End) }); cut >= 0 && last < len(r.Entries) {
		r.marked = r.marked && (r.games[cut].Refereed || here.precedes(r.games[cut].Start))
		r.games = r.games[:cut]
	}
	r.Entries, r.games = slices.Clip(r.Entries[:last]), slices.Clone(r.games)
	t.order, t.journey, t.targets, t.scout = order{}, journey{}, targets{}, nil
	t.dropCheckpointsAfter(last)
}

// Send queues an event on a live timeline. In the past, that starts a new branch.
func (t *Timeline) Send(event core.Event) error {
	if !t.live {
		return errNotLive
	}
	err := t.machine.Send(event)
	if err == nil {
		t.branch()
	}
	return err
}

// Apply is like Send for an event of core.Controls, and delivers it at once.
func (t *Timeline) Apply(event core.Event) error {
	if !t.live {
		return errNotLive
	}
	t.branch()
	t.followGame()
	return t.machine.Apply(event)
}

// branch makes the present position the end of the recording.
func (t *Timeline) branch() {
	if len(t.route) > 0 {
		t.route = nil
		t.add(Entry{Kind: Rewind, Moment: t.frontier, To: t.Position()})
	}
}

// Close ends a live recording with the furthest state that it has reached, and
// takes the machine there: to have looked at the past takes nothing back.
func (t *Timeline) Close() {
	if t.live && t.out.working() {
		t.noteFrontier()
		if end := (Position{len(t.recording.Entries), t.frontier}); t.Position() != end {
			t.Seek(end, core.Never)
		}
		t.markGame(t.log.onShow)
		stop := Entry{Kind: Stop, Moment: momentOf(t.machine)}
		if summary, ok := t.machine.Summary(false); ok {
			stop.Summary = &summary
		}
		t.add(stop)
	}
}

func (t *Timeline) add(e Entry) {
	if t.unrecorded {
		return
	}
	e.Number = len(t.recording.Entries) + 1
	if e.Kind != Answer {
		e.remark = t.commentator.take()
	}
	if e.Kind == Rewind {
		e.Game = t.furthestGame
	}
	if t.out.working() {
		if e.Kind != Answer {
			e.Digest = t.machine.Digest()
		}
		t.out.line(e.line())
	}
	t.recording.Entries = append(t.recording.Entries, e)
	t.at, t.frontier = e.Number, e.After()
	t.effort += entryEffort
	if e.IsEvent() {
		t.followGame()
	}
}

func (t *Timeline) noteFrontier() {
	if !t.atFrontier() {
		return
	}
	t.followGame()
	t.frontier, t.furthestGame = momentOf(t.machine), max(t.furthestGame, t.GameOnShow())
	if t.out.working() {
		t.frontierDigest = t.machine.Digest()
	}
}

// GameOnShow returns the number of the game on show, begun or not, from 0.
func (t *Timeline) GameOnShow() int {
	summary, _ := t.machine.Summary(false)
	if summary.Past {
		return summary.Game + 1
	}
	return summary.Game
}
