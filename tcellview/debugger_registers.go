package tcellview

import (
	"fmt"
	"slices"

	"minebus/core"
	"minebus/core/debug"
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
func (p *registerPanel) layOut(in *inspector, room int) {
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

func (p *registerPanel) draw(in *inspector, c *core.Canvas, focused bool) {
	p.layOut(in, c.Width)
	p.move(in, 0, 0)
	row, _ := p.find()
	p.top = follow(p.top, row, c.Height)
	for y, registers := range p.table[min(p.top, len(p.table)):] {
		for _, r := range registers {
			value, _ := in.machine.Processor().Register(r.name)
			c.Text(r.x, y, r.name, quietStyle)
			changed := in.Changed(r.name) && r.name != "pc"
			style := valueStyle(c.Look, changed, in.Watches(debug.Target{Register: r.name}), focused && r.name == p.cursor.name)
			c.Text(r.x+r.nameWidth+1, y, fmt.Sprintf("%*s", r.width-r.nameWidth-1, p.format.show(value)), style)
		}
	}
}

func (p *registerPanel) move(_ *inspector, dx, dy int) {
	if row, col := p.find(); len(p.table) > 0 {
		registers := p.table[clamp(row+dy, 0, len(p.table)-1)]
		p.cursor = registers[clamp(col+dx, 0, len(registers)-1)]
	}
}

func (p *registerPanel) click(_ *inspector, x, y int) error {
	if p.top+y < len(p.table) {
		for _, r := range p.table[p.top+y] {
			if x >= r.x {
				p.cursor = r
			}
		}
	}
	return nil
}
