package tcellview

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/debug"
)

// A callPanel shows the call stack. Its cursor takes the source to each call.
type callPanel struct{ cursor, top int }

// A frame is a routine that has not returned, and where in it the program is.
type frame struct {
	routine string
	address uint32
	repeats int
}

// frames lists the routines, innermost first, with recursion folded.
func (in *inspector) frames() []frame {
	program, address := in.machine.Program(), in.machine.Processor().PC()
	var frames []frame
	add := func(entry uint32) {
		symbol, _ := program.SymbolBefore(entry)
		if last := len(frames) - 1; last > 0 && frames[last].address == address {
			frames[last].repeats++
		} else {
			frames = append(frames, frame{symbol.Name, address, 1})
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
func (in *inspector) callTrail(look core.Look) string {
	var names []string
	for frames := in.frames(); len(frames) > 0; {
		name, count := cmp.Or(frames[0].routine, "start"), 0
		for first := frames[0].routine; len(frames) > 0 && frames[0].routine == first; frames = frames[1:] {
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

func (p *callPanel) draw(in *inspector, c *core.Canvas, focused bool) {
	frames, program := in.frames(), in.machine.Program()
	p.cursor = min(p.cursor, len(frames)-1)
	p.top = follow(p.top, p.cursor, c.Height)
	for y, f := range frames[min(p.top, len(frames)):min(p.top+c.Height, len(frames))] {
		place := fmt.Sprintf("0x%08x", f.address)
		if origin, known := program.OriginOf(f.address); known {
			place = filepath.Base(program.Where(origin.Position))
		}
		x := c.Text(0, y, cmp.Or(f.routine, "start")+times(c.Look, f.repeats), core.Style{Reverse: focused && p.top+y == p.cursor})
		c.Text(max(x+2, 18), y, place, quietStyle)
	}
}

func (p *callPanel) move(in *inspector, _, dy int) {
	frames := in.frames()
	p.cursor = clamp(p.cursor+dy, 0, len(frames)-1)
	if origin, known := in.machine.Program().OriginOf(frames[p.cursor].address); known {
		in.source.cursor = origin.Position
	}
}

func (p *callPanel) click(in *inspector, _, y int) error {
	p.move(in, 0, p.top+y-p.cursor)
	return nil
}
