package asm

import (
	"encoding/binary"
	"math"
)

func (a *assembler) dataDirective(name string, tokens []token) {
	if !a.section.isData() {
		a.fail(tokens[0], "put .data above it, and .text above the next instruction", "%s cannot be in a text segment", tokens[0])
		return
	}
	switch name {
	case ".space":
		if size, ok := a.amount(tokens[0], tokens[1:], "give the size in bytes, as in .space 40"); ok {
			a.reserve(tokens[1], size)
		}
	case ".align":
		power, ok := a.amount(tokens[0], tokens[1:], "give a power of two: .align 2 aligns to 4 bytes")
		switch {
		case !ok:
		case power == 0:
			a.autoAlign = false
		case power > 30:
			a.fail(tokens[1], ".align 2 aligns to 4 bytes", "cannot align to 2 to the power of %d", power)
		default:
			a.align(1 << power)
		}
	default:
		a.dataType = name
		a.values(tokens[1:])
	}
}

// reserve skips bytes. MARS checks only the addresses that it writes to, so
// programs exist whose last buffer overhangs the end of memory.
func (a *assembler) reserve(at token, size uint32) {
	if size > maxSpace {
		a.fail(at, a.dataRoom(), ".space %d is far past the limit of memory", size)
		return
	}
	if size > 0 && !a.layout.HoldsData(a.here(), uint64(size)) {
		a.warn(at, a.dataRoom(), "this space, from 0x%08x, does not all lie in memory", a.here())
	}
	a.addresses[a.section] += size
}

// align pads to a multiple of size, and takes along the labels at the old address.
func (a *assembler) align(size uint32) {
	aligned := (a.here() + size - 1) &^ (size - 1)
	if aligned != a.here() && len(a.unaligned) > 0 && a.unaligned[0].address == a.here() {
		a.spend(len(a.unaligned))
		for _, l := range a.unaligned {
			l.address = aligned
		}
	}
	a.addresses[a.section] = aligned
}

// values stores the operands of a data directive, or a line that continues it.
func (a *assembler) values(tokens []token) {
	if a.dataType == ".ascii" || a.dataType == ".asciiz" {
		a.strings(tokens)
		return
	}
	for i := 0; i < len(tokens); i++ {
		t, count := tokens[i], uint32(1)
		bits, ok := a.number(t)
		if !ok {
			return
		}
		if i > 0 && looksLikeSum(tokens[i-1], t) {
			a.warn(tokens[i-1].through(t), noArithmetic+", or put a comma between them", "this is two values, %s and %s", tokens[i-1], t)
		}
		switch rest := tokens[i+1:]; {
		case len(rest) == 0:
		case rest[0].kind == colon:
			if len(rest) < 2 || rest[1].kind != integer || int32(rest[1].value) <= 0 {
				a.fail(rest[0], "0:10 is ten zeros", "a colon must be followed by a count above zero")
				return
			}
			if len(tokens) > 3 {
				a.tolerate(rest[0], "give it a directive of its own", "a repeated value in a list")
			}
			count, i = rest[1].value, i+2
		case t.kind != word:
		case rest[0].kind == plus || rest[0].kind == minus || rest[0].isSigned() && !rest[0].spaced:
			a.fail(t.through(rest[0]), "add the offset with an instruction", "a label in data cannot have an offset")
			return
		case rest[0].isSigned():
			a.tolerate(rest[0], "move it to the next line", "a signed number after a label")
		}
		size := sizeOf(a.dataType)
		if a.autoAlign {
			a.align(size)
		}
		var bytes [8]byte
		binary.LittleEndian.PutUint64(bytes[:], bits)
		a.store(t, bytes[:size], count)
	}
}

func sizeOf(dataType string) uint32 {
	switch dataType {
	case ".byte":
		return 1
	case ".half":
		return 2
	case ".double":
		return 8
	default:
		return 4
	}
}

// number returns the bits of one value of the current numeric type.
func (a *assembler) number(t token) (uint64, bool) {
	switch {
	case a.dataType == ".float" || a.dataType == ".double":
		return a.floatingPoint(t)
	case t.kind == word:
		if a.mnemonic(t) != nil {
			a.tolerate(t, "rename the label", "a label named like an instruction here")
		}
		return uint64(a.resolve(t)), true
	case t.kind != integer:
		a.fail(t, dataHint(t), "%s takes whole numbers, characters and labels", a.dataType)
		return 0, false
	}
	a.checkWrap(t)
	if width, value := 8*sizeOf(a.dataType), int64(int32(t.value)); value >= 1<<width || value < -1<<(width-1) {
		a.warn(t, "use .word for larger values", "%s does not fit in a %s, and becomes %d", t, a.dataType, value&(1<<width-1))
	}
	return uint64(t.value), true
}

func (a *assembler) floatingPoint(t token) (uint64, bool) {
	value, ok := parseDecimal(t.digits())
	switch {
	case !ok || t.kind == quoted:
		a.fail(t, dataHint(t), "%s takes decimal numbers, such as 1.5 or 2e-3", a.dataType)
		return 0, false
	case a.dataType == ".double":
		return math.Float64bits(value), true
	case math.Abs(value) > math.MaxFloat32:
		a.fail(t, "use .double", "%s is too large for a .float", t)
	}
	return uint64(math.Float32bits(float32(value))), true
}

func (a *assembler) strings(tokens []token) {
	for _, t := range tokens {
		if t.kind != quoted {
			a.fail(t, dataHint(t), "%s takes strings in double quotes", a.dataType)
			return
		}
		content := unquote(t, a.rules.OctalEscapes)
		if a.dataType == ".asciiz" {
			content = append(content, 0)
		}
		a.store(t, content, 1)
	}
}

// store puts count copies of an item in the data segment.
func (a *assembler) store(at token, item []byte, count uint32) {
	size := uint64(len(item)) * uint64(count)
	if size > 0 && !a.layout.HoldsData(a.here(), size) {
		a.fail(at, a.dataRoom(), "data from 0x%08x is past the limit of memory", a.here())
		return
	}
	a.spend(int(size / 2))
	if a.final {
		a.image.fill(a.here(), item, count)
	}
	a.addresses[a.section] += uint32(size)
}
