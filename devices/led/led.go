// Package led is the Keypad and LED Display of the University of Pittsburgh's
// MARS: three generations of a 64x64 panel, and a 128x128 mode with a palette,
// tiles and sprites.
//
// All that a program stores lies in RAM. The device answers for the first page
// only, so the framebuffer, the tiles and the sprites cost nothing to write.
package led

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/text"
)

const name = "led"

// Plugin adds the display.
func Plugin(c *load.Catalogue) {
	c.Recognizers = append(c.Recognizers, recognize)
	c.Devices = append(c.Devices, load.DeviceType{
		Name: name, About: "Pitt's Keypad and LED Display, 64x64 or 128x128 with sprites; options generation, tap", New: newDevice,
	})
}

const base, size = 0xffff0000, 0xe000

// A generation is one of the displays that have gone by this name.
type generation uint8

const (
	undecided generation = iota
	twoBit
	of2017
	classic
	enhanced
)

var generations = map[string]generation{"auto": undecided, "2-bit": twoBit, "2017": of2017, "classic": classic, "enhanced": enhanced}

// A device is the display with its keys and mouse.
type device struct {
	machine *core.Machine
	forced  generation
	tap     time.Duration
	state
	rendered *picture // of the latched frame, once someone has looked
}

type state struct {
	registers
	// The rest changes nothing that the program can see, and is outside the digest.
	latched   *frame // nil until one is shown
	used      bool
	usesMouse bool
	attention core.Attention
}

// registers is written to the digest field by field, so its layout can never change.
type registers struct {
	Decided generation // classic and enhanced are for good
	Signs   signs
	Control uint32
	LastKey uint32
	Frames  uint32
	SyncEnd uint64 // the tick at which the last wait for a frame ended
	Keys    keys
	Mouse   mouse
}

func newDevice(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	const longestTap = 2000
	if err := spec.Options.Allow("generation", "tap"); err != nil {
		return nil, err
	}
	wanted := spec.Options["generation"]
	forced, known := generations[wanted]
	if wanted != "" && !known {
		return nil, fmt.Errorf("generation must be auto, 2-bit, 2017, classic or enhanced, not %q%s", wanted, text.Hint(wanted, slices.Sorted(maps.Keys(generations))))
	}
	tap, err := spec.Options.Number("tap", 0)
	if err != nil || tap > longestTap {
		return nil, fmt.Errorf("tap must be a number of milliseconds up to %d, not %q", longestTap, spec.Options["tap"])
	}
	d := &device{machine: m, forced: forced, tap: time.Duration(tap) * time.Millisecond}
	d.Decided, d.Mouse = forced, mouse{Seen: outside, Next: outside}
	return d, nil
}

// PowerOn implements core.Starter.
func (d *device) PowerOn() {
	if d.forced == enhanced {
		d.enhance(enhancedBit)
	}
}

// Name implements core.Device.
func (d *device) Name() string { return name }

// Snapshot implements core.Device.
func (d *device) Snapshot() any {
	if d.latched != nil {
		d.latched.shared = true
	}
	return d.state
}

// Restore implements core.Device.
func (d *device) Restore(snapshot any) { d.state, d.rendered = snapshot.(state), nil }

// AppendState implements core.Device.
func (d *device) AppendState(b []byte) []byte {
	b, _ = binary.Append(b, binary.LittleEndian, &d.registers)
	return b
}

// Claim implements core.Claimer.
func (d *device) Claim() core.Claim { return core.Claim{Range: core.Range{Base: base, Size: size}} }

// Answered implements core.PartResponder.
func (d *device) Answered() uint32 { return framebuffer }

// Peek implements core.Responder.
func (d *device) Peek(offset uint32, size int) (uint32, bool) {
	after := d.registers
	word := d.load(&after, offset)
	steady := after == d.registers && d.used && !d.isSync(offset) && (d.usesMouse || !d.isMouse(offset))
	return word >> (8 * (offset % 4)) & (1<<(8*size) - 1), steady
}

// Read implements core.Responder.
func (d *device) Read(offset uint32, _ int) uint32 {
	wasReady := d.Control&keyReady != 0
	word := d.load(&d.registers, offset)
	d.used, d.usesMouse = true, d.usesMouse || d.isMouse(offset)
	if offset < leds || d.Decided == enhanced && offset < endOfRegisters {
		d.attention.Note(d.machine)
	}
	switch {
	case d.isSync(offset):
		d.awaitFrame()
	case wasReady && d.hasKeyLatch():
		d.updateInterrupt()
	}
	return word >> (8 * (offset % 4))
}

// load returns the word that an offset lies in, and leaves in r what reading it does.
func (d *device) load(r *registers, offset uint32) uint32 {
	if r.Decided == enhanced {
		return d.loadEnhanced(r, offset&^3)
	}
	return d.loadPanel(r, offset)
}

// Write implements core.Responder.
func (d *device) Write(offset uint32, size int, value uint32) {
	d.used = true
	if d.Decided == enhanced {
		d.storeEnhanced(offset, size, value)
	} else {
		d.storePanel(offset, size, value)
	}
}

// WantsInput implements core.Waiter.
func (d *device) WantsInput() bool {
	listens := d.hasKeyLatch() && d.Control == interruptEnable && d.machine.Pausing()
	return (listens || d.attention.WantsInput(d.machine)) && !d.machine.HasQueued(name)
}

func (d *device) word(offset uint32) uint32 {
	var bytes [4]byte
	d.machine.Bus().PeekBytes(base+offset&^3, bytes[:])
	return binary.LittleEndian.Uint32(bytes[:])
}

func (d *device) poke(offset uint32, size int, value uint32) {
	var bytes [4]byte
	binary.LittleEndian.PutUint32(bytes[:], value)
	d.machine.Bus().PokeBytes(base+offset, bytes[:size])
}

var zeros [size]byte

func (d *device) zero(from, to uint32) { d.machine.Bus().PokeBytes(base+from, zeros[from:to]) }
