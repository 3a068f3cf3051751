// Package keyboard is the Keyboard and Display MMIO Simulator of MARS.
package keyboard

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"minebus/core"
	"minebus/core/load"
)

const name = "keyboard"

// Plugin adds the keyboard, attached by default.
func Plugin(c *load.Catalogue) {
	c.Devices = append(c.Devices, load.DeviceType{
		Name: name, About: "the keyboard and display of MARS at 0xffff0000; option arrows", New: newDevice, Attach: load.ByDefault,
	})
}

// The registers are at compactBase in the compact memory layouts of MARS.
const base, compactBase, size = 0xffff0000, 0x7f00, 16

// The registers, by their offsets.
const (
	receiverControl    = 0
	receiverData       = 4
	transmitterControl = 8
	transmitterData    = 12
)

// The bits of a control register.
const ready, interruptEnable = 1, 2

// The interrupt lines, which are bits 8 and 9 of the cause register.
const receiverLine, transmitterLine = 0, 1

const (
	// keyGap follows each key, so that a second look at the data finds the same one.
	keyGap   = time.Millisecond
	gapTimer = "gap"
	// sendTicks is how long a character takes to send, as in MARS.
	sendTicks = 5
	sendTimer = "sent"
)

type device struct {
	machine *core.Machine
	base    uint32
	arrows  []rune      // what the arrow keys type, in the order of arrowKeys; or none
	inCode  func() bool // the program names the receiver
	state
	typedAt uint64 // the clock at the player's last key, which no program can see
}

type state struct {
	control, data uint32
	seen          bool // the program has read something of the key in data
	sending       uint32
	sent          uint32
	typed         string // keys that wait for their turn

	window  *window // nil until a code is sent
	printed uint64  // characters before that

	used      bool
	attention core.Attention
}

func newDevice(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	d := &device{machine: m, base: base, arrows: []rune(spec.Options["arrows"])}
	d.inCode = sync.OnceValue(func() bool { return namesReceiver(m.Program()) })
	if len(d.arrows) != 0 && len(d.arrows) != len(arrowKeys) {
		return nil, errors.New("arrows must be four characters, for up, left, down and right, as in arrows=wasd")
	}
	// Programs for so small a memory may use all of it, so there it comes only on request.
	if mapper, ok := m.Processor().(core.Mapper); ok && !spec.Yields && mapper.CheckAddress(base) != nil {
		d.base = compactBase
	}
	return d, spec.Options.Allow("arrows")
}

func (d *device) Name() string      { return name }
func (d *device) Claim() core.Claim { return core.Claim{Range: core.Range{Base: d.base, Size: size}} }

func (d *device) Snapshot() any {
	saved := d.state
	saved.window = d.window.clone()
	return saved
}

func (d *device) Restore(snapshot any) {
	d.state = snapshot.(state)
	d.window = d.window.clone()
}

func (d *device) AppendState(b []byte) []byte {
	b, _ = binary.Append(b, binary.LittleEndian, []uint32{d.control, d.data, d.sending, d.sent})
	b, _ = binary.Append(b, binary.LittleEndian, d.seen)
	return append(b, d.typed...)
}

func (d *device) Peek(offset uint32, _ int) (uint32, bool) {
	registers := [...]uint32{d.control, d.data, d.sending | ready, d.sent}
	changes := offset < transmitterControl && (!d.used || !d.seen && d.data != 0) || offset/4*4 == receiverData && d.control&ready != 0
	return registers[offset/4] >> (8 * (offset % 4)), !changes
}

func (d *device) Read(offset uint32, size int) uint32 {
	value, _ := d.Peek(offset, size)
	if offset < transmitterControl {
		d.used, d.seen = true, d.seen || d.data != 0
		d.attention.Note(d.machine)
	}
	if offset/4*4 == receiverData {
		d.take()
	}
	return value
}

func (d *device) take() {
	if d.control&ready != 0 {
		d.control &^= ready
		d.machine.Interrupt(receiverLine, false)
		d.machine.SetTimer(d, gapTimer, keyGap)
	}
}

