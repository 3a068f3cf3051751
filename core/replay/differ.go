package replay

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"minebus/core"
)

// differ returns the first device that shows something else on two machines, and how.
func differ(was, is *core.Machine) (device, difference string) {
	for i, device := range was.Devices() {
		j := indexOf(is, device.Name())
		switch device := device.(type) {
		case core.Drawer:
			if j < 0 && inUse(device) || j >= 0 && !isDrawer(is.Devices()[j]) {
				difference = "there was a drawing and now there is none"
			} else if j >= 0 {
				sameDevice := sameSpec(was.Config().Devices[i], is.Config().Devices[j])
				difference = differInDrawing(was, is, draw(device), draw(is.Devices()[j].(core.Drawer)), sameDevice)
			}
		case core.Console:
			difference = differInOutput(device, is.Console())
		}
		if difference != "" {
			return device.Name(), "on the " + device.Name() + " device, " + difference
		}
	}
	for _, device := range is.Devices() {
		if inUse(device) && indexOf(was, device.Name()) < 0 {
			return device.Name(), "the " + device.Name() + " device is on show, and the recording has none"
		}
	}
	return "", ""
}

func indexOf(m *core.Machine, name string) int {
	return slices.IndexFunc(m.Devices(), func(device core.Device) bool { return device.Name() == name })
}

func isDrawer(device core.Device) bool {
	_, ok := device.(core.Drawer)
	return ok
}

func inUse(device any) bool {
	drawer, ok := device.(core.Drawer)
	return ok && drawer.InUse()
}

func sameSpec(a, b core.DeviceSpec) bool {
	return a.Source == b.Source && maps.Equal(a.Options, b.Options)
}

func draw(device core.Drawer) *core.Canvas {
	canvas := &core.Canvas{Width: 80, Height: 24}
	device.Draw(canvas)
	return canvas
}

// differInDrawing prefers the memory behind a grid, which has no clock on it.
// That is enough only if the device itself is the same.
func differInDrawing(was, is *core.Machine, before, now *core.Canvas, sameDevice bool) string {
	if grid := before.Grid; grid != nil && grid.Memory != nil {
		for i := range grid.Rows * grid.Cols {
			row, col := i/grid.Cols, i%grid.Cols
			cell := grid.Memory(row, col)
			if a, b := was.Bus().Peek(cell.Base, int(cell.Size)), is.Bus().Peek(cell.Base, int(cell.Size)); a != b {
				format := "0x%08x"
				if cell.Size == 1 {
					format = "%d"
				}
				return fmt.Sprintf("row %d, column %d showed "+format+" and now shows "+format, row, col, a, b)
			}
		}
		if sameDevice {
			return ""
		}
	}
	width, height := before.Size()
	otherWidth, otherHeight := now.Size()
	for y := range max(height, otherHeight) {
		for x := range max(width, otherWidth) {
			if before.At(x, y) != now.At(x, y) {
				return fmt.Sprintf("the drawing differs at line %d, column %d", y, x)
			}
		}
	}
	return ""
}

func differInOutput(was, is core.Console) string {
	before, _ := was.Output()
	now, _ := is.Output()
	if bytes.Equal(before, now) {
		return ""
	}
	a, b := strings.SplitAfter(string(before), "\n"), strings.SplitAfter(string(now), "\n")
	line := 0
	for a[line] == b[line] {
		line++
	}
	return fmt.Sprintf("line %d was %.200q and is now %.200q", line+1, a[line], b[line])
}
