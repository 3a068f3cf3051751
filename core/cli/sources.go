package cli

import (
	"io"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"minebus/core"
)

// sourcesDiffer reports whether a recorded program's sources assemble to
// something other than its image. That is no divergence, since a correction to
// the assembler can cause it.
func (c *Catalogue) sourcesDiffer(program *core.Program) bool {
	if len(program.Sources) == 0 || c.Assemble == nil {
		return false
	}
	opened := make([]bool, len(program.Sources))
	sources := Sources{DelaySlots: program.DelaySlots, Open: func(path string) (io.ReadCloser, error) {
		i := slices.IndexFunc(program.Sources, func(s core.Source) bool { return filepath.Clean(s.Name) == filepath.Clean(path) })
		if i < 0 {
			return nil, fs.ErrNotExist
		}
		opened[i] = true
		return io.NopCloser(strings.NewReader(program.Sources[i].Text)), nil
	}}
	// The files that were named are those that no earlier one includes.
	var again *core.Program
	for i, source := range program.Sources {
		if !opened[i] {
			sources.Paths = append(sources.Paths, source.Name)
			again, _, _ = c.Assemble(sources)
		}
	}
	return again == nil || !reflect.DeepEqual(again.Segments, program.Segments)
}
