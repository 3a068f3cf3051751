package led

import "time"

// The registers of the enhanced mode, after control.
const (
	frameSync      = 0x04
	resetAll       = 0x08
	frameCounter   = 0x0c
	clearFrame     = 0x10
	frameInFront   = 0x14
	paletteOffset  = 0x18
	frameX, frameY = 0x1c, 0x20
	mapX, mapY     = 0x30, 0x34
	keyHeld        = 0x40
	keyPressed     = 0x44
	keyReleased    = 0x48
	mouseX         = 0x4c // then Y, the buttons held, pressed and released, and the wheel's X
	wheelY         = 0x64
	endOfRegisters = 0x6c
)

// Its memory.
const (
	palette     = 0x0c00
	framebuffer = 0x1000
	tilemap     = 0x5000
	sprites     = 0x5800
	mapTiles    = 0x6000
	spriteTiles = 0xa000
)

// The control register.
const (
	framebufferOn, tilemapOn    = 1, 2
	enhancedBit                 = 0x100
	periodShift                 = 16
	shortestFrame, longestFrame = 10, 100 // in milliseconds
)

func (d *device) isSync(offset uint32) bool { return d.Decided == enhanced && offset&^3 == frameSync }

func (d *device) isMouse(offset uint32) bool {
	return d.Decided == enhanced && offset >= mouseX && offset < wheelY+4
}

// enhance leaves the panel for good. Its LEDs lay where the registers and the palette do.
func (d *device) enhance(mode uint32) {
	d.machine.Interrupt(keyLine, false)
	d.Decided, d.latched, d.rendered = enhanced, nil, nil
	d.setMode(mode)
	d.reset(endOfLEDs)
}

func (d *device) setMode(value uint32) {
	period := min(max(value>>periodShift, shortestFrame), longestFrame)
	d.Control = period<<periodShift | enhancedBit | max(value&(framebufferOn|tilemapOn), framebufferOn)
}

// reset zeroes memory up to an offset, and puts the first palette back.
func (d *device) reset(end uint32) {
	d.zero(0, end)
	d.Frames = 0
	for i := range uint32(256) {
		d.poke(palette+4*i, 4, firstColor(i))
	}
}

func firstColor(index uint32) uint32 {
	levels := [4]uint32{0, 63, 127, 255}
	switch {
	case index < 64:
		return levels[index>>4]<<16 | levels[index>>2&3]<<8 | levels[index&3]
	case index < 80:
		return classicColors[index-64]
	case index < 128:
		return 0
	}
	return 2 * (index - 128) * 0x010101
}

func (d *device) loadEnhanced(r *registers, offset uint32) uint32 {
	switch {
	case offset == control:
		return r.Control
	case offset == frameCounter:
		return r.Frames
	case offset == keyHeld:
		return r.Keys.Held.bit(d.word(offset))
	case offset == keyPressed:
		return r.Keys.Pressed.ask(d.word(offset))
	case offset == keyReleased:
		return r.Keys.Released.ask(d.word(offset))
	case d.isMouse(offset):
		return r.Mouse.load(offset)
	}
	return d.word(offset)
}

func (d *device) storeEnhanced(offset uint32, size int, value uint32) {
	if offset < endOfRegisters && size != 4 {
		return
	}
	switch offset {
	case control:
		d.setMode(value)
	case frameSync:
		d.showFrame()
	case resetAll:
		d.reset(d.Claim().Size)
	case clearFrame:
		d.zero(framebuffer, tilemap)
	default:
		d.poke(offset, size, value)
	}
}

func (d *device) showFrame() {
	d.latch(size)
	d.Keys.Pressed.nextFrame()
	d.Keys.Released.nextFrame()
	d.Mouse.nextFrame()
	d.Frames++
}

// awaitFrame sleeps out the frame. One that is late sleeps for no time, which
// still tells the machine that a frame has ended.
func (d *device) awaitFrame() {
	m := d.machine
	period, now := time.Duration(d.Control>>periodShift)*time.Millisecond, m.Clock()+1
	rest := max(period-m.Duration(now-min(d.SyncEnd, now)), 0)
	m.Sleep(rest)
	d.SyncEnd = now + m.Ticks(rest)
}
