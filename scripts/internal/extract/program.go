// Package extract takes a recording's program and devices out into files.
package extract

import (
	"path"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/text"
)

// include matches the start of a line up to the file's name, and that name.
var include = text.Pattern(`(?im)^([^#"\n]*\.include[ \t,]*)"([^"\n]*)"`)

// included returns the index of the source that an .include in another one names, or -1.
func included(sources []core.Source, from int, name string) int {
	if name = slashed(name); !isAbsolute(name) {
		name = path.Join(path.Dir(slashed(sources[from].Name)), name)
	}
	if i := slices.IndexFunc(sources, func(s core.Source) bool { return slashed(s.Name) == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(sources, func(s core.Source) bool { return strings.EqualFold(slashed(s.Name), name) })
}

// slashed cleans a name from any system.
func slashed(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func isAbsolute(name string) bool { return path.IsAbs(name) || strings.Index(name, ":/") == 1 }

// StartLabel returns what --start was, or "" if the program begins at its first instruction.
func StartLabel(program *core.Program) string {
	code := slices.IndexFunc(program.Segments, func(s core.Segment) bool { return s.Code })
	if code < 0 || program.Segments[code].Address == program.Entry {
		return ""
	}
	// Each file may have a label of the same name, and then that name would not do.
	uses, label := map[string]int{}, ""
	for _, symbol := range program.Symbols {
		uses[symbol.Name]++
	}
	for _, symbol := range program.Symbols {
		if symbol.Address == program.Entry && (label == "" || uses[symbol.Name] < uses[label]) {
			label = symbol.Name
		}
	}
	return label
}
