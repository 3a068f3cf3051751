// Package bitmap is the Bitmap Display of MARS: a word 0x00RRGGBB for each unit,
// row by row, in ordinary RAM. It only looks at that memory when it is drawn.
package bitmap

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"minebus/core"
	"minebus/core/load"
)

const name = "bitmap"

// Plugin adds the display, and reads its settings from the comments of programs.
func Plugin(c *load.Catalogue) {
	c.Devices = append(c.Devices, load.DeviceType{
		Name: name, About: "the Bitmap Display of MARS; options base, width, height, unit", New: newDevice,
		FromComments: readSettings, FromCode: baseFromCode, Check: checkEnd,
	})
}

// The defaults are those of MARS.
const (
	defaultBase                 = 0x10010000
	defaultWidth, defaultHeight = 512, 256
	longestSide                 = 2048
)

// A Device is the display.
type Device struct {
	machine               *core.Machine
	base                  uint32
	cols, rows            int // in units
	unitWidth, unitHeight int // in pixels
}

func newDevice(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	failure := spec.Options.Allow("base", "width", "height", "unit", "unit_width", "unit_height")
	number := func(key string, fallback uint32) uint32 {
		value, err := spec.Options.Number(key, fallback)
		if err == nil && (value < 1 || value > longestSide) {
			err = fmt.Errorf("%s must be 1 to %d pixels", key, longestSide)
		}
		failure = cmp.Or(failure, err)
		return max(value, 1)
	}
	base, err := readBaseOption(spec.Options)
	failure = cmp.Or(failure, err)
	unit := number("unit", 1)
	d := &Device{machine: m, base: base, unitWidth: int(number("unit_width", unit)), unitHeight: int(number("unit_height", unit))}
	d.cols, d.rows = int(number("width", defaultWidth))/d.unitWidth, int(number("height", defaultHeight))/d.unitHeight
	switch {
	case failure != nil:
		return nil, failure
	case d.base%4 != 0:
		return nil, errors.New("base must be the address of a word, such as 0x10008000")
	case d.cols == 0 || d.rows == 0:
		return nil, errors.New("a unit cannot be larger than the display")
	}
	return d, nil
}

// Name implements core.Device.
func (d *Device) Name() string { return name }

// Snapshot implements core.Device. All of the display's state is in RAM.
func (d *Device) Snapshot() any { return nil }

// Restore implements core.Device.
func (d *Device) Restore(any) {}

// AppendState implements core.Device.
func (d *Device) AppendState(b []byte) []byte { return b }

// Claim implements core.Claimer.
func (d *Device) Claim() core.Claim {
	return core.Claim{Range: core.Range{Base: d.base, Size: min(uint32(4*d.cols*d.rows), -d.base)}}
}

// Size returns the width and the height in units.
func (d *Device) Size() (width, height int) { return d.cols, d.rows }

func (d *Device) address(x, y int) uint32 { return d.base + uint32(4*(y*d.cols+x)) }

// Pixel returns the colour 0xRRGGBB of a unit.
func (d *Device) Pixel(x, y int) uint32 { return d.machine.Bus().Peek(d.address(x, y), 4) & 0xffffff }

// units returns a picture with a pixel for each unit.
func (d *Device) units() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, d.cols, d.rows))
	d.machine.Bus().PeekBytes(d.base, picture.Pix)
	for word := range slices.Chunk(picture.Pix, 4) {
		word[0], word[2], word[3] = word[2], word[0], 0xff // memory has blue first
	}
	return picture
}

// InUse implements core.Drawer.
func (d *Device) InUse() bool { return d.machine.Bus().Written(d.Claim().Range) }

// Draw implements core.Drawer.
func (d *Device) Draw(c *core.Canvas) {
	grid := c.DrawPicture(d.units(), image.Pt(d.unitWidth, d.unitHeight))
	grid.Memory = func(row, col int) core.Range { return core.Range{Base: d.address(col, row), Size: 4} }
}

// Image returns the picture at its size in pixels.
func (d *Device) Image() image.Image {
	canvas := &core.Canvas{Width: 1, Height: 1}
	d.Draw(canvas)
	return canvas.Grid.Picture()
}
