package cpu

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"minebus/core"
)

// accentShift returns how many bytes further on an address lies than in MARS,
// which stores one byte for each character of the strings just before it, and
// where the nearest character that takes more is.
func accentShift(program *core.Program, address uint32) (shift, nearest uint32) {
	const reach = 1 << 22
	for _, segment := range slices.Backward(program.Segments) {
		if segment.Code || segment.Address >= address || address-segment.Address > reach {
			continue
		}
		before := segment.Bytes[:min(len(segment.Bytes), int(address-segment.Address))]
		for len(before) > 0 {
			r, size := utf8.DecodeLastRune(before)
			if r == utf8.RuneError || unicode.IsControl(r) && !strings.ContainsRune("\x00\t\n\r", r) {
				return shift, nearest // These are numbers, which align themselves.
			}
			before = before[:len(before)-size]
			if shift == 0 {
				nearest = segment.Address + uint32(len(before))
			}
			shift += uint32(size - 1)
		}
	}
	return shift, nearest
}

// blameAccents returns "" unless an unaligned address would be aligned in MARS.
func (c *cpu) blameAccents(address uint32, size int) string {
	shift, nearest := accentShift(c.machine.Program(), address)
	if (address-shift)%uint32(size) != 0 {
		return ""
	}
	return ". An accented string" + c.nearLabel(nearest) + " has pushed it out of line: such a character takes one byte in MARS, but more here, in UTF-8"
}
