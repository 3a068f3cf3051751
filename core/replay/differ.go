package replay

import (
	"bytes"
	"fmt"
	"strings"

	"minebus/core"
)

// differ returns the first device that shows something else on two machines, and how.
func differ(was, is *core.Machine) (device, difference string) {
	for i, device := range was.Devices() {
		switch device := device.(type) {
		case core.Drawer:
			difference = differInDrawing(was, is, device, is.Devices()[i].(core.Drawer))
		case core.Console:
			difference = differInOutput(device, is.Console())
		}
		if difference != "" {
			return device.Name(), "on the " + device.Name() + " device, " + difference
		}
	}
	return "", ""
}

// differInDrawing prefers the memory behind a grid, which has no clock on it.
func differInDrawing(was, is *core.Machine, wasDevice, isDevice core.Drawer) string {
	before, now := &core.Canvas{Width: 80, Height: 24}, &core.Canvas{Width: 80, Height: 24}
	wasDevice.Draw(before)
	isDevice.Draw(now)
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
		return ""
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
