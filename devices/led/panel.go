package led

// The 64x64 panel, by offsets.
const (
	control      = 0
	keypad       = 4
	leds         = 8
	panelSide    = 64
	endOfTwoBit  = leds + panelSide*panelSide/4
	endOfLEDs    = leds + panelSide*panelSide
	brightestLED = 15
)

// The bits of the control register, before the classic generation.
const keyReady, interruptEnable = 1, 2

// keyLine is bit 8 of the cause register.
const keyLine = 0

var (
	twoBitColors  = []uint32{0x404040, 0xff0000, 0xffc800, 0x00ff00}
	colorsOf2017  = []uint32{0x404040, 0xff0000, 0xffc800, 0xffff00, 0x00ff00, 0x3366ff, 0xff00ff, 0xffffff}
	classicColors = []uint32{
		0x000000, 0xff0000, 0xff7f00, 0xffff00, 0x00ff00, 0x3366ff, 0xff00ff, 0xffffff,
		0x3f3f3f, 0x7f0000, 0x7f3f00, 0xc08e5b, 0x007f00, 0x19327f, 0x3f007f, 0x7f7f7f,
	}
)

// signs are what a program has done that tells the generations apart.
type signs struct {
	Polled    bool   // it has loaded the control register
	Wide      bool   // it has stored past the end of the 2-bit panel
	Packed    bool   // it has stored a byte that is no colour
	Rewritten bool   // it has stored a byte that it had just loaded
	Loaded    uint32 // the offset of the last access to an LED, if that was a load
}

// generation returns the display that the program seems to be written for.
// Unless the option has decided, storePanel and loadPanel settle on enhanced or
// classic when the program uses their registers. Until then, packed or rewritten
// LED bytes suggest the 2-bit panel, and a store past its end outweighs one of those signs.
func (d *device) generation() generation {
	switch s := d.Signs; {
	case d.Decided != undecided:
		return d.Decided
	case s.Packed && s.Rewritten: // so that a 2-bit game may draw off the bottom edge
		return twoBit
	case !s.Wide && (s.Packed || s.Rewritten):
		return twoBit
	}
	return of2017
}

// hasKeyLatch reports whether keys are known to come one at a time, and not as held.
func (d *device) hasKeyLatch() bool {
	return d.Decided == twoBit || d.Decided == of2017 || d.Decided == undecided && d.Signs.Polled
}

func (d *device) updateInterrupt() {
	d.machine.Interrupt(keyLine, d.Control == keyReady|interruptEnable)
}

func (d *device) loadPanel(r *registers, offset uint32) uint32 {
	switch {
	case offset >= leds:
		if r.Decided == undecided {
			r.Signs.Loaded = offset
		}
		return d.word(offset)
	case offset < keypad && r.Decided == classic:
		return 0
	case offset < keypad:
		r.Signs.Polled = true
		return r.Control
	case d.hasKeyLatch():
		r.Control &^= keyReady
		return r.LastKey
	}
	r.Decided = classic
	return r.Keys.classicBits()
}

func (d *device) storePanel(offset uint32, size int, value uint32) {
	switch {
	case offset >= leds:
		s := &d.Signs
		s.Wide, s.Rewritten = s.Wide || offset >= endOfTwoBit, s.Rewritten || offset == s.Loaded
		s.Packed, s.Loaded = s.Packed || value&^(brightestLED*0x01010101) != 0, 0
		d.poke(offset, size, value)
	case offset != control:
	case value > enhancedBit && d.forced != twoBit && d.forced != of2017:
		d.enhance(value)
	case d.hasKeyLatch():
		d.Control = d.Control&value&keyReady | value&interruptEnable
		d.updateInterrupt()
	default:
		d.Decided = classic
		d.latch(endOfLEDs)
		if value != 0 {
			d.zero(leds, endOfLEDs)
		}
	}
}

// renderPanel colours the LEDs, which are given as they lie in memory.
func renderPanel(g generation, memory []byte) *picture {
	p := newPicture(panelSide)
	color := colorsOf2017[0]
	for i := range p.pixels {
		switch {
		case g == twoBit:
			color = twoBitColors[memory[i/4]>>(6-2*(i%4))&3]
		case g == classic:
			color = classicColors[memory[i]&brightestLED]
		case int(memory[i]) < len(colorsOf2017): // any other looks like the LED before it
			color = colorsOf2017[memory[i]]
		}
		p.pixels[i] = color
	}
	return p
}
