package session

import (
	"bytes"
	"time"

	"minebus/core"
)

// stallTime is how long input waits, at normal speed, before the player is told.
const stallTime = 2 * time.Second

// A stall is a time in which input waits and the program shows no progress.
type stall struct {
	due     time.Time // when to look again; zero if no input is waiting
	entry   int       // the timeline's position, which a delivery moves
	shown   []byte    // the memory of the device that the input is for
	stalled bool
}

// Stalled reports whether the program seems to hang while the person's input waits for it.
func (s *Session) Stalled() bool { return s.stall.stalled }

// watchStall updates Stalled, and returns how soon it must be called again, if at all.
func (s *Session) watchStall(now time.Time) (wait time.Duration, watching bool) {
	device, entry := s.neglectedDevice(), s.timeline.Position().Entry
	if device == nil || entry != s.stall.entry {
		s.stall = stall{entry: entry}
	}
	if device == nil {
		return 0, false
	}
	if !now.Before(s.stall.due) {
		var shown []byte
		if claimer, ok := device.(core.Claimer); ok {
			claim := claimer.Claim()
			shown = make([]byte, claim.Size)
			s.machine.Bus().PeekBytes(claim.Base, shown)
		}
		s.stall.stalled = !s.stall.due.IsZero() && bytes.Equal(shown, s.stall.shown)
		s.stall.shown, s.stall.due = shown, now.Add(time.Duration(float64(stallTime)/min(s.pacer.factor(), 1)))
	}
	return s.stall.due.Sub(now), !s.stall.stalled
}

// neglectedDevice returns a device whose input waits for a busy program, or nil.
// A real-time game takes input when it likes, so it does not count as busy.
func (s *Session) neglectedDevice() core.Device {
	m := s.machine
	if s.Driver() != ByPerson || s.pacer.paused || m.Halted() != nil || m.Pausing() || m.InFrame() {
		return nil
	}
	for _, device := range m.Devices() {
		if m.HasQueued(device.Name()) && m.Waiting() == nil {
			return device
		}
	}
	return nil
}
