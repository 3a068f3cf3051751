// Package pixels shows pictures in a terminal's real pixels, by kitty's graphics
// protocol or by sixel. It makes and reads the sequences; its caller has the terminal.
package pixels

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"minebus/core/text"
)

// A Protocol is a way to show pictures.
type Protocol string

// The protocols. Blocks is none: pictures are left to be drawn in characters.
const (
	Kitty  Protocol = "kitty"
	Sixel  Protocol = "sixel"
	Blocks Protocol = "blocks"
)

// The questions that a terminal may answer.
const (
	// AskProtocols offers kitty a pixel to try, and asks for sixel's number of colours.
	AskProtocols = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[?1;1;0S"
	AskCell      = "\x1b[16t"
	// AskAttributes is answered by every terminal, so it goes last. Attribute 4 is sixel.
	AskAttributes = "\x1b[c"
)

var (
	colorsAnswer = text.Pattern(`^\x1b\[\?1;0;(\d{1,6})S$`)
	cellAnswer   = text.Pattern(`^\x1b\[6;(\d{1,3});(\d{1,3})t$`)
)

// A Terminal is what a terminal can do.
type Terminal struct {
	Protocol Protocol    // "" if it has named none
	Cell     image.Point // the size of a character in pixels, or zero
	Colors   int         // sixel's colour registers, or 0
}

// Hear notes an answer, from its first escape up to its last byte or a second escape.
func (t *Terminal) Hear(answer string) {
	number := func(digits string) int {
		value, _ := strconv.Atoi(digits) // the patterns allow nothing else
		return value
	}
	if parts := colorsAnswer().FindStringSubmatch(answer); parts != nil {
		t.Colors = number(parts[1])
	}
	if parts := cellAnswer().FindStringSubmatch(answer); parts != nil {
		t.Cell = image.Pt(number(parts[2]), number(parts[1]))
	}
	// The first attribute is the terminal's model.
	hasSixel := strings.HasSuffix(answer, "c") && slices.Contains(strings.Split(strings.TrimSuffix(answer, "c"), ";")[1:], "4")
	if answer == "\x1b_Gi=31;OK" {
		t.Protocol = Kitty
	} else if hasSixel && t.Protocol == "" {
		t.Protocol = Sixel
	}
}
