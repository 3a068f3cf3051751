package session

import (
	"fmt"
	"time"

	"minebus/core/games"
)

// SaveSlot keeps the present moment in a slot, numbered from 1. It is a place in
// the recording, and costs the game nothing.
func (s *Session) SaveSlot(slot int) {
	if refusal := s.driver.refusal(); refusal != "" {
		s.Notify(refusal)
		return
	}
	s.StopSearch()
	s.timeline.SaveSlot(slot)
	switch err := s.timeline.WriteError(); {
	case err != nil:
		s.unwritten = true
		s.Notify(fmt.Sprintf("Slot %d is in memory only: %v", slot, err))
	case !s.timeline.IsWritten():
		s.Notify(fmt.Sprintf("Slot %d is kept until you quit, as the game is not recorded", slot))
	default:
		s.Notify(fmt.Sprintf("Saved in slot %d", slot))
	}
}

// LoadSlot goes to what a slot holds. Like an undo, it is recorded, and the games
// that have been seen no longer count.
func (s *Session) LoadSlot(slot int) {
	saved, found := s.timeline.Recording().Slot(slot)
	if !found && s.driver.refusal() == "" {
		s.Notify(fmt.Sprintf("Slot %d is empty", slot))
		return
	}
	s.move(func() {
		s.keeper.Rewind(games.Loaded, func() bool { s.timeline.Rewind(saved); return true })
		s.leave()
		s.pacer.last = time.Time{} // the time before the load did not pass in this game
		s.Notify(fmt.Sprintf("Loaded slot %d", slot))
	})
}
