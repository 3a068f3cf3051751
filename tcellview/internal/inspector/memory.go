package inspector

import (
	"fmt"

	"minebus/core"
	"minebus/core/debug"
	"minebus/tcellview/internal/frame"
)

const addressWidth = 10

// A memoryPanel shows memory as words or as bytes.
type memoryPanel struct {
	format  format
	bytes   bool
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

func (p *memoryPanel) title() string {
	if p.place == "" {
		return "Memory"
	}
	return "Memory: " + p.place
}

func (p *memoryPanel) unit() uint32 {
	if p.bytes {
		return 1
	}
	return 4
}

func (p *memoryPanel) target() (debug.Target, bool) {
	return debug.Target{Range: core.Range{Base: p.cursor, Size: p.unit()}}, true
}

// nextFormat goes through the formats of words, and then bytes in hexadecimal and decimal.
func (p *memoryPanel) nextFormat() string {
	p.format++
	if p.format == formats || p.bytes && p.format > decimal {
		p.format, p.bytes = hexadecimal, !p.bytes
	}
	p.cursor &^= p.unit() - 1
	if p.bytes {
		return "bytes, " + p.format.String()
	}
	return "words, " + p.format.String()
}

func (p *memoryPanel) show(value uint32) string {
	switch {
	case !p.bytes:
		return p.format.show(value)
	case p.format == decimal:
		return fmt.Sprint(value)
	}
	return fmt.Sprintf("%02x", value)
}

func (p *memoryPanel) draw(in *Inspector, c *core.Canvas, focused bool) {
	p.spacing = len(p.show(0x80000000>>(32-8*p.unit()))) + 1
	if p.format == floating {
		p.spacing = 13
	}
	for p.perRow = 64; p.perRow > p.unit() && addressWidth+int(p.perRow/p.unit())*p.spacing-1 > c.Width; {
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
		for i := range p.perRow / p.unit() {
			at := core.Range{Base: start + i*p.unit(), Size: p.unit()}
			style := valueStyle(c.Look, false, in.Watches(debug.Target{Range: at}), focused && at.Base == p.cursor)
			c.Text(addressWidth+int(i)*p.spacing, y, fmt.Sprintf("%*s", p.spacing-1, p.show(in.machine.Bus().Peek(at.Base, int(at.Size)))), style)
		}
	}
}

func (p *memoryPanel) move(_ *Inspector, dx, dy int) {
	p.cursor += uint32(dx)*p.unit() + uint32(dy)*p.perRow
}

func (p *memoryPanel) click(_ *Inspector, x, y int) {
	unit := uint32(max(x-addressWidth, 0) / max(p.spacing, 1))
	p.cursor = p.top + uint32(y)*p.perRow + min(unit*p.unit(), max(p.perRow, p.unit())-p.unit())
}
