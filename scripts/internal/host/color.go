package host

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/text"
)

var colors = map[string]uint32{
	"black": 0x000000, "white": 0xffffff, "grey": 0x808080, "gray": 0x808080, "red": 0xd70000, "green": 0x00af00, "blue": 0x005fff,
	"yellow": 0xffd700, "cyan": 0x00afd7, "magenta": 0xd700d7, "orange": 0xff8700,
}

// Color converts a colour's name or a number 0xRRGGBB. Nil is the terminal's own.
func Color(l *lua.LState, value lua.LValue) core.Color {
	if value == lua.LNil {
		return 0
	}
	if number, ok := value.(lua.LNumber); ok && whole(number) && number >= 0 && number <= 0xffffff {
		return core.RGB(uint32(number))
	}
	rgb, known := colors[value.String()]
	if !known {
		l.RaiseError("%q is not a colour's name or a number 0xRRGGBB%s", value.String(), text.Hint(value.String(), slices.Sorted(maps.Keys(colors))))
	}
	return core.RGB(rgb)
}
