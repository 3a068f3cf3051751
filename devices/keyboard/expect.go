package keyboard

import (
	"slices"

	"minebus/core"
	"minebus/core/text"
	"minebus/devices/bitmap"
)

// receiverInCode finds, outside comments, the ways in which programs write the receiver's address.
var receiverInCode = text.Pattern(`(?im)^[^#\n]*(\b0xffff000[04]\b|\blui\s[^#\n]*\b(0xffff|65535)\b|-65536\b|\b4294901760\b)`)

// expectsKeys reports whether the program is a game that will read the keyboard,
// so that keys pressed on its title screen are not taken for commands.
func (d *device) expectsKeys() bool {
	hasPicture := slices.ContainsFunc(d.machine.Devices(), func(other core.Device) bool {
		_, is := other.(*bitmap.Device)
		return is
	})
	return hasPicture && d.inCode()
}

func namesReceiver(program *core.Program) bool {
	return program != nil && slices.ContainsFunc(program.Sources, func(source core.Source) bool { return receiverInCode().MatchString(source.Text) })
}
