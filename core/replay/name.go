package replay

import (
	"strings"
	"unicode"
)

// PlayerName returns Name as one short line that cannot steer a terminal.
func (h *Header) PlayerName() string {
	const longest = 80
	words := strings.FieldsFunc(h.Name, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	})
	name := []rune(strings.Join(words, " "))
	return string(name[:min(len(name), longest)])
}
