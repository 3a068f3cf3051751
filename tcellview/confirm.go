package tcellview

import (
	"slices"

	"minebus/core"
	"minebus/core/session"
)

// This file guards the keys that would void or replace a game that still counts.

// confirmed reports whether a key has been pressed twice in a row. The first time, it
// asks. The event tells one such key from another.
func (v *view) confirmed(event core.Event, question string) bool {
	if !event.Equal(v.unconfirmed) {
		v.unconfirmed, v.notice = event, question
		return false
	}
	v.unconfirmed = core.Event{}
	return true
}

// dropConfirmation forgets an event that was waiting before a key, and still is.
func (v *view) dropConfirmation(waiting core.Event) {
	if v.unconfirmed.Equal(waiting) {
		v.unconfirmed = core.Event{}
	}
}

// mayVoid reports whether to go ahead with something that would cost the player a game that counts.
func (v *view) mayVoid(what string) bool {
	return !v.session.AtStake() || v.confirmed(core.Event{Verb: what}, "This game would not count. Press again "+what+", or just play on")
}

// voiding guards a command with mayVoid.
func voiding(what string, do func(*view)) func(*view) {
	return func(v *view) {
		if v.mayVoid(what) {
			do(v)
		}
	}
}

// mayGiveUp is like mayVoid, for a key that leaves the game.
func (v *view) mayGiveUp(command string) bool {
	return !v.session.AtStake() || v.confirmed(core.Event{Verb: command}, pressAgain("give up this game"))
}

func pressAgain(cost string) string { return "Press again to " + cost + ", or just play on" }

// isAid reports whether a companion's key is one for a hint, the odds or the like.
func (v *view) isAid(key string) bool {
	for provider := range session.Companions[session.AidProvider](v.session) {
		if slices.Contains(provider.AidKeys(), key) {
			return true
		}
	}
	return false
}
