package export

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"iter"
	"math/bits"
	"slices"
	"time"

	"minebus/core/load"
)

// The standard library's encoder needs all frames in memory, and writes no comment.

const (
	// hundredth is the unit of a GIF's delays. Browsers stretch those under shortestDelay.
	hundredth, shortestDelay = 10 * time.Millisecond, 2
	// layerColors leaves the first of an image's 256 colours transparent.
	layerColors = 255
	loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
)

func writeGIF(r load.Rendering, w io.Writer) error {
	frames, err := newSpool()
	if err != nil {
		return err
	}
	defer frames.discard()
	f, p := newFilm(r, cellPixels), newPainter()
	// The first frame is written last, because it has to cover the largest.
	var first, shown *image.RGBA
	var firstDelay int
	var owed time.Duration
	f.rollAhead(func(s shot, lasts time.Duration) {
		screen := p.paint(s)
		owed += lasts
		delay := max(int(owed/hundredth), shortestDelay)
		if first == nil {
			first, firstDelay = enlarged(screen, screen.Rect), delay
			shown = enlarged(screen, screen.Rect)
		} else {
			if shown.Rect != screen.Rect {
				shown = enlarged(shown, screen.Rect)
			}
			_, _ = frames.Write(appendFrame(nil, changes(shown, screen, p.painted), delay)) // the spool keeps the error
		}
		owed -= time.Duration(delay) * hundredth
	})
	_ = frames.WriteByte(';')

	header := append(appendWords([]byte("GIF89a"), shown.Rect.Dx(), shown.Rect.Dy()), "\x70\x00\x00"+loopForever+"\x21\xfe"...)
	header = appendBlocks(header, []byte(f.title()))
	header = appendFrame(header, changes(image.NewRGBA(shown.Rect), enlarged(first, shown.Rect), []image.Rectangle{shown.Rect}), firstDelay)
	return frames.copyTo(w, bytes.NewReader(header))
}

// A layer is changed pixels of at most layerColors colours.
type layer struct {
	palette []byte // red, green and blue for each
	bounds  image.Rectangle
	dots    []dot
}

type dot struct {
	x, y  uint16
	color uint8
}

// appendFrame appends the pixels that have changed. Those with too many colours for
// one image are painted in several, so that no colour is ever rounded.
func appendFrame(b []byte, layers []*layer, delay int) []byte {
	for i, l := range layers {
		lasts := shortestDelay
		if i == len(layers)-1 {
			lasts = max(delay-i*shortestDelay, shortestDelay)
		}
		b = l.append(b, lasts)
	}
	return b
}

// changes makes some parts of one image like another, and returns the pixels that differed.
func changes(from, to *image.RGBA, parts []image.Rectangle) []*layer {
	layers, numbers := []*layer{{}}, map[[4]byte]int{}
	var last [4]byte
	number := 0
	for y, part := range rowsOf(parts) {
		before, after := span(from, part, y), span(to, part, y)
		if bytes.Equal(before, after) {
			continue
		}
		for i := range part.Dx() {
			x, color := part.Min.X+i, [4]byte(after[4*i:])
			if color == [4]byte(before[4*i:]) {
				continue
			}
			if color != last {
				var known bool
				if number, known = numbers[color]; !known {
					number = len(numbers)
					numbers[color] = number
					if number/layerColors == len(layers) {
						layers = append(layers, &layer{})
					}
					layers[number/layerColors].palette = append(layers[number/layerColors].palette, color[:3]...)
				}
				last = color
			}
			l := layers[number/layerColors]
			l.dots = append(l.dots, dot{uint16(x), uint16(y), uint8(number%layerColors + 1)})
			l.bounds = l.bounds.Union(image.Rect(x, y, x+1, y+1))
		}
		copy(before, after)
	}
	return layers
}

// rowsOf returns each row of pixels of some rectangles, with its rectangle.
func rowsOf(parts []image.Rectangle) iter.Seq2[int, image.Rectangle] {
	return func(yield func(int, image.Rectangle) bool) {
		for _, part := range parts {
			for y := part.Min.Y; y < part.Max.Y; y++ {
				if !yield(y, part) {
					return
				}
			}
		}
	}
}

// append appends an image that stays when the next is painted over it.
func (l *layer) append(b []byte, delay int) []byte {
	const keepAndTransparent, hasPalette = 0x05, 0x80
	area := l.bounds
	if area.Empty() {
		area = image.Rect(0, 0, 1, 1)
	}
	indexes := make([]byte, area.Dx()*area.Dy())
	for _, d := range l.dots {
		indexes[(int(d.y)-area.Min.Y)*area.Dx()+int(d.x)-area.Min.X] = d.color
	}
	depth := max(bits.Len(uint(len(l.palette)/3)), 2)
	palette := make([]byte, 3<<depth)
	copy(palette[3:], l.palette)
	var packed bytes.Buffer
	packer := lzw.NewWriter(&packed, lzw.LSB, depth)
	_, _ = packer.Write(indexes) // a buffer takes all, and every index fits the depth
	_ = packer.Close()

	b = append(appendWords(append(b, 0x21, 0xf9, 4, keepAndTransparent), delay), 0, 0)
	b = append(appendWords(append(b, ','), area.Min.X, area.Min.Y, area.Dx(), area.Dy()), hasPalette|byte(depth-1))
	return appendBlocks(append(append(b, palette...), byte(depth)), packed.Bytes())
}

func appendWords(b []byte, words ...int) []byte {
	for _, word := range words {
		b = binary.LittleEndian.AppendUint16(b, uint16(word))
	}
	return b
}

func appendBlocks(b, data []byte) []byte {
	for block := range slices.Chunk(data, 255) {
		b = append(append(b, byte(len(block))), block...)
	}
	return append(b, 0)
}
