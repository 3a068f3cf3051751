package debug

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"minebus/core"
	"minebus/core/text"
)

// Value reads a number, a character in quotes, a label or a $register, or a sum of those.
func (d *Debugger) Value(written string) (uint32, error) {
	written = strings.TrimSpace(written)
	if character, err := strconv.Unquote(written); err == nil && strings.HasPrefix(written, "'") {
		return uint32([]rune(character)[0]), nil
	}
	if cut := strings.LastIndexAny(written, "+-"); cut > 0 {
		left, err := d.Value(written[:cut])
		if err != nil {
			return 0, err
		}
		right, err := d.Value(written[cut+1:])
		if written[cut] == '-' {
			right = -right
		}
		return left + right, err
	}
	if address, found := d.machine.Program().Lookup(written); found {
		return address, nil
	}
	if strings.HasPrefix(written, "$") {
		return core.ReadRegister(d.machine.Processor(), written)
	}
	if number, err := strconv.ParseInt(written, 0, 64); err == nil && number >= -1<<31 && number < 1<<32 {
		return uint32(number), nil
	}
	if written == "" || strings.ContainsAny(written[:1], "+-0123456789") {
		return 0, fmt.Errorf("%q is not a whole number of 32 bits", written)
	}
	return d.machine.Program().AddressOf(written)
}

// Locate finds a source line by FILE:LINE, a line of the first file, or the
// label or address of an instruction.
func (d *Debugger) Locate(place string) (core.Position, error) {
	program := d.machine.Program()
	place = strings.TrimSpace(place)
	cut := strings.LastIndex(place, ":")
	if line, err := strconv.Atoi(place[cut+1:]); err == nil && line > 0 && len(program.Sources) > 0 {
		source, err := 0, error(nil)
		if cut >= 0 {
			source, err = findSource(program, place[:cut])
		}
		return core.Position{Source: source, Line: line}, err
	}
	address, err := d.Value(strings.TrimSuffix(place, ":"))
	if err != nil {
		return core.Position{}, err
	}
	origin, found := program.OriginOf(address)
	if !found {
		return core.Position{}, fmt.Errorf("there is no instruction at %s", place)
	}
	if len(origin.Via) > 0 {
		return origin.Via[len(origin.Via)-1], nil // not every use of the macro
	}
	return origin.Position, nil
}

func findSource(program *core.Program, name string) (int, error) {
	var names []string
	for i, source := range program.Sources {
		if names = append(names, filepath.Base(source.Name)); filepath.Clean(source.Name) == filepath.Clean(name) {
			return i, nil
		}
	}
	if i := slices.Index(names, filepath.Base(name)); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("the program has no file %q%s", name, text.Hint(name, names))
}

// codeAt returns the first line with code from a line on, and where each use of
// it begins. A line in a macro has many.
func (d *Debugger) codeAt(at core.Position) (line core.Position, addresses []uint32, err error) {
	program := d.machine.Program()
	var previous []core.Position
	for _, origin := range program.Origins {
		lines := append([]core.Position{origin.Position}, origin.Via...)
		for i, p := range lines {
			// The statements of one use of a macro share all their outer lines.
			continues := i > 0 && len(previous) > len(lines)-i && slices.Equal(previous[len(previous)-len(lines)+i:], lines[i:])
			if p.Source != at.Source || p.Line < at.Line || line.Line != 0 && p.Line > line.Line || continues {
				continue
			}
			if p != line {
				line, addresses = p, nil
			}
			addresses = append(addresses, origin.Address)
		}
		previous = lines
	}
	if addresses == nil {
		return line, nil, fmt.Errorf("there is no instruction at or after line %d", at.Line)
	}
	return line, addresses, nil
}
