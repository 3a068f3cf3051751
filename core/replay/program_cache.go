package replay

import (
	"encoding/json"
	"strings"
	"sync/atomic"

	"minebus/core"
)

// A decodedProgram is a program with the JSON that it was read from.
type decodedProgram struct {
	json    string
	program core.Program
}

// lastProgram makes listing fast. The program is most of a recording's text, and
// one recording after another has the same.
var lastProgram atomic.Pointer[decodedProgram]

// cutProgram decodes the program of a header line, and returns the line without
// it. If the line is laid out in another way or is damaged, it returns nil and all of it.
func cutProgram(header string) (program *core.Program, rest string) {
	before, after, found := strings.Cut(header, `,"program":`)
	if atTopLevel := found && json.Valid([]byte(before+"}")); !atTopLevel || !strings.HasPrefix(after, "{") {
		return nil, header
	}
	decoded := lastProgram.Load()
	if decoded == nil || !strings.HasPrefix(after, decoded.json) {
		decoded = &decodedProgram{}
		decoder := json.NewDecoder(strings.NewReader(after))
		if err := decoder.Decode(&decoded.program); err != nil {
			return nil, header
		}
		decoded.json = strings.Clone(after[:decoder.InputOffset()])
		lastProgram.Store(decoded)
	}
	return new(decoded.program), before + after[len(decoded.json):]
}
