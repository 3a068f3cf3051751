package cpu

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"minebus/core"
	"minebus/mips/internal/java"
	"minebus/mips/internal/libc"
)

func noConsole() *exception { return raised(serviceError, "this machine has no console") }

func (c *cpu) write(text []byte) *exception {
	console := c.machine.Console()
	if console == nil {
		return noConsole()
	}
	console.Print(text)
	c.charge(&c.host.meters.printed, len(text))
	c.scratch = text[:0]
	return nil
}

func (c *cpu) print(text string) *exception { return c.write(append(c.scratch[:0], text...)) }

func (c *cpu) printInt(value int64) *exception {
	return c.write(strconv.AppendInt(c.scratch[:0], value, 10))
}

func (c *cpu) printString(address uint32) *exception {
	text, problem := c.loadString(address)
	if problem != nil {
		return problem
	}
	return c.write(text)
}

func floatBits(double bool) int { return 32 + 32*int(bit(double)) }

func (c *cpu) formatF12(double bool) string {
	if c.rules.CNumbers {
		return libc.FormatFloat(c.number(f12, double), double)
	}
	return java.FormatFloat(c.number(f12, double), floatBits(double))
}

// read takes input. It is empty only when the input has ended.
func (c *cpu) read(mode core.ReadMode, limit int) (string, *exception) {
	console := c.machine.Console()
	if console == nil {
		return "", noConsole()
	}
	text, ok := console.Read(mode, limit)
	if !ok {
		return "", blocked
	}
	return text, nil
}

func withoutLineEnd(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

// readValue takes the input for something that must be there.
func (c *cpu) readValue(mode core.ReadMode, what string) (string, *exception) {
	line, problem := c.read(mode, 0)
	if problem == nil && line == "" {
		problem = raised(serviceError, "cannot read %s: the input has ended", what)
	}
	return withoutLineEnd(line), problem
}

// readLeniently hands on a line, which is empty if the input has ended.
func (c *cpu) readLeniently(use func(line string)) *exception {
	line, problem := c.read(core.ReadLine, 0)
	if problem == nil {
		use(line)
	}
	return problem
}

func (c *cpu) readInt() *exception {
	if c.rules.CNumbers {
		return c.readLeniently(func(line string) { c.r[v0] = uint32(libc.Atol(line)) })
	}
	line, problem := c.readValue(core.ReadLine, "an integer")
	if problem != nil {
		return problem
	}
	value, ok := java.ParseInt(line)
	if !ok {
		return raised(serviceError, "the input %.40q is not an integer", line).
			hinting("service 5 reads a line with one decimal number, from -2147483648 to 2147483647")
	}
	c.r[v0] = uint32(value)
	return nil
}

func (c *cpu) readFloat(double bool) *exception {
	if c.rules.CNumbers {
		return c.readLeniently(func(line string) { c.setNumber(f0, double, libc.Atof(line)) })
	}
	line, problem := c.readValue(core.ReadLine, "a number")
	if problem != nil {
		return problem
	}
	value, ok := java.ParseFloat(line, floatBits(double))
	if !ok {
		return raised(serviceError, "the input %.40q is not a number", line).hinting("write one number on the line, such as 2.5 or -1e-5")
	}
	c.setNumber(f0, double, value)
	return nil
}

// readByte gives a newline once the input has ended, as SPIM does.
func (c *cpu) readByte() *exception {
	taken, problem := c.read(core.ReadBytes, 1)
	if problem == nil {
		c.r[v0] = uint32((taken + "\n")[0])
	}
	return problem
}

func (c *cpu) readCharacter() *exception {
	if c.rules.ReadsBytes {
		return c.readByte()
	}
	line, problem := c.readValue(core.ReadCharacter, "a character")
	if problem != nil {
		return problem
	}
	character, size := utf8.DecodeRuneInString(line + "\n")
	if size == 1 {
		character = rune((line + "\n")[0]) // a stray byte stands for itself
	}
	c.r[v0] = uint32(character)
	return nil
}

// readPiece leaves the part of a line that does not fit for the next read.
func (c *cpu) readPiece(room int32) *exception {
	if room <= 1 {
		return c.storeString(c.r[a0], room, "")
	}
	piece, problem := c.read(core.ReadLinePart, int(room)-1)
	if problem != nil {
		return problem
	}
	if strings.HasSuffix(piece, "\n") {
		piece = withoutLineEnd(piece) + "\n"
	}
	return c.storeString(c.r[a0], room, piece)
}

func (c *cpu) readString() *exception {
	if c.rules.ReadsBytes {
		return c.readPiece(int32(c.r[a1]))
	}
	line, problem := c.read(core.ReadLine, 0)
	if problem != nil {
		return problem
	}
	if line != "" {
		line = withoutLineEnd(line) + "\n"
	}
	return c.storeString(c.r[a0], int32(c.r[a1]), line)
}

// storeString cuts text to fit a buffer, with its closing zero.
func (c *cpu) storeString(address uint32, room int32, text string) *exception {
	if room < 1 {
		return nil
	}
	return c.storeBytes(address, text[:min(len(text), int(room)-1)]+"\x00")
}
