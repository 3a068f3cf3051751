package session

import (
	"time"

	"minebus/core"
	"minebus/core/replay"
)

// longestAnswer is how long a program that never rests is given to deal with an event.
const longestAnswer = time.Second

// A herald is the companion that tells the Listeners what has happened.
type herald struct {
	session *Session
	machine *core.Machine
	told    int    // the place of the last entry that they know of
	clock   uint64 // at the last look
	game    int
	result  string // of that game, as they know it
	jumped  bool
}

// catchUp takes all that has happened so far as told.
func (h *herald) catchUp() {
	s := h.session
	game, _ := s.machine.Summary(false)
	*h = herald{session: s, machine: s.machine, told: s.timeline.Position().Entry, clock: s.machine.Clock(), game: game.Game, result: game.Result}
}

// hasNews reports whether an entry has passed that a Listener has yet to hear of.
func (h *herald) hasNews() bool {
	return has[Listener](h.session) && h.session.timeline.Position().Entry > h.told
}

func (h *herald) Observe() {
	s := h.session
	if _, searching := s.Search(); searching || !has[Listener](s) {
		return
	}
	at := s.timeline.Position()
	if h.jumped || h.machine != s.machine || at.Entry < h.told || at.Entry == h.told && at.Clock < h.clock {
		h.catchUp()
		h.tell(Listener.Jumped)
		return
	}
	h.clock = at.Clock
	entries := s.timeline.Recording().Entries
	fresh := entries[min(h.told, len(entries)):at.Entry]
	if !h.dealtWith(fresh) {
		return
	}
	h.told = at.Entry
	for _, e := range fresh {
		switch e.Kind {
		case replay.Rewind:
			h.result = ""
			h.tell(Listener.Jumped)
		case replay.Delivery:
			h.tell(func(l Listener) { l.Handled(e.Event) })
		}
	}
	game, ok := s.machine.Summary(false)
	changed := game.Game != h.game || game.Result != h.result
	// A loss has all its figures only when the program has shown the whole of it.
	if !ok || !changed || game.Result == core.Lost && !game.Past && !s.Resting() {
		return
	}
	rewoundToEnd := h.result == "" && len(fresh) > 0 && fresh[len(fresh)-1].Kind == replay.Rewind
	h.game, h.result = game.Game, game.Result
	if game.Result != core.Playing && !rewoundToEnd {
		h.tell(func(l Listener) { l.Finished(game) })
	}
}

// dealtWith reports whether the program has had its chance to act on some entries.
func (h *herald) dealtWith(entries []replay.Entry) bool {
	s, m := h.session, h.session.machine
	if len(entries) == 0 || s.awaitsPlayer() || s.timeline.Ended() {
		return true
	}
	frameEnded := m.Pausing() && m.Count() > entries[0].Count
	return frameEnded || m.Clock() > entries[0].Clock+m.Ticks(longestAnswer)
}

func (h *herald) tell(news func(Listener)) {
	for listener := range Companions[Listener](h.session) {
		news(listener)
	}
}
