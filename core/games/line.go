package games

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// A line is a record that has not been decoded. Looking at its fields in place
// is far quicker, so a search decodes only the lines that it may need.
type line []byte

// field returns the JSON of the first field with a key, such as `"id":`, and the
// rest of the line. It is empty if there is none. No string can be mistaken for a
// key, since its quotes would be escaped.
func (l line) field(key string) []byte {
	_, rest, _ := bytes.Cut(l, []byte(key))
	return bytes.TrimLeft(rest, " ")
}

func (l line) has(key string) bool { return len(l.field(key)) > 0 }

// number returns the value of a numeric field.
func (l line) number(key string) (value float64, ok bool) {
	rest := l.field(key)
	value, err := strconv.ParseFloat(string(rest[:max(bytes.IndexAny(rest, ", }"), 0)]), 64)
	return value, err == nil
}

// word returns the value of a text field that needs no escapes, or "".
func (l line) word(key string) string {
	word, _, _ := bytes.Cut(bytes.TrimPrefix(l.field(key), []byte(`"`)), []byte(`"`))
	return string(word)
}

// withText returns a test of whether a line's field holds any given text. A field that is missing holds "".
func withText(key, text string) func(line) bool {
	encoded, _ := json.Marshal(text) // a string cannot fail
	return func(l line) bool {
		value := l.field(key)
		return bytes.HasPrefix(value, encoded) || text == "" && len(value) == 0
	}
}