// Write lets a program clear the key that it has seen. One that came since is
// kept, where MARS would lose it.
func (d *device) Write(offset uint32, _ int, value uint32) {
	switch offset {
	case receiverControl:
		if d.seen && value&ready == 0 {
			d.take()
		}
		d.control = d.control&ready | value&interruptEnable
		d.used = d.used || value&interruptEnable != 0
		d.machine.Interrupt(receiverLine, d.control == ready|interruptEnable)
	case receiverData:
		if d.seen || d.control&ready == 0 {
			d.take()
			d.data, d.seen = value, true
		}
	case transmitterControl:
		d.sending = value & interruptEnable
	case transmitterData:
		d.transmit(value)
	}
}

func (d *device) transmit(value uint32) {
	d.sent = value
	d.display(value)
	if d.sending != 0 {
		d.machine.Interrupt(transmitterLine, false)
		d.machine.SetTimer(d, sendTimer, d.machine.Duration(sendTicks))
	}
}

func (d *device) Wake(timer string) {
	if timer == sendTimer {
		d.machine.Interrupt(transmitterLine, d.sending != 0)
	} else {
		d.offerKey()
	}
}

// offerKey puts the next key that waits in the data register, if that is free.
func (d *device) offerKey() {
	if d.typed == "" || d.control&ready != 0 {
		return
	}
	key, length := utf8.DecodeRuneInString(d.typed)
	d.data, d.typed, d.seen = uint32(key), d.typed[length:], false
	d.control |= ready
	d.machine.Interrupt(receiverLine, d.control&interruptEnable != 0)
}

func (d *device) Verbs() []core.Verb {
	return []core.Verb{
		{Name: "press", Params: []core.Param{{Name: "key", Kind: core.Text}}},
		{Name: "type", Params: []core.Param{{Name: "text", Kind: core.Text}}},
	}
}

func (d *device) Ready() bool { return d.control&ready == 0 && d.typed == "" && !d.machine.HasTimer(d) }
func (d *device) Busy() bool  { return true }

func (d *device) WantsInput() bool {
	listens := d.attention.WantsInput(d.machine) || d.control&interruptEnable != 0 && d.machine.Pausing()
	return listens && d.control&ready == 0 && d.typed == "" && !d.machine.HasQueued(name)
}

var namedKeys = map[string]string{"space": " ", "enter": "\n", "tab": "\t", "backspace": "\b", "escape": "\x1b"}

func keysOf(event core.Event) (string, error) {
	keys := event.Text(0)
	if event.Verb == "type" || utf8.RuneCountInString(keys) == 1 {
		return keys, nil
	}
	if key, named := namedKeys[keys]; named {
		return key, nil
	}
	return "", fmt.Errorf("%q is not one character, or space, enter, tab, backspace or escape; type(text) takes several", keys)
}

func (d *device) Screen(event core.Event) error {
	_, err := keysOf(event)
	return err
}

func (d *device) Deliver(event core.Event) error {
	keys, err := keysOf(event)
	if err == nil {
		d.typed, d.attention = d.typed+keys, core.Attention{}
		d.offerKey()
	}
	return err
}

func (d *device) InUse() bool { return d.used || d.window != nil || d.expectsKeys() }

var arrowKeys = []string{"up", "left", "down", "right"}

// Draw shows the window, if there is one, and asks for the keys. As in MARS, arrows have no character by default.
func (d *device) Draw(c *core.Canvas) {
	if d.window != nil {
		d.window.draw(c)
		if !d.used && !d.inCode() {
			return
		}
	}
	c.Typing = func(key string) core.Action {
		if i := slices.Index(arrowKeys, key); i >= 0 && len(d.arrows) > 0 {
			key = string(d.arrows[i])
		}
		press := core.NewEvent(name, "press", key)
		tooFast := d.repeatsTooFast(press)
		d.typedAt = d.machine.Clock()
		if tooFast || slices.Contains(arrowKeys, key) {
			return core.Action{}
		}
		return core.Action{Event: press}
	}
}

// repeatsTooFast reports whether a key is held down and repeats faster than the program
// takes it. Queueing those would keep a paddle moving long after the release.
func (d *device) repeatsTooFast(press core.Event) bool {
	const fastestRepeat = 5 * time.Millisecond // pasted text comes faster
	waiting := d.machine.Queued(name)
	return d.control&ready != 0 && len(waiting) > 0 && waiting[len(waiting)-1].Equal(press) &&
		d.machine.Clock()-d.typedAt >= d.machine.Ticks(fastestRepeat)
}
