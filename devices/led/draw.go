package led

import (
	"image"

	"minebus/core"
)

// A picture is a square of colours 0xRRGGBB, row by row.
type picture struct {
	side   int
	pixels []uint32
}

func newPicture(side int) *picture { return &picture{side, make([]uint32, side*side)} }

// picture returns what is on show.
func (d *device) picture() *picture {
	switch g := d.generation(); {
	case g < classic:
		var memory [panelSide * panelSide]byte
		d.machine.Bus().PeekBytes(base+leds, memory[:])
		return renderPanel(g, memory[:])
	case d.rendered != nil:
	case d.latched == nil:
		side, _ := d.Size()
		d.rendered = newPicture(side)
	case g == classic:
		d.rendered = renderPanel(g, d.latched.memory[leds:])
	default:
		d.rendered = d.latched.render()
	}
	return d.rendered
}

// Size returns the width and the height, which double when a program turns on the enhanced mode.
func (d *device) Size() (width, height int) {
	if d.Decided == enhanced {
		return screenSide, screenSide
	}
	return panelSide, panelSide
}

// Pixel returns the colour 0xRRGGBB that a pixel shows.
func (d *device) Pixel(x, y int) uint32 {
	p := d.picture()
	return p.pixels[y*p.side+x]
}

// Image returns what is on show.
func (d *device) Image() image.Image { return d.picture().image() }

// WriteRGB writes what is on show, row by row, with three bytes for each pixel.
func (d *device) WriteRGB(rgb []byte) {
	if d.generation() == enhanced && d.latched != nil {
		d.latched.writeRGB(rgb)
		return
	}
	for i, color := range d.picture().pixels {
		*(*[3]byte)(rgb[3*i:]) = [3]byte{byte(color >> 16), byte(color >> 8), byte(color)}
	}
}

func (p *picture) image() *image.RGBA {
	rgba := image.NewRGBA(image.Rect(0, 0, p.side, p.side))
	for i, color := range p.pixels {
		*(*[4]byte)(rgba.Pix[4*i:]) = [4]byte{byte(color >> 16), byte(color >> 8), byte(color), 0xff}
	}
	return rgba
}

// InUse implements core.Drawer.
func (d *device) InUse() bool { return d.used }

// Draw implements core.Drawer.
func (d *device) Draw(c *core.Canvas) {
	grid := c.DrawPicture(d.picture().image(), image.Pt(1, 1))
	grid.Memory = d.memoryOf
	if d.usesMouse {
		grid.Point = d.point
		grid.Wheel = func(x, y int) core.Action { return core.Action{Event: core.NewEvent(name, wheelVerb, x, y)} }
	}
	if d.hasKeyLatch() {
		c.Help = []string{"Arrows, w a s d; b\tthe keypad"}
		c.Typing = func(key string) core.Action { return core.Action{Event: d.keyEvent(holdVerb, key)} }
		return
	}
	if d.Decided == classic {
		c.Help = []string{"Arrows; b, z, x, c\tthe keypad"}
	}
	c.Holding = &core.Holding{
		Hold:    func(key string) core.Event { return d.keyEvent(holdVerb, key) },
		Release: func(key string) core.Event { return d.keyEvent(releaseVerb, key) },
		Down:    d.keysDown(),
		Tap:     d.tap,
	}
}

func (d *device) memoryOf(row, col int) core.Range {
	offset := leds + row*panelSide + col
	if g := d.generation(); g == enhanced {
		offset = framebuffer + row*screenSide + col
	} else if g == twoBit {
		offset = leds + (row*panelSide+col)/4
	}
	return core.Range{Base: base + uint32(offset), Size: 1}
}

func (d *device) keyEvent(verb, key string) core.Event {
	if _, err := keyCode(key); err != nil {
		return core.Event{}
	}
	return core.NewEvent(name, verb, key)
}

// keysDown lists the keys that are held once the events that wait have been delivered.
func (d *device) keysDown() []string {
	after := d.Keys
	for _, event := range d.machine.Queued(name) {
		switch event.Verb {
		case holdVerb:
			after.hold(codeOf(event))
		case releaseVerb:
			after.release(codeOf(event))
		}
	}
	return after.heldNames()
}

func (d *device) point(row, col int, down []core.Button) core.Action {
	buttons := core.ButtonBits(down)
	moved := d.Mouse.Next.still() != pointer{X: int32(col), Y: int32(row), Held: int32(buttons)}
	if !moved && !d.machine.HasQueued(name) {
		return core.Action{}
	}
	return core.Action{Event: core.NewEvent(name, mouseVerb, col, row, buttons)}
}
