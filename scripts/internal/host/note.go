package host

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/core"
)

// Note returns the arguments of machine:play_note(pitch, seconds[, instrument[, volume]]).
func Note(l *lua.LState) core.Note {
	note := core.Note{Pitch: midiNumber(l, 2, "pitch"), Length: Seconds(l, 3), Volume: 100}
	if l.Get(4) != lua.LNil {
		note.Instrument = midiNumber(l, 4, "instrument")
	}
	if l.Get(5) != lua.LNil {
		note.Volume = midiNumber(l, 5, "volume")
	}
	return note
}

func midiNumber(l *lua.LState, n int, what string) int {
	value := Integer(l, n)
	if value < 0 || value > core.MaxMIDI {
		l.RaiseError("a note's %s is from 0 to %d, not %d", what, core.MaxMIDI, value)
	}
	return int(value)
}
