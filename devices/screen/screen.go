// Package screen is the display of Lua games: a picture of up to 256x256 pixels,
// with terminal text over it.
//
// Colours are numbers 0xRRGGBB. Places count from 0 at the top left and are
// rounded down. Drawing is clipped and takes a time bounded by the screen,
// whatever the numbers are; a shape with a NaN in it is not drawn.
package screen

import (
	"encoding/binary"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"minebus/core"
	"minebus/core/load"
)

// Name is the name of the device.
const Name = "screen"

const (
	// The default size leaves two rows of an 80x24 terminal free.
	defaultWidth, defaultHeight = 80, 44
	maxSide                     = 256
)

// Plugin adds the screen.
func Plugin(c *load.Catalogue) {
	c.Devices = append(c.Devices, load.DeviceType{
		Name: Name, About: "the display of a Lua game, 80x44 with text over it; option size, up to 256x256", New: New,
	})
}

// A Device is the screen.
type Device struct {
	machine       *core.Machine
	width, height int
	state
	shared bool // a snapshot holds the pixels and the labels, so they are copied before a change
	work   int
}

type state struct {
	pixels           []uint32 // row by row
	labels           map[labelKey]label
	labelsDrawn      int // since the last Clear
	cameraX, cameraY float64
	used             bool
}

// New is the core.Factory of the screen.
func New(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	if err := spec.Options.Allow("size"); err != nil {
		return nil, err
	}
	d := &Device{machine: m, width: defaultWidth, height: defaultHeight}
	if size, set := spec.Options["size"]; set {
		across, down, _ := strings.Cut(size, "x")
		d.width, _ = strconv.Atoi(across) // what is no number is out of range
		d.height, _ = strconv.Atoi(down)
		if min(d.width, d.height) < 1 || max(d.width, d.height) > maxSide {
			return nil, fmt.Errorf("the size must be a width and a height such as 128x128, up to %dx%d, not %q", maxSide, maxSide, size)
		}
	}
	d.pixels, d.labels = make([]uint32, d.width*d.height), map[labelKey]label{}
	return d, nil
}

// Name implements core.Device.
func (d *Device) Name() string { return Name }

// Snapshot implements core.Device.
func (d *Device) Snapshot() any {
	d.shared = true
	return d.state
}

// SnapshotSize estimates the bytes that a snapshot taken now would hold.
func (d *Device) SnapshotSize() int {
	const perLabel = 96
	size := 4 * len(d.pixels)
	for _, l := range d.labels {
		size += perLabel + len(l.text)
	}
	return size
}

// Restore implements core.Device.
func (d *Device) Restore(snapshot any) { d.state, d.shared = snapshot.(state), true }

// AppendState implements core.Device. It covers what is shown.
func (d *Device) AppendState(b []byte) []byte {
	for _, color := range d.pixels {
		b = binary.LittleEndian.AppendUint32(b, color)
	}
	for _, l := range d.labelsInOrder() {
		b = l.appendState(b)
	}
	return b
}

// prepare comes before each change to the pixels or the labels.
func (d *Device) prepare() {
	if d.shared {
		d.pixels, d.labels, d.shared = slices.Clone(d.pixels), maps.Clone(d.labels), false
	}
	d.used = true
}

// TakeWork returns about how many pixels have been drawn since the last call, so
// that drawing can count towards a limit.
func (d *Device) TakeWork() int {
	work := d.work
	d.work = 0
	return work
}

// Size returns the width and the height in pixels.
func (d *Device) Size() (width, height int) { return d.width, d.height }

// Pixel returns the colour of a pixel, which must be on the screen. It ignores the camera.
func (d *Device) Pixel(x, y int) uint32 { return d.pixels[y*d.width+x] }

// Image returns the picture, without the text.
func (d *Device) Image() image.Image { return d.picture() }

func (d *Device) picture() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, d.width, d.height))
	for i, color := range d.pixels {
		binary.BigEndian.PutUint32(picture.Pix[4*i:], color<<8|0xff)
	}
	return picture
}

// A controller is a device that has no drawing of its own, and is worked from the screen's.
type controller interface {
	InUse() bool
	AddInputs(*core.Inputs)
}

func (d *Device) controller() (controller, bool) {
	device, _ := d.machine.Device("pad") // a machine need not have one
	pad, ok := device.(controller)
	return pad, ok
}

// InUse implements core.Drawer.
func (d *Device) InUse() bool {
	pad, ok := d.controller()
	return d.used || ok && pad.InUse()
}

// Draw implements core.Drawer.
func (d *Device) Draw(c *core.Canvas) {
	picture, labels := d.picture(), d.labelsInOrder()
	if grid := c.DrawPicture(picture, image.Pt(1, 1)); grid.Cols > 0 {
		grid.Caption = func(c *core.Canvas) {
			for _, l := range labels {
				l.paint(c, grid, picture)
			}
		}
		grid.Caption(c)
	}
	if pad, ok := d.controller(); ok {
		pad.AddInputs(&c.Inputs)
	}
}
