package replay_test

import (
	"strings"
	"testing"

	"minebus/core/replay"
)

func TestEachHeaderHasItsOwnProgram(t *testing.T) {
	const start = `{"format":"minebus recording","version":1,"rate":1,"devices":[{"name":"cpu"}]`
	for _, c := range []struct{ end, want string }{
		{`,"program":{"name":"a"},"args":["x"]}`, "a x"},
		{`,"program":{"name":"a"},"args":["y"]}`, "a y"},
		{`,"program":{"name":"ab"}}`, "ab "},
		{`, "program": {"name":"spaced"}}`, "spaced "},
		{`,"other":{"a":1,"program":{"name":"ab"}},"program":{"name":"c"}}`, "c "},
		{`,"program":{"name":"ab"}`, "the header is damaged"},
		{`,"program":{"name":3}}`, "the header is damaged"},
		{`,"program":null}`, "it has no program"},
	} {
		got := ""
		if header, err := replay.ParseHeader(start + c.end); err != nil {
			got = err.Error()
		} else {
			got = header.Program.Name + " " + strings.Join(header.Args, " ")
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s gave %q, not %q", c.end, got, c.want)
		}
	}
}
