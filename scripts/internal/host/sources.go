package host

import (
	"slices"
	"sync"

	"minebus/core/source"
	"minebus/scripts/internal/lua51"
)

var sources sync.Map // of paths

// readSource reads a script or a module, and remembers that it was wanted.
func readSource(file source.File) (string, error) {
	if !file.BuiltIn() {
		sources.Store(file.Path, true)
	}
	return file.ReadText(lua51.MaxScript)
}

// Sources returns the Lua files that this process has asked for, even in vain.
func Sources() (paths []string) {
	for path := range sources.Range {
		paths = append(paths, path.(string))
	}
	slices.Sort(paths)
	return paths
}
