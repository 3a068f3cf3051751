package isa

import (
	"fmt"
	"strconv"
	"strings"
)

// Disassemble returns the source form of the word at an address. Targets are
// absolute addresses, and a word that is no instruction is shown as ".word".
func Disassemble(word, address uint32) string {
	op := Decode(word)
	switch {
	case word == 0:
		return "nop"
	case op == Invalid:
		return fmt.Sprintf(".word 0x%08x", word)
	}
	var operands []string
	for _, field := range op.Fields() {
		if !field.Optional() || field.extract(word) != 0 {
			operands = append(operands, field.format(word, address))
		}
	}
	return strings.TrimSpace(op.String() + " " + strings.Join(operands, ", "))
}

func (f Field) format(word, address uint32) string {
	value := f.extract(word)
	switch f {
	case Rd, Rs, Rt:
		return "$" + RegisterNames[value]
	case Fd, Fs, Ft:
		return fmt.Sprintf("$f%d", value)
	case Control:
		return fmt.Sprintf("$%d", value)
	case Signed:
		return strconv.Itoa(int(int16(value)))
	case Unsigned:
		return fmt.Sprintf("%#x", value)
	case Offset:
		return fmt.Sprintf("%d(%s)", int16(value), Rs.format(word, address))
	case Branch:
		return fmt.Sprintf("0x%08x", address+4+uint32(int16(value))<<2)
	case Jump:
		return fmt.Sprintf("0x%08x", (address+4)&0xf0000000|value<<2)
	default:
		return strconv.Itoa(int(value))
	}
}
