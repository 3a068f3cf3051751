package led

import "encoding/binary"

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

// render paints the layers from back to front.
func (f *frame) render() *picture {
	var s screen
	hasFrame, hasMap := f.control&framebufferOn != 0, f.control&tilemapOn != 0
	inFront := hasMap && f.word(frameInFront) != 0
	if hasFrame && !inFront {
		f.paintFramebuffer(&s)
	}
	if hasMap {
		f.paintTiles(&s, 0)
	}
	for i := spriteCount - 1; i >= 0; i-- {
		f.paintSprite(&s, f.memory[sprites+4*i:])
	}
	if hasMap {
		f.paintTiles(&s, overSprites)
	}
	if hasFrame && inFront {
		f.paintFramebuffer(&s)
	}
	p := newPicture(screenSide)
	for i := range p.pixels {
		p.pixels[i] = f.word(palette+4*int(s[i/screenSide][i%screenSide])) & 0xffffff
	}
	return p
}

func (f *frame) paintFramebuffer(s *screen) {
	right, down, shift := int(f.memory[frameX]), int(f.memory[frameY]), f.memory[paletteOffset]
	for i, index := range f.memory[framebuffer:tilemap] {
		s.put((i+right)%screenSide, (i/screenSide+down)%screenSide, index, shift)
	}
}

func (f *frame) paintTiles(s *screen, layer byte) {
	for y := range screenSide {
		row := int(f.memory[mapY] + byte(y))
		for x := range screenSide {
			col := int(f.memory[mapX] + byte(x))
			entry := f.memory[tilemap+2*(row/tileSide*mapSide+col/tileSide):]
			if flags := entry[1]; flags&overSprites == layer {
				s.put(x, y, f.tilePixel(mapTiles, entry[0], flags, col%tileSide, row%tileSide, tileSide), flags&colorShift)
			}
		}
	}
}

func (f *frame) paintSprite(s *screen, entry []byte) {
	left, top, tile, flags := int(int8(entry[0])), int(int8(entry[1])), entry[2], entry[3]
	if flags&visible == 0 {
		return
	}
	side := tileSide
	if flags&large != 0 {
		side *= 2
	}
	for y := max(top, 0); y < min(top+side, screenSide); y++ {
		for x := max(left, 0); x < min(left+side, screenSide); x++ {
			s.put(x, y, f.tilePixel(spriteTiles, tile, flags, x-left, y-top, side), flags&colorShift)
		}
	}
}

// tilePixel looks into a square of one tile, or of four in reading order.
func (f *frame) tilePixel(set int, tile, flags byte, x, y, side int) byte {
	if flags&flipAcross != 0 {
		x = side - 1 - x
	}
	if flags&flipVertical != 0 {
		y = side - 1 - y
	}
	tile += byte(y/tileSide*2 + x/tileSide)
	return f.memory[set+int(tile)*tileBytes+y%tileSide*tileSide+x%tileSide]
}
