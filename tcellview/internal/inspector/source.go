package inspector

import (
	"fmt"
	"path/filepath"
	"strings"

	"minebus/core"
	"minebus/core/debug"
	"minebus/tcellview/internal/frame"
)

const gutterWidth = 7

// A sourcePanel shows a file, with the instructions of the line that is next.
type sourcePanel struct {
	cursor core.Position
	name   string
	top    int // the first line on show, from 0
	files  map[int][]string
	rows   []int // the line on each row
	// followed is where the machine was when the cursor was last put there.
	followed [2]uint64
}

func (p *sourcePanel) title() string                { return fmt.Sprintf("%s:%d", p.name, p.cursor.Line) }
func (p *sourcePanel) target() (debug.Target, bool) { return debug.Target{}, false }

func (p *sourcePanel) draw(in *Inspector, c *core.Canvas, focused bool) {
	m := in.machine
	current, known := m.Program().OriginOf(m.Processor().PC())
	if now := [2]uint64{m.Count() + 1, uint64(m.Processor().PC())}; now != p.followed && known {
		p.cursor, p.followed = current.Position, now
	}
	lines := p.files[p.cursor.Source]
	if len(lines) == 0 {
		return
	}
	p.name, p.cursor.Line = filepath.Base(m.Program().Sources[p.cursor.Source].Name), frame.Clamp(p.cursor.Line, 1, len(lines))
	expansion := min(int(current.Size/4), max(c.Height-3, 0))
	window := max(c.Height-expansion, 1)
	if at := p.cursor.Line - 1; at < p.top-1 || at > p.top+window {
		p.top = at - window/2
	}
	margin := min(2, (window-1)/2)
	p.top = max(min(frame.Clamp(p.top, p.cursor.Line-window+margin, p.cursor.Line-1-margin), len(lines)-window), 0)
	p.rows = p.rows[:0]
	for line := p.top + 1; line <= len(lines) && len(p.rows) < c.Height; line++ {
		at := core.Position{Source: p.cursor.Source, Line: line}
		isCurrent := known && at == current.Position
		p.drawLine(in, c, at, lines[line-1], isCurrent, focused)
		for i := 0; isCurrent && i < expansion; i++ {
			p.drawInstruction(in, c, current.Address+uint32(4*i), line)
		}
	}
}

// moved reports whether the cursor has left the line that is next.
func (p *sourcePanel) moved(in *Inspector) bool {
	current, _ := in.machine.Program().OriginOf(in.machine.Processor().PC())
	return p.cursor != current.Position
}

func (p *sourcePanel) drawLine(in *Inspector, c *core.Canvas, at core.Position, source string, current, focused bool) {
	y := len(p.rows)
	p.rows = append(p.rows, at.Line)
	if in.HasBreakpoint(at) {
		c.Text(0, y, c.Look.Pick("●", "*"), core.Style{Fore: core.RGB(0xff0000), Bold: true})
	}
	if _, guilty := in.ViolationAt(at); guilty {
		c.Text(gutterWidth-1, y, "!", core.Style{Fore: core.RGB(0xff0000), Bold: true})
	}
	selected := focused && at == p.cursor
	c.Text(1, y, fmt.Sprintf("%4d", at.Line), core.Style{Dim: !selected, Reverse: selected})
	shown := frame.Printable([]byte(source))
	code, _, _ := strings.Cut(shown, "#")
	comment := shown[len(code):]
	if c.Width < 80 && strings.HasPrefix(code, "    ") {
		code = "  " + strings.TrimLeft(code, " ") // room is worth more than the indent
	}
	if current {
		c.Text(gutterWidth-2, y, c.Look.Pick("▶", ">"), frame.Strong)
	}
	x := c.Text(gutterWidth, y, code, core.Style{Bold: current})
	c.Text(x, y, comment, frame.Quiet)
}

func (p *sourcePanel) drawInstruction(in *Inspector, c *core.Canvas, address uint32, line int) {
	word, instruction, _ := in.Processor().Disassemble(address)
	shown := fmt.Sprintf("%08x  %s", address, instruction)
	if c.Width >= 60 {
		shown = fmt.Sprintf("%08x  %08x  %s", address, word, instruction)
	}
	next := address == in.machine.Processor().PC()
	c.Text(gutterWidth+2, len(p.rows), shown, core.Style{Dim: !next, Reverse: next})
	p.rows = append(p.rows, line)
}

func (p *sourcePanel) move(_ *Inspector, dx, dy int) {
	if files := len(p.files); dx != 0 && files > 1 {
		p.cursor = core.Position{Source: (p.cursor.Source + frame.Clamp(dx, -1, 1) + files) % files}
	}
	p.cursor.Line = frame.Clamp(p.cursor.Line+dy, 1, len(p.files[p.cursor.Source]))
}

func (p *sourcePanel) click(in *Inspector, x, y int) {
	if y >= len(p.rows) {
		return
	}
	p.cursor.Line = p.rows[y]
	if x < gutterWidth {
		in.report(in.ToggleBreakpoint(p.cursor))
	}
}
