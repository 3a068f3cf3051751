package replay

import (
	"bytes"
	"fmt"
	"strings"

	"minebus/core"
)

// Compare feeds the events of a recording that is played to another program,
// and returns the first place where what the two show differs, or nil.
func Compare(original *Timeline, edited *core.Machine) *Divergence {
	r, fed := &original.recording, Record(edited, Script, true)
	lineage := r.lineage(len(r.Entries))
	edited.SetJournal(newAnswers(r, lineage))
	last := &Divergence{Entry: "power-on"}
	for _, place := range append(lineage, 0) {
		e, position := &Entry{Kind: Stop, Moment: r.End().Moment}, r.End()
		if place > 0 {
			if e, position = r.entry(place), r.before(place); e.Kind != Delivery {
				continue
			}
		}
		original.Seek(position, core.Never)
		if place == 0 {
			original.GoLive()
			_ = original.Catch(e, core.Never) // it only has to finish what it was doing
		}
		err := fed.Catch(e, core.Never)
		device, difference := differ(original.machine, edited)
		switch {
		case err != nil && (place > 0 || original.machine.Halted() == nil || original.machine.Halted().Err == nil):
			last.Why = err.Error()
			return last
		case difference != "":
			last.Why, last.Parts = difference, []string{device}
			return last
		case place == 0:
			return nil
		}
		if last = (&Divergence{Place: place, Entry: e.String()}); edited.Apply(e.Event) != nil {
			last.Why = "the edited program cannot take it"
			return last
		}
	}
	return nil
}

// answers gives an edited program the recorded answers in turn, so that it
// touches no file either.
type answers struct{ left [][]byte }

func newAnswers(r *Recording, lineage []int) *answers {
	a := &answers{}
	for _, place := range lineage {
		if e := r.entry(place); e.Kind == Answer {
			a.left = append(a.left, e.Answer)
		}
	}
	return a
}

func (*answers) Delivered(core.Event, uint64, uint64) {}

func (a *answers) Outside(func() []byte) (answer []byte) {
	if len(a.left) > 0 {
		answer, a.left = a.left[0], a.left[1:]
	}
	return answer
}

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
				format := map[bool]string{true: "%d", false: "0x%08x"}[cell.Size == 1]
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
