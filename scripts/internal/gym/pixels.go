package gym

import (
	"errors"
	"fmt"

	"minebus/core"
)

const channels = 3 // red, green and blue

// A display is a device that shows pixels.
type display interface {
	core.Drawer
	Size() (width, height int)
	Pixel(x, y int) uint32
}

// An rgbWriter is a display with a quicker way to all of its pixels.
type rgbWriter interface{ WriteRGB(rgb []byte) }

// findDisplay returns the first display that the program has used, or else the first, and its shape.
func findDisplay(m *core.Machine) (found display, shape []int, err error) {
	for _, device := range m.Devices() {
		if d, ok := device.(display); ok && (found == nil || !found.InUse() && d.InUse()) {
			found = d
		}
	}
	if found == nil {
		return nil, nil, errors.New("this game has no display with pixels")
	}
	width, height := found.Size()
	return found, []int{height, width, channels}, nil
}

func writeRGB(d display, rgb []byte) {
	if quick, ok := d.(rgbWriter); ok {
		quick.WriteRGB(rgb)
		return
	}
	width, height := d.Size()
	for y := range height {
		for x := range width {
			color := d.Pixel(x, y)
			rgb[0], rgb[1], rgb[2] = byte(color>>16), byte(color>>8), byte(color)
			rgb = rgb[channels:]
		}
	}
}

func (e *env) writePixels() error {
	d, shape, err := findDisplay(e.timeline.Machine())
	if err != nil {
		return err
	}
	if first := e.description.Shape; shape[0] != first[0] || shape[1] != first[1] {
		return fmt.Errorf("the display has changed from %dx%d to %dx%d, but observations have one size", first[1], first[0], shape[1], shape[0])
	}
	writeRGB(d, e.observation)
	return nil
}

func (e *env) render(h *header) ([]byte, error) {
	if e.game == nil {
		return nil, errNoGame
	}
	d, shape, err := findDisplay(e.timeline.Machine())
	if err != nil {
		return nil, err
	}
	h.Shape = shape
	rgb := make([]byte, shape[0]*shape[1]*channels)
	writeRGB(d, rgb)
	return rgb, nil
}
