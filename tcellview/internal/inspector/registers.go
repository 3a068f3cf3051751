package inspector

import (
	"fmt"
	"math"
	"slices"

	"minebus/core"
	"minebus/core/debug"
	"minebus/tcellview/internal/frame"
)

// A registerPanel shows each group of registers in columns, one group under another.
type registerPanel struct {
	format format
	cursor register
	top    int
	table  [][]register // as it was last drawn
}

type register struct {
	name, group         string
	x, nameWidth, width int
}

func (p *registerPanel) title() string {
	if p.top == 0 {
		return "Registers"
	}
	return "Registers: " + p.cursor.group
}

func (p *registerPanel) target() (debug.Target, bool) {
	return debug.Target{Register: p.cursor.name}, p.cursor.name != ""
}

// layOut leaves out the register that is always zero, which makes the rest fit.
func (p *registerPanel) layOut(in *Inspector, room int) {
	valueWidth := 8
	if p.format == decimal || p.format == floating {
		valueWidth = 11
	}
	p.table = nil
	for _, group := range in.machine.Processor().Registers() {
		names, nameWidth := slices.DeleteFunc(group.Names, func(name string) bool { return name == "zero" }), 0
		for _, name := range names {
			nameWidth = max(nameWidth, len(name))
		}
		width := nameWidth + 1 + valueWidth
		columns := max((room+1)/(width+1), 1)
		rows := make([][]register, (len(names)+columns-1)/columns)
		for i, name := range names {
			rows[i%len(rows)] = append(rows[i%len(rows)], register{name, group.Name, i / len(rows) * ((room + 1) / columns), nameWidth, width})
		}
		p.table = append(p.table, rows...)
	}
}

func (p *registerPanel) find() (row, col int) {
	for row, registers := range p.table {
		if col := slices.IndexFunc(registers, func(r register) bool { return r.name == p.cursor.name }); col >= 0 {
			return row, col
		}
	}
	return 0, 0
}

func (p *registerPanel) draw(in *Inspector, c *core.Canvas, focused bool) {
	p.layOut(in, c.Width)
	p.move(in, 0, 0)
	row, _ := p.find()
	p.top = frame.Follow(p.top, row, c.Height)
	for y, registers := range p.table[min(p.top, len(p.table)):] {
		for _, r := range registers {
			value, _ := in.machine.Processor().Register(r.name)
			c.Text(r.x, y, r.name, frame.Quiet)
			changed := in.Changed(r.name) && r.name != "pc"
			style := valueStyle(c.Look, changed, in.Watches(debug.Target{Register: r.name}), focused && r.name == p.cursor.name)
			c.Text(r.x+r.nameWidth+1, y, fmt.Sprintf("%*s", r.width-r.nameWidth-1, p.format.show(value)), style)
		}
	}
}

func (p *registerPanel) move(_ *Inspector, dx, dy int) {
	if row, col := p.find(); len(p.table) > 0 {
		registers := p.table[frame.Clamp(row+dy, 0, len(p.table)-1)]
		p.cursor = registers[frame.Clamp(col+dx, 0, len(registers)-1)]
	}
}

func (p *registerPanel) click(_ *Inspector, x, y int) {
	if p.top+y < len(p.table) {
		for _, r := range p.table[p.top+y] {
			if x >= r.x {
				p.cursor = r
			}
		}
	}
}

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
