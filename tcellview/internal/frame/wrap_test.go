package frame

import (
	"slices"
	"strings"
	"testing"
)

func TestWrapping(t *testing.T) {
	for text, want := range map[string][]string{
		"one two three":  {"one two ", "three"},
		"0123456789abc":  {"0123456789", "abc"},
		"0123456789\r\n": {"0123456789", ""},
		"a\tb\n\nc":      {"a       b", "", "c"},
		"a世界世界世":         {"a世界世界", "世"},
	} {
		if got := Wrap(text, 10); !slices.Equal(got, want) {
			t.Errorf("%q wraps as %q", text, got)
		}
	}
}

func TestLastRowsMatchWrappingEverything(t *testing.T) {
	for _, text := range []string{"", "\n\n\n\n\n", "a\nb", strings.Repeat("x", 1005), strings.Repeat("some words to wrap\n", 70)} {
		all := wrap([]byte(text), 0, 10)
		if got := lastRows([]byte(text), 10, 3); !slices.Equal(got, all[max(len(all)-3, 0):]) {
			t.Errorf("%.20q ends in rows %v", text, got)
		}
	}
}
