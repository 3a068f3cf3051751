package core

import "time"

// MaxMIDI is the highest pitch, instrument and volume of a Note. The lowest is 0.
const MaxMIDI = 127

// A Note is a sound, in General MIDI's numbers. Pitch 69 is 440 Hz, and
// instrument 0 is the piano.
type Note struct {
	Pitch, Instrument, Volume int
	Length                    time.Duration
}

// Play starts a note at the present tick. Like a hook, a note is only observed:
// it is no part of a snapshot or a digest, and is not heard WithoutHooks.
func (m *Machine) Play(note Note) {
	if m.bus.muted {
		return
	}
	for _, call := range m.noteHooks {
		(*call)(note)
	}
}

// OnNote calls a function with each note that is played.
func (m *Machine) OnNote(call func(Note)) (remove func()) {
	m.noteHooks = append(m.noteHooks, &call)
	return func() { m.noteHooks = without(m.noteHooks, &call) }
}
