package inspector

import (
	"fmt"
	"strings"

	"minebus/core"
	"minebus/core/debug"
	"minebus/tcellview/internal/frame"
)

const addressWidth, wordSize = 10, 4

// A memoryPanel shows memory as words or as bytes.
type memoryPanel struct {
	format  format
	unit    uint32 // the bytes of one value
	cursor  uint32
	top     uint32
	perRow  uint32 // bytes
	spacing int    // columns for each unit
	place   string // the cursor's label
}

// firstData returns the address of the first label that is not on an instruction.
func firstData(program *core.Program) uint32 {
	for _, symbol := range program.Symbols {
		if _, isCode := program.OriginOf(symbol.Address); !isCode {
			return symbol.Address &^ 3
		}
	}
	for _, segment := range program.Segments {
		if !segment.Code {
			return segment.Address
		}
	}
	return program.Entry
}

func (p *memoryPanel) title() string { return strings.TrimSuffix("Memory: "+p.place, ": ") }

func (p *memoryPanel) target() (debug.Target, bool) {
	return debug.Target{Range: core.Range{Base: p.cursor, Size: p.unit}}, true
}

// nextFormat goes through the formats of words, and then bytes in hexadecimal and decimal.
func (p *memoryPanel) nextFormat() string {
	p.format++
	if p.unit == wordSize && p.format == formats {
		p.format, p.unit = hexadecimal, 1
	} else if p.unit == 1 && p.format > decimal {
		p.format, p.unit = hexadecimal, wordSize
	}
	p.cursor &^= p.unit - 1
	return map[uint32]string{1: "bytes, ", wordSize: "words, "}[p.unit] + p.format.String()
}

func (p *memoryPanel) show(value uint32) string {
	switch {
	case p.unit == wordSize:
		return p.format.show(value)
	case p.format == decimal:
		return fmt.Sprint(value)
	}
	return fmt.Sprintf("%02x", value)
}

func (p *memoryPanel) draw(in *Inspector, c *core.Canvas, focused bool) {
	p.spacing = len(p.show(0x80000000>>(32-8*p.unit))) + 1
	if p.format == floating {
		p.spacing = 13
	}
	for p.perRow = 64; p.perRow > p.unit && addressWidth+int(p.perRow/p.unit)*p.spacing-1 > c.Width; {
		p.perRow /= 2
	}
	row, rows := p.cursor&^(p.perRow-1), uint32(max(c.Height, 1))
	p.top &^= p.perRow - 1
	if row-p.top == rows*p.perRow {
		p.top += p.perRow
	} else if row-p.top > rows*p.perRow {
		p.top = row
	}
	p.place = in.machine.Program().Describe(p.cursor)
	for y := range c.Height {
		start := p.top + uint32(y)*p.perRow
		c.Text(0, y, fmt.Sprintf("%08x", start), frame.Quiet)
		for i := range p.perRow / p.unit {
			at := core.Range{Base: start + i*p.unit, Size: p.unit}
			style := valueStyle(c.Look, false, in.Watches(debug.Target{Range: at}), focused && at.Base == p.cursor)
			c.Text(addressWidth+int(i)*p.spacing, y, fmt.Sprintf("%*s", p.spacing-1, p.show(in.machine.Bus().Peek(at.Base, int(at.Size)))), style)
		}
	}
}

func (p *memoryPanel) move(_ *Inspector, dx, dy int) {
	p.cursor += uint32(dx)*p.unit + uint32(dy)*p.perRow
}

func (p *memoryPanel) click(_ *Inspector, x, y int) {
	unit := uint32(max(x-addressWidth, 0) / max(p.spacing, 1))
	p.cursor = p.top + uint32(y)*p.perRow + min(unit*p.unit, max(p.perRow, p.unit)-p.unit)
}
