package tcellview

import (
	"fmt"
	"math"

	"minebus/core"
)

// A format is a way to show a word.
type format int

const (
	hexadecimal format = iota
	decimal
	characters
	floating
	formats
)

func (f format) String() string { return [...]string{"hex", "decimal", "text", "float"}[f] }

func (f format) show(word uint32) string {
	switch f {
	case decimal:
		return fmt.Sprint(int32(word))
	case floating:
		return fmt.Sprintf("%.6g", math.Float32frombits(word))
	case characters:
		shown := []byte{byte(word), byte(word >> 8), byte(word >> 16), byte(word >> 24)}
		for i, b := range shown {
			if b < ' ' || b > '~' {
				shown[i] = '.'
			}
		}
		return string(shown)
	}
	return fmt.Sprintf("%08x", word)
}

// valueStyle marks a value by what is special about it.
func valueStyle(look core.Look, changed, watched, selected bool) core.Style {
	style := core.Style{Bold: changed, Underline: watched, Reverse: selected}
	if changed && !look.Mono {
		style.Fore, style.Back = core.RGB(0x000000), core.RGB(0xffd75f)
	}
	return style
}
