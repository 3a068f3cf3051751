package inspector

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/debug"
	"minebus/tcellview/internal/frame"
)

// A callPanel shows the call stack. Its cursor takes the source to each call.
type callPanel struct{ cursor, top int }

// An activation is a routine that has not returned, and where in it the program is.
type activation struct {
	routine string
	address uint32
	repeats int
}

// frames lists the routines, innermost first, with recursion folded.
func (in *Inspector) frames() []activation {
	program, address := in.machine.Program(), in.machine.Processor().PC()
	var frames []activation
	add := func(entry uint32) {
		symbol, _ := program.SymbolBefore(entry)
		if last := len(frames) - 1; last > 0 && frames[last].address == address {
			frames[last].repeats++
		} else {
			frames = append(frames, activation{cmp.Or(symbol.Name, "start"), address, 1})
		}
	}
	for _, call := range slices.Backward(in.Processor().Calls()) {
		add(cmp.Or(call.Target, address))
		address = call.Site
	}
	add(program.Entry)
	return frames
}

// callTrail is the call stack in one line.
func (in *Inspector) callTrail(look core.Look) string {
	var names []string
	for frames := in.frames(); len(frames) > 0; {
		name, count := frames[0].routine, 0
		for ; len(frames) > 0 && frames[0].routine == name; frames = frames[1:] {
			count += frames[0].repeats
		}
		names = append(names, name+times(look, count))
	}
	return "in " + strings.Join(names, " < ")
}

func times(look core.Look, count int) string {
	if count == 1 {
		return ""
	}
	return fmt.Sprint(look.Pick(" ×", " x"), count)
}

func (p *callPanel) title() string                { return "Calls" }
func (p *callPanel) target() (debug.Target, bool) { return debug.Target{}, false }

func (p *callPanel) draw(in *Inspector, c *core.Canvas, focused bool) {
	frames, program := in.frames(), in.machine.Program()
	p.cursor = min(p.cursor, len(frames)-1)
	p.top = frame.Follow(p.top, p.cursor, c.Height)
	for y, f := range frames[min(p.top, len(frames)):min(p.top+c.Height, len(frames))] {
		place := fmt.Sprintf("0x%08x", f.address)
		if origin, known := program.OriginOf(f.address); known {
			place = filepath.Base(program.Where(origin.Position))
		}
		x := c.Text(0, y, f.routine+times(c.Look, f.repeats), core.Style{Reverse: focused && p.top+y == p.cursor})
		c.Text(max(x+2, 18), y, place, frame.Quiet)
	}
}

func (p *callPanel) move(in *Inspector, _, dy int) {
	frames := in.frames()
	p.cursor = frame.Clamp(p.cursor+dy, 0, len(frames)-1)
	if origin, known := in.machine.Program().OriginOf(frames[p.cursor].address); known {
		in.source.cursor = origin.Position
	}
}

func (p *callPanel) click(in *Inspector, _, y int) { p.move(in, 0, p.top+y-p.cursor) }
