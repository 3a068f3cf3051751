package luadevice

import "minebus/scripts/internal/lua51"

// An edition is how a device behaves. One from an older recording must behave as
// it did when that was made.
type edition struct {
	lua            lua51.Edition
	playsNotes     bool // machine:play_note exists
	reachesDevices bool // machine:read32 and the like reach other devices, not only RAM
	keepsWalks     bool // next may miss a key that was added during a loop
}

// editionOf interprets core.DeviceSpec.Edition.
func editionOf(number int) edition {
	switch number {
	case 0:
		return edition{lua: lua51.Current, playsNotes: true, reachesDevices: true, keepsWalks: true}
	case 1:
		return edition{lua: lua51.Released}
	default:
		return edition{lua: lua51.SystemMath, playsNotes: true}
	}
}
