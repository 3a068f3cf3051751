package session

import (
	"time"

	"minebus/core"
	"minebus/core/replay"
)

// longestAnswer is how long a program that never rests is given to deal with an event.
const longestAnswer = time.Second

// A notifier is the companion that tells the Listeners what has happened.
type notifier struct {
	session *Session
	machine *core.Machine
	told    int    // the place of the last entry that they know of
	clock   uint64 // at the last look
	game    int
	result  string // of that game, as they know it
	jumped  bool
}

// catchUp takes all that has happened so far as told.
func (n *notifier) catchUp() {
	s := n.session
	game, _ := s.machine.Summary(false)
	*n = notifier{session: s, machine: s.machine, told: s.timeline.Position().Entry, clock: s.machine.Clock(), game: game.Game, result: game.Result}
}

// hasNews reports whether an entry has passed that a Listener has yet to hear of.
func (n *notifier) hasNews() bool {
	return has[Listener](n.session) && n.session.timeline.Position().Entry > n.told
}

func (n *notifier) Observe() {
	s := n.session
	if _, searching := s.Search(); searching || !has[Listener](s) {
		return
	}
	at := s.timeline.Position()
	if n.jumped || n.machine != s.machine || at.Entry < n.told || at.Entry == n.told && at.Clock < n.clock {
		n.catchUp()
		n.tell(Listener.Jumped)
		return
	}
	n.clock = at.Clock
	entries := s.timeline.Recording().Entries
	fresh := entries[min(n.told, len(entries)):at.Entry]
	if !n.dealtWith(fresh) {
		return
	}
	n.told = at.Entry
	for _, e := range fresh {
		switch e.Kind {
		case replay.Rewind:
			n.result = ""
			n.tell(Listener.Jumped)
		case replay.Delivery:
			n.tell(func(l Listener) { l.Handled(e.Event) })
		}
	}
	game, ok := s.machine.Summary(false)
	changed := game.Game != n.game || game.Result != n.result
	// A loss has all its figures only when the program has shown the whole of it.
	if !ok || !changed || game.Result == core.Lost && !game.Past && !s.Resting() {
		return
	}
	rewoundToEnd := n.result == "" && len(fresh) > 0 && fresh[len(fresh)-1].Kind == replay.Rewind
	n.game, n.result = game.Game, game.Result
	if game.Result != core.Playing && !rewoundToEnd {
		n.tell(func(l Listener) { l.Finished(game) })
	}
}

// dealtWith reports whether the program has had its chance to act on some entries.
func (n *notifier) dealtWith(entries []replay.Entry) bool {
	s, m := n.session, n.session.machine
	if len(entries) == 0 || s.awaitsPlayer() || s.timeline.Ended() {
		return true
	}
	frameEnded := m.Pausing() && m.Count() > entries[0].Count
	return frameEnded || m.Clock() > entries[0].Clock+m.Ticks(longestAnswer)
}

func (n *notifier) tell(news func(Listener)) {
	for listener := range Companions[Listener](n.session) {
		news(listener)
	}
}
