package pixels

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
)

const (
	sixelRows  = 6
	mostColors = 256
)

// encodeSixel sends a piece. It works on the source's columns, and leaves
// enlarging them to sixel's repeat counts. A general encoder, which needs the
// enlarged picture, is too slow for animation.
func encodeSixel(out *bytes.Buffer, p piece, registers int) {
	palette, indexes := index(p, min(max(cmp.Or(registers, mostColors), 8), mostColors))
	// Pixels are square, and those below the last row are left as they are.
	fmt.Fprintf(out, "\x1bP0;1q\"1;1;%d;%d", p.window.Dx(), p.window.Dy())
	for i, c := range palette {
		fmt.Fprintf(out, "#%d;2;%d;%d;%d", i, c.percent(0), c.percent(1), c.percent(2))
	}
	columns := p.source.Rect.Dx()
	edges := make([]int, columns+1) // where each column begins in the window
	for x := range columns {
		edges[x+1] = edges[x] + p.width(x)
	}
	layers := make([]layer, len(palette))
	for top := p.window.Min.Y; top < p.window.Max.Y; top += sixelRows {
		if top > p.window.Min.Y {
			out.WriteByte('-')
		}
		for y := top; y < min(top+sixelRows, p.window.Max.Y); {
			next := min((y/p.scale+1)*p.scale, top+sixelRows, p.window.Max.Y) // rows up to here are alike
			bits := byte(1<<(next-top) - 1<<(y-top))
			for x, i := range indexes[(y/p.scale-p.source.Rect.Min.Y)*columns:][:columns] {
				layers[i].set(x, columns, bits)
			}
			y = next
		}
		for i := range layers {
			layers[i].flush(out, i, edges)
		}
	}
	out.WriteString("\x1b\\")
}

// A layer is where one colour is in six rows: a bit for each row, a byte for each column.
type layer struct {
	bits []byte
	end  int // the column after the last that is set
}

func (l *layer) set(x, columns int, bits byte) {
	if l.bits == nil {
		l.bits = make([]byte, columns)
	}
	l.bits[x] |= bits
	l.end = max(l.end, x+1)
}

// flush sends the layer, unless it is empty, and empties it.
func (l *layer) flush(out *bytes.Buffer, register int, edges []int) {
	if l.end == 0 {
		return
	}
	text := strconv.AppendInt(append(out.AvailableBuffer(), '#'), int64(register), 10)
	for x := 0; x < l.end; {
		start, bits := x, l.bits[x]
		for x < l.end && l.bits[x] == bits {
			x++
		}
		if count := edges[x] - edges[start]; count > 1 {
			text = strconv.AppendInt(append(text, '!'), int64(count), 10)
		}
		text = append(text, '?'+bits)
	}
	out.Write(append(text, '$'))
	clear(l.bits)
	l.end = 0
}

// A blend is the pixels that share a colour register.
type blend struct {
	sums  [3]int
	count int
}

func (b blend) percent(channel int) int { return (b.sums[channel]*100/b.count + 127) / 255 }

// index gives each pixel of the source one of so many colours, at least 8. They are
// exact if they are few enough; otherwise those that differ only in low bits are blended.
func index(p piece, most int) (palette []blend, indexes []byte) {
	for dropped := 0; indexes == nil; dropped++ {
		palette, indexes = indexMasked(p, most, byte(0xff<<dropped))
	}
	return palette, indexes
}

// indexMasked returns nil if there are too many colours.
func indexMasked(p piece, most int, mask byte) (palette []blend, indexes []byte) {
	indexes = make([]byte, 0, p.source.Rect.Dx()*p.source.Rect.Dy())
	places := map[uint32]int{}
	previous, place := ^uint32(0), 0
	for y := p.source.Rect.Min.Y; y < p.source.Rect.Max.Y; y++ {
		for row := p.row(y); len(row) > 0; row = row[4:] {
			if key := uint32(row[0]&mask)<<16 | uint32(row[1]&mask)<<8 | uint32(row[2]&mask); key != previous {
				known, found := places[key]
				if !found && len(palette) == most {
					return nil, nil
				}
				if !found {
					known, places[key] = len(palette), len(palette)
					palette = append(palette, blend{})
				}
				previous, place = key, known
			}
			b := &palette[place]
			b.sums, b.count = [3]int{b.sums[0] + int(row[0]), b.sums[1] + int(row[1]), b.sums[2] + int(row[2])}, b.count+1
			indexes = append(indexes, byte(place))
		}
	}
	return palette, indexes
}
