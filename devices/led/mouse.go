package led

const allButtons = 7

// A pointer is the mouse's registers, in their order.
type pointer struct {
	X, Y                    int32
	Held, Pressed, Released int32
	WheelX, WheelY          int32
}

var outside = pointer{X: -1, Y: -1}

// still returns the pointer without what lasts for only one frame.
func (p pointer) still() pointer { return pointer{X: p.X, Y: p.Y, Held: p.Held} }

// A mouse stands still for the program from its first look until the next frame.
type mouse struct {
	Seen, Next pointer
	Asked      bool
}

func (m *mouse) load(offset uint32) uint32 {
	if !m.Asked {
		m.Next, m.Asked = m.Next.still(), true
	}
	p := m.Seen
	return uint32([...]int32{p.X, p.Y, p.Held, p.Pressed, p.Released, p.WheelX, p.WheelY}[(offset-mouseX)/4])
}

func (m *mouse) nextFrame() {
	if !m.Asked {
		m.Next = m.Next.still()
	}
	m.Seen, m.Asked = m.Next, false
}

// change applies an event, which the program sees at once if it has not looked yet.
func (m *mouse) change(apply func(*pointer)) {
	apply(&m.Next)
	if !m.Asked {
		m.Seen = m.Next
	}
}

func (m *mouse) move(x, y, buttons int32) {
	m.change(func(p *pointer) {
		p.Pressed, p.Released = p.Pressed|buttons&^p.Held, p.Released|p.Held&^buttons
		p.X, p.Y, p.Held = x, y, buttons
	})
}

func (m *mouse) turn(x, y int32) {
	m.change(func(p *pointer) { p.WheelX, p.WheelY = p.WheelX+x, p.WheelY+y })
}
