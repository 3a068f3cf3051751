package luadevice

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/host"
)

// playNote is machine:play_note(pitch, seconds[, instrument[, volume]]).
func (d *Device) playNote(l *lua.LState) int {
	note := core.Note{Pitch: midiNumber(l, 2, "pitch"), Length: host.Seconds(l, 3), Volume: 100}
	if l.Get(4) != lua.LNil {
		note.Instrument = midiNumber(l, 4, "instrument")
	}
	if l.Get(5) != lua.LNil {
		note.Volume = midiNumber(l, 5, "volume")
	}
	d.machine.Play(note)
	return 0
}

func midiNumber(l *lua.LState, n int, what string) int {
	value := host.Integer(l, n)
	if value < 0 || value > core.MaxMIDI {
		l.RaiseError("a note's %s is from 0 to %d, not %d", what, core.MaxMIDI, value)
	}
	return int(value)
}
