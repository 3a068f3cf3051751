package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"minebus/core/text"
)

// lineStarts are how the line of an entry and that of a game mark begin.
var lineStarts = []string{`{"n":`, `{"mark":`}

// padding is what a file system puts for data that a crash has lost.
const padding = "\x00"

// withoutTear returns a file without what an interrupted write has left at its
// end: the beginning of an entry with no line end, and padding.
func withoutTear(file string) string {
	file = strings.TrimRight(file, padding)
	start := strings.LastIndexByte(file, '\n') + 1
	if start > 0 && isUnfinished(file[start:]) {
		return file[:start]
	}
	return file
}

// isUnfinished reports whether more text could make an entry or a mark of a line.
func isUnfinished(line string) bool {
	if !slices.ContainsFunc(lineStarts, func(start string) bool { return strings.HasPrefix(line, start) }) {
		return slices.ContainsFunc(lineStarts, func(start string) bool { return strings.HasPrefix(start, line) })
	}
	return errors.Is(json.NewDecoder(strings.NewReader(line)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

// TornNotice tells a person that the end of the file was left out, or is "".
func (r *Recording) TornNotice() string {
	if r.Torn == 0 {
		return ""
	}
	return fmt.Sprintf("an unfinished last line of %s was dropped", text.Count(int(r.Torn), "byte"))
}
