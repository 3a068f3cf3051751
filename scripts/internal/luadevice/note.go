package luadevice

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/host"
)

// playNote is machine:play_note(pitch, seconds[, instrument[, volume]]).
func (d *Device) playNote(l *lua.LState) int {
	d.machine.Play(host.Note(l))
	return 0
}
