package text

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestJSONEscapesControlCharactersAndKeepsTheData(t *testing.T) {
	const name, want = "é\\\u009b\x7f\x1b\u202e\n", `"é\\\u009b\u007f\u001b\u202e\n"` + "\n"
	var out strings.Builder
	if err := NewJSONEncoder(&out).Encode(name); err != nil || out.String() != want {
		t.Fatalf("got %q, %v", out.String(), err)
	}
	var read string
	if err := json.Unmarshal([]byte(out.String()), &read); err != nil || read != name {
		t.Errorf("read back %q, %v", read, err)
	}
}
