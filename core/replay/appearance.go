package replay

import (
	"crypto/sha256"
	"fmt"

	"minebus/core"
)

// appearance is a fingerprint of what a machine shows. Like differ, it prefers
// the memory behind a grid, which has no clock or counters on it.
func appearance(m *core.Machine) string {
	sum := sha256.New()
	for _, device := range m.Devices() {
		switch device := device.(type) {
		case core.Drawer:
			sum.Write(drawing(m, device))
		case core.Console:
			output, _ := device.Transcript()
			sum.Write(output)
		}
	}
	return string(sum.Sum(nil))
}

func drawing(m *core.Machine, device core.Drawer) (shown []byte) {
	canvas := &core.Canvas{Width: 80, Height: 24}
	device.Draw(canvas)
	if grid := canvas.Grid; grid != nil && grid.Memory != nil {
		for i := range grid.Rows * grid.Cols {
			cell := grid.Memory(i/grid.Cols, i%grid.Cols)
			shown = append(shown, make([]byte, cell.Size)...)
			m.Bus().PeekBytes(cell.Base, shown[len(shown)-int(cell.Size):])
		}
		return fmt.Append(shown, grid.Cols)
	}
	width, height := canvas.Size()
	for i := range width * height {
		shown = fmt.Append(shown, canvas.At(i%width, i/width))
	}
	return shown
}
