package tcellview

import "fmt"

// debuggerStatus says what the machine is doing, or what the cursor is on.
func (v *view) debuggerStatus(in *inspector) (message, state string) {
	state = fmt.Sprintf("instruction %d", in.machine.Count())
	switch {
	case in.Searching():
		return "Searching backwards; any key stops", state
	case !v.session.Paused() && in.machine.Waiting() != nil:
		return "Waiting for input; F6 stops", "running"
	case !v.session.Paused():
		return "F6 stops", "running"
	case v.session.Information() != "":
		return v.session.Information(), state
	case in.Reason() != "":
		return in.Reason(), state
	}
	if in.machine.Halted() != nil {
		return "The program has stopped; b goes back", state
	}
	return v.describeCell(in), state
}

// describeCell says what the cursor of the devices is on, if they have the focus.
func (v *view) describeCell(in *inspector) string {
	cell, err := v.selection(in)
	if in.focus != nil || err != nil {
		return ""
	}
	value := in.machine.Bus().Peek(cell.Base, int(cell.Size))
	return fmt.Sprintf("row %d, column %d: 0x%08x holds %#x", v.focus.cursor.row, v.focus.cursor.col, cell.Base, value)
}
