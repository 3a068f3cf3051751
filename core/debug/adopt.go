package debug

import (
	"cmp"
	"slices"
	"strings"

	"minebus/core"
)

// Adopt takes over the points of a debugger of an earlier version of the
// program. A breakpoint follows its line's text if lines have moved.
func (d *Debugger) Adopt(earlier *Debugger) {
	was, is := earlier.machine.Program(), d.machine.Program()
	for _, point := range earlier.points {
		if point.line.Line == 0 {
			_ = d.ToggleWatchpoint(moved(point.target, was, is)) // it has worked before
			continue
		}
		source := slices.IndexFunc(is.Sources, func(s core.Source) bool { return s.Name == was.Sources[point.line.Source].Name })
		if source < 0 {
			continue
		}
		line := follow(was.Sources[point.line.Source].Text, is.Sources[source].Text, point.line.Line)
		at := core.Position{Source: source, Line: line}
		if err := d.setBreakpoint(at, point.condition); err != nil {
			_ = d.setBreakpoint(at, "") // a label of the condition has gone, or else the line has
		}
	}
}

func moved(target Target, was, is *core.Program) Target {
	if symbol, found := was.SymbolBefore(target.Base); found && target.Register == "" {
		if address, found := is.Lookup(symbol.Name); found {
			target.Base += address - symbol.Address
		}
	}
	return target
}

// follow returns where a line of one text is in an edited one.
func follow(before, after string, line int) int {
	old, edited := strings.Split(before, "\n"), strings.Split(after, "\n")
	shifted := line + len(edited) - len(old)
	switch {
	case line <= len(edited) && slices.Equal(old[:line], edited[:line]):
		return line
	case shifted >= 1 && slices.Equal(old[line-1:], edited[shifted-1:]):
		return shifted
	}
	nearest := 0
	for i, text := range edited {
		if distance := max(i+1-line, line-i-1); text == old[line-1] && (nearest == 0 || distance < max(nearest-line, line-nearest)) {
			nearest = i + 1
		}
	}
	return cmp.Or(nearest, line)
}
