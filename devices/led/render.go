package led

import (
	"encoding/binary"
	"math/bits"
)

const (
	screenSide  = 128
	tileSide    = 8
	tileBytes   = tileSide * tileSide
	mapSide     = 32 // in tiles
	spriteCount = 256
)

// The flags of a tile or a sprite.
const (
	overSprites  = 1 // of a tile
	visible      = 1 // of a sprite
	flipVertical = 2
	flipAcross   = 4
	large        = 8
	colorShift   = 0xf0
)

// A frame is the device's memory as it was when the program showed it. Copying
// is far cheaper than rendering, and most frames of a headless run are never looked at.
type frame struct {
	memory  [size]byte
	control uint32
	shared  bool // a snapshot holds it, so it cannot be used again
}

// latch keeps the memory up to an offset as the frame on show.
func (d *device) latch(end int) {
	if d.latched == nil || d.latched.shared {
		d.latched = new(frame)
	}
	d.machine.Bus().PeekBytes(base, d.latched.memory[:end])
	d.latched.control, d.rendered = d.Control, nil
	d.attention.Note(d.machine)
}

func (f *frame) word(offset int) uint32 { return binary.LittleEndian.Uint32(f.memory[offset:]) }

// A screen has an index into the palette for each pixel.
type screen [screenSide][screenSide]byte

// put paints a pixel unless it is transparent.
func (s *screen) put(x, y int, index, shift byte) {
	if index != 0 {
		s[y][x] = index + shift
	}
}

// paint paints the layers from back to front.
func (f *frame) paint(s *screen) {
	hasFrame, hasMap := f.control&framebufferOn != 0, f.control&tilemapOn != 0
	inFront := hasMap && f.word(frameInFront) != 0
	if hasFrame && !inFront {
		f.paintFramebuffer(s)
	}
	if hasMap {
		f.paintTiles(s, 0)
	}
	for i := spriteCount - 1; i >= 0; i-- {
		f.paintSprite(s, f.memory[sprites+4*i:])
	}
	if hasMap {
		f.paintTiles(s, overSprites)
	}
	if hasFrame && inFront {
		f.paintFramebuffer(s)
	}
}

func (f *frame) render() *picture {
	var s screen
	f.paint(&s)
	p := newPicture(screenSide)
	for i := range p.pixels {
		p.pixels[i] = f.word(palette+4*int(s[i/screenSide][i%screenSide])) & 0xffffff
	}
	return p
}

// writeRGB renders the frame with three bytes for each pixel.
func (f *frame) writeRGB(rgb []byte) {
	var s screen
	f.paint(&s)
	var colors [256]uint64 // with red in the lowest byte
	for i := range colors {
		colors[i] = uint64(bits.ReverseBytes32(f.word(palette+4*i)) >> 8)
	}
	for y := range s {
		for x := 0; x < screenSide; x += 4 { // four pixels make three words
			in, out := (*[4]byte)(s[y][x:]), (*[12]byte)(rgb[3*(y*screenSide+x):])
			binary.LittleEndian.PutUint64(out[:], colors[in[0]]|colors[in[1]]<<24|colors[in[2]]<<48)
			binary.LittleEndian.PutUint32(out[8:], uint32(colors[in[2]]>>16|colors[in[3]]<<8))
		}
	}
}

func (f *frame) paintFramebuffer(s *screen) {
	right, down, shift := int(f.memory[frameX]), int(f.memory[frameY]), f.memory[paletteOffset]
	for i, index := range f.memory[framebuffer:tilemap] {
		s.put((i+right)%screenSide, (i/screenSide+down)%screenSide, index, shift)
	}
}

func (f *frame) paintTiles(s *screen, layer byte) {
	scrollX, scrollY := int(f.memory[mapX]), int(f.memory[mapY])
	for top := -(scrollY % tileSide); top < screenSide; top += tileSide {
		for left := -(scrollX % tileSide); left < screenSide; left += tileSide {
			row, col := (top+scrollY)/tileSide%mapSide, (left+scrollX)/tileSide%mapSide
			entry := f.memory[tilemap+2*(row*mapSide+col):]
			if flags := entry[1]; flags&overSprites == layer {
				f.paintTile(s, mapTiles, entry[0], flags, left, top)
			}
		}
	}
}

func (f *frame) paintSprite(s *screen, entry []byte) {
	left, top, tile, flags := int(int8(entry[0])), int(int8(entry[1])), entry[2], entry[3]
	if flags&visible == 0 {
		return
	}
	if flags&large == 0 {
		f.paintTile(s, spriteTiles, tile, flags, left, top)
		return
	}
	for i := range 4 { // tiles in reading order
		across, down := i%2, i/2
		if flags&flipAcross != 0 {
			across = 1 - across
		}
		if flags&flipVertical != 0 {
			down = 1 - down
		}
		f.paintTile(s, spriteTiles, tile+byte(i), flags, left+across*tileSide, top+down*tileSide)
	}
}

// paintTile paints the part of a tile that is on the screen.
func (f *frame) paintTile(s *screen, set int, tile, flags byte, left, top int) {
	for y := max(top, 0); y < min(top+tileSide, screenSide); y++ {
		line := y - top
		if flags&flipVertical != 0 {
			line = tileSide - 1 - line
		}
		pixels := binary.LittleEndian.Uint64(f.memory[set+int(tile)*tileBytes+line*tileSide:])
		if flags&flipAcross != 0 {
			pixels = bits.ReverseBytes64(pixels)
		}
		for x := left; pixels != 0 && x < screenSide; x, pixels = x+1, pixels>>8 {
			if x >= 0 {
				s.put(x, y, byte(pixels), flags&colorShift)
			}
		}
	}
}
