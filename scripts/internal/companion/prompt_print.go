package companion

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// What is printed has to fit a dialog on a small terminal.
const (
	printWidth    = 64
	printDepth    = 5
	printEntries  = 100  // of one table
	printValues   = 1000 // in all
	printBytes    = 2000 // of a string
	printGridSide = 50
)

// A valuePrinter writes values as Lua source, as far as that goes. It reads tables
// raw, so that no code runs but a __tostring.
type valuePrinter struct {
	l          *lua.LState
	rows, cols int           // of the board, whose cells are printed in rows
	open       []*lua.LTable // the tables that lead to the value at hand
	printed    int
}

// results prints what an input has returned.
func (p *valuePrinter) results(values []lua.LValue) string {
	var parts []string
	for _, value := range values[:min(len(values), printEntries)] {
		parts = append(parts, p.result(value))
	}
	if len(values) > printEntries {
		parts = append(parts, andMore(len(values)-printEntries))
	}
	if line := strings.Join(parts, ", "); !strings.Contains(line, "\n") {
		return line
	}
	return strings.Join(parts, "\n")
}

// result shows more of a value than value does inside a table.
func (p *valuePrinter) result(value lua.LValue) string {
	if s, ok := value.(lua.LString); ok && strings.Contains(strings.TrimSpace(string(s)), "\n") {
		shown, more := cutString(string(s), 4*printBytes)
		return strings.TrimRight(shown, "\n") + more
	}
	if class := host.ClassOf(value); class != nil {
		return p.object(value.(*lua.LUserData), class)
	}
	return p.value(value)
}

func (p *valuePrinter) value(value lua.LValue) string {
	p.printed++
	switch value := value.(type) {
	case lua.LString:
		shown, more := cutString(string(value), printBytes)
		return host.Quote(shown) + more
	case *lua.LFunction:
		if value.IsG {
			return "function"
		}
		return fmt.Sprintf("function at %s:%d", value.Proto.SourceName, value.Proto.LineDefined)
	case *lua.LTable:
		if p.l.GetMetaField(value, "__tostring") == lua.LNil {
			return p.table(value)
		}
	}
	shown, more := cutString(lua51.ToString(p.l, value), printBytes)
	return shown + more
}

func andMore(count int) string { return fmt.Sprintf("... %d more", count) }

func cutString(s string, most int) (shown, more string) {
	if len(s) <= most {
		return s, ""
	}
	return strings.ToValidUTF8(s[:most], ""), fmt.Sprintf("... %d more bytes", len(s)-most)
}

func (p *valuePrinter) table(t *lua.LTable) string {
	switch {
	case slices.Contains(p.open, t):
		return "<cycle>"
	case len(p.open) >= printDepth || p.printed > printValues:
		return "{...}"
	}
	p.open = append(p.open, t)
	defer func() { p.open = p.open[:len(p.open)-1] }()

	length, keys := splitKeys(t)
	if grid, isGrid := p.grid(t, length); isGrid && len(keys) == 0 {
		return grid
	}
	var parts []string
	total := length + len(keys)
	for i := 0; i < min(total, printEntries) && p.printed <= printValues; i++ {
		if i < length {
			parts = append(parts, p.value(t.RawGetInt(i+1)))
		} else {
			parts = append(parts, p.key(keys[i-length])+" = "+p.value(lua51.Get(t, keys[i-length])))
		}
	}
	if len(parts) < total {
		parts = append(parts, andMore(total-len(parts)))
	}
	line := "{" + strings.Join(parts, ", ") + "}"
	switch broken := strings.Contains(line, "\n"); {
	case !broken && len(line) <= printWidth-2*len(p.open):
		return line
	case !broken && len(keys) == 0:
		return inBraces(fillLines(parts, printWidth-2*len(p.open)))
	}
	return inBraces(strings.Join(parts, ",\n"))
}

func inBraces(lines string) string { return "{\n  " + strings.ReplaceAll(lines, "\n", "\n  ") + "\n}" }

// fillLines puts as many parts on a line as fit.
func fillLines(parts []string, width int) string {
	var lines []string
	for _, part := range parts {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(", ,")+len(part) <= width {
			lines[last] += ", " + part
		} else {
			lines = append(lines, part)
		}
	}
	return strings.Join(lines, ",\n")
}

// splitKeys returns the length of a table's sequence, and its other keys in order.
func splitKeys(t *lua.LTable) (length int, keys []lua.LValue) {
	for t.RawGetInt(length+1) != lua.LNil {
		length++
	}
	for key := range lua51.Pairs(t) {
		if n, ok := key.(lua.LNumber); !ok || n < 1 || n > lua.LNumber(length) || n != lua.LNumber(int(n)) {
			keys = append(keys, key)
		}
	}
	slices.SortStableFunc(keys, lua51.CompareKeys)
	return length, keys
}

func (p *valuePrinter) key(key lua.LValue) string {
	if name, ok := key.(lua.LString); ok && lua51.IsName(string(name)) {
		return string(name)
	}
	return "[" + p.value(key) + "]"
}

// grid prints a list with a number for each cell of the board in rows.
func (p *valuePrinter) grid(t *lua.LTable, length int) (string, bool) {
	if length == 0 || length != p.rows*p.cols || max(p.rows, p.cols) > printGridSide {
		return "", false
	}
	cells, width := make([]string, length), 0
	for i := range cells {
		number, ok := t.RawGetInt(i + 1).(lua.LNumber)
		if !ok {
			return "", false
		}
		cells[i] = lua51.ToString(p.l, number)
		width = max(width, len(cells[i]))
	}
	for i, cell := range cells {
		cells[i] = fmt.Sprintf("%*s", width, cell)
	}
	p.printed += p.rows
	var lines []string
	for row := range slices.Chunk(cells, p.cols) {
		lines = append(lines, strings.Join(row, ","))
	}
	return inBraces(strings.Join(lines, ",\n")), true
}

// object tells what a device, the machine or the like is, and what can be asked of it.
func (p *valuePrinter) object(object *lua.LUserData, class *host.Class) string {
	lines := []string{lua51.ToString(p.l, object)}
	if h, isMachine := object.Value.(*host.Host); isMachine && lines[0] == "machine" {
		lines[0] += ": " + describeMachine(h.Machine())
	}
	var fields, methods []string
	for _, name := range class.Names() {
		if class.HasMethod(name) {
			methods = append(methods, name)
		} else {
			fields = append(fields, name+" = "+p.value(p.l.GetField(object, name)))
		}
	}
	if len(methods) > 0 {
		methods[0] = "methods: " + methods[0]
	}
	lines = append(lines, fillLines(fields, printWidth), fillLines(methods, printWidth))
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func describeMachine(m *core.Machine) string {
	state := "running"
	if m.Halted() != nil {
		state = "stopped"
	} else if m.Waiting() != nil {
		state = "waiting for input"
	}
	var names []string
	for _, device := range m.Devices() {
		names = append(names, device.Name())
	}
	return fmt.Sprintf("%s, %s after %d instructions\ndevices: %s", m.Program().Name, state, m.Count(), strings.Join(names, ", "))
}
