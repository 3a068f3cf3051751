package text

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

// NewJSONEncoder is json.NewEncoder for what may reach a terminal. It also
// escapes the characters that Safe would replace, so the data stays the same.
func NewJSONEncoder(w io.Writer) *json.Encoder { return json.NewEncoder(jsonEscaper{w}) }

// A jsonEscaper relies on an encoder's writing each value whole. Such
// characters can stand only in its strings.
type jsonEscaper struct{ to io.Writer }

func (e jsonEscaper) Write(value []byte) (int, error) {
	escaped := value
	// The encoder has escaped those below a space. A recording's header is long, and mostly ASCII.
	if slices.ContainsFunc(value, func(b byte) bool { return b > '~' }) && bytes.ContainsFunc(value, isControl) {
		escaped = nil
		for _, r := range string(value) {
			if isControl(r) {
				escaped = fmt.Appendf(escaped, `\u%04x`, r)
			} else {
				escaped = append(escaped, string(r)...)
			}
		}
	}
	if _, err := e.to.Write(escaped); err != nil {
		return 0, err
	}
	return len(value), nil
}
