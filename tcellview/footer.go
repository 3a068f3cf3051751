package tcellview

import (
	"fmt"
	"strings"

	"minebus/core"
)

// footerRows returns the rows kept for the status line and the key line. On a
// short screen they share one.
func footerRows(height int) int {
	switch {
	case height < 4:
		return 0
	case height < 12:
		return 1
	}
	return 2
}

// faultRows leaves out, if it is to be brief, the details that the debugger shows.
func faultRows(halt *core.Halt, width, most int, brief bool) []string {
	if halt == nil || halt.Err == nil {
		return nil
	}
	var rows []string
	for i, line := range strings.Split(strings.TrimRight(halt.Err.Error(), "\n"), "\n") {
		if brief {
			line = strings.TrimSpace(line)
		}
		if !brief || i == 0 || strings.HasPrefix(line, "hint:") {
			rows = append(rows, wrapText(line, width-2)...)
		}
	}
	return rows[:min(len(rows), max(most, 1))]
}

// printedRows takes all its rows from the first line on, so that the devices stay put.
func printedRows(lines []string, rows int) []string {
	if len(lines) == 0 {
		return nil
	}
	last := lines[max(len(lines)-rows, 0):]
	return append(make([]string, rows-len(last)), last...)
}

func (v *view) timelineRows() int {
	if v.session.Viewer() == nil {
		return 0
	}
	return 1
}

func (v *view) drawFooter(frame *core.Canvas) {
	rows := footerRows(frame.Height)
	top := frame.Height - rows - v.timelineRows()
	if viewer := v.session.Viewer(); viewer != nil {
		v.drawTimeline(frame, frame.Height-2, viewer.Progress())
	}
	for i, line := range v.printed {
		frame.Text(1, top-len(v.fault)-len(v.printed)+i, line, plainStyle)
	}
	for i, line := range v.fault {
		y := top - len(v.fault) + i
		frame.Fill(core.Rect{Y: y, Width: frame.Width, Height: 1}, ' ', alertStyle(v.look))
		frame.Text(1, y, line, alertStyle(v.look))
	}
	if rows > 0 && v.notice != "" {
		v.drawNotice(frame, top)
	} else if rows == 2 {
		v.drawStatus(frame, top)
	}
	if rows == 2 || rows == 1 && v.notice == "" {
		drawHints(frame, frame.Height-1, v.hints())
	}
}

// drawNotice ends on a row, and covers those above it if it is long.
func (v *view) drawNotice(frame *core.Canvas, y int) {
	const mostRows = 3
	rows := wrapText(v.notice, frame.Width-2)
	rows = rows[:min(len(rows), mostRows, y+1)]
	for i, row := range rows {
		frame.Text(max(frame.Width-textWidth(row)-2, 0)/2, y+1-len(rows)+i, " "+row+" ", alertStyle(v.look))
	}
}

func (v *view) drawStatus(frame *core.Canvas, y int) {
	states := v.states()
	message, style := "", strongStyle
	switch halt := v.session.Machine().Halted(); {
	case v.session.Problem() != nil:
		message, style = " Waiting for the next save ", alertStyle(v.look)
	case v.inspect() != nil:
		message, states = v.debuggerStatus(v.inspect())
		if end := frame.Text(0, y, message, strongStyle); end < frame.Width-len(states) {
			frame.Text(frame.Width-len(states), y, states, quietStyle)
		}
		return
	case halt != nil && halt.Err != nil:
		message = "The program has stopped."
	case halt != nil:
		message = fmt.Sprintf("The program has ended with status %d.", halt.Status)
	case v.session.Verdict() != "":
		message = v.session.Verdict()
	case v.session.Paused() && v.session.Viewer() == nil:
		message, style = " PAUSED ", selectedStyle
	case v.console.place == hidden && v.console.inUse():
		message, style = v.console.lastLine(frame.Width), quietStyle
	default:
		message, style = v.session.Information(), quietStyle
	}
	frame.Text(max(frame.Width-textWidth(message), 0)/2, y, message, style)
	frame.Text(frame.Width-textWidth(states)-1, y, states, strongStyle)
}

// states lists what is out of the ordinary: the speed, and what is out of sight.
func (v *view) states() string {
	var states []string
	if speed := v.session.Speed(); speed != "" {
		states = append(states, "speed "+speed)
	}
	if v.console.bottom != 0 {
		states = append(states, "scrolled back")
	}
	for _, p := range v.panes {
		at, most, arrows := p.offset(), p.overflow(), ""
		for i, more := range []bool{at.x > 0, at.y > 0, at.y < most.y, at.x < most.x} {
			if more {
				arrows += string([]rune(v.look.Pick("←↑↓→", "<^v>"))[i])
			}
		}
		if arrows != "" {
			states = append(states, "more "+arrows)
		}
	}
	return strings.Join(states, "  ")
}
