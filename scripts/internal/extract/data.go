package extract

import (
	"maps"
	"slices"
	"strings"

	"minebus/core"
)

// DataFiles returns the files that a program read, to be written beside others.
// The program opens them by name, so one whose name is unfit or taken is left out.
func DataFiles(log core.FileLog, others []core.Source) (files []core.Source, leftOut []string) {
	n := namer{home: "."}
	for _, other := range others {
		n.taken = append(n.taken, other.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(log)) {
		content := string(log[name].Content)
		isSource := slices.ContainsFunc(others, func(other core.Source) bool {
			return other.Name == name && strings.HasPrefix(other.Text, content)
		})
		switch {
		case !log[name].Exists || isSource:
		case n.place(name) == name:
			files = append(files, core.Source{Name: name, Text: content})
		default:
			leftOut = append(leftOut, name)
		}
	}
	return files, leftOut
}
