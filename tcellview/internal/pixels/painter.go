package pixels

import (
	"bytes"
	"fmt"
	"slices"

	"minebus/core"
	"minebus/tcellview/internal/frame"
)

// A Painter remembers what pixels a terminal shows, so that it sends only changes.
// The zero value has shown none.
type Painter struct {
	// Hold leaves the pixels of a picture as they are, unless its place changes.
	Hold bool

	terminal Terminal
	shown    []piece
	kitty    kittyEncoder
	out      bytes.Buffer
}

// An Update takes a terminal from one frame to the next.
type Update struct {
	// Vacated are the cells whose text must be written again first, which wipes their pixels.
	Vacated []core.Rect
	// Taken are the cells that have pixels now, and had none or were vacated.
	Taken []core.Rect
	// Output follows the text. It is empty if nothing has changed, and good until the next Paint.
	Output []byte
}

// Paint returns the update for a frame. Without pictures, that removes all pixels.
func (p *Painter) Paint(terminal Terminal, canvas *core.Canvas, pictures []frame.Picture) (update Update) {
	var pieces []piece
	for _, picture := range pictures {
		pieces = append(pieces, cut(canvas, picture, terminal.Cell)...)
	}
	p.out.Reset()
	p.out.WriteString(begin)
	var kept []piece
	for _, old := range p.shown {
		if terminal == p.terminal && slices.ContainsFunc(pieces, old.samePlace) {
			kept = append(kept, old)
			continue
		}
		update.Vacated = append(update.Vacated, old.area)
		if p.terminal.Protocol == Kitty {
			deleteKitty(&p.out, old)
		}
	}
	for n, next := range pieces {
		i := slices.IndexFunc(kept, next.samePlace)
		if i < 0 {
			update.Taken = append(update.Taken, next.area)
		} else if p.Hold || kept[i].samePixels(next) {
			pieces[n] = kept[i]
			continue
		}
		fmt.Fprintf(&p.out, "\x1b[%d;%dH", next.area.Y+1, next.area.X+1)
		if terminal.Protocol == Kitty {
			p.kitty.encode(&p.out, next)
		} else {
			encodeSixel(&p.out, next, terminal.Colors)
		}
	}
	p.terminal, p.shown = terminal, pieces
	if p.out.Len() > len(begin) {
		p.out.WriteString(end)
		update.Output = p.out.Bytes()
	}
	return update
}

// These have the pieces appear together, and leave the cursor where it was.
const begin, end = "\x1b[?2026h\x1b7", "\x1b8\x1b[?2026l"
