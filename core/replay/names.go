package replay

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"minebus/core"
)

// A name is that of a device or a verb. It is written as an argument is, so it
// may hold any bytes.
type name string

func (n name) MarshalJSON() ([]byte, error) {
	if !utf8.ValidString(string(n)) {
		return json.Marshal(encodedBytes{new(base64.StdEncoding.EncodeToString([]byte(n)))})
	}
	return appendString(make([]byte, 0, len(n)+2), string(n)), nil
}

// appendString appends text as a JSON string. Most texts need no escapes, and so no encoder.
func appendString(b []byte, text string) []byte {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(b, '"'), text...), '"')
	}
	encoded, _ := json.Marshal(text) // a string cannot fail
	return append(b, encoded...)
}

func (n *name) UnmarshalJSON(written []byte) error {
	if len(written) > 1 && written[0] == '"' && !slices.Contains(written, '\\') {
		*n = name(written[1 : len(written)-1]) // spares nearly every line a second parse
		return nil
	}
	var a argument
	err := a.UnmarshalJSON(written)
	text, _ := a.value.(string)
	*n = name(text)
	return err
}

// lossy returns what JSON makes of a string: U+FFFD for each byte that is not UTF-8.
func lossy(s string) string { return string([]rune(s)) }

// asWritten returns a digest with the keys that it has in a file.
func asWritten(digest core.Digest) core.Digest {
	valid := true
	for part := range digest {
		valid = valid && utf8.ValidString(part)
	}
	if valid {
		return digest
	}
	written := core.Digest{}
	for _, part := range slices.Sorted(maps.Keys(digest)) {
		written[lossy(part)] = digest[part]
	}
	return written
}

// addressed returns an event for its device, whose name older recordings hold lossily.
func addressed(event core.Event, m *core.Machine) core.Event {
	if !strings.Contains(event.Device, string(utf8.RuneError)) {
		return event
	}
	for _, device := range m.Devices() {
		if lossy(device.Name()) == event.Device {
			event.Device = device.Name()
		}
	}
	return event
}
