//go:build unix

package wire

import (
	"slices"
	"strings"
	"testing"
)

func TestSplitCommand(t *testing.T) {
	for command, want := range map[string][]string{
		` python3  bot.py `:      {"python3", "bot.py"},
		`a "b c" 'd "e' f\ g ''`: {"a", "b c", `d "e`, "f g", ""},
		`a"b"'c' "\"\n" '\' $X*`: {"abc", `"\n`, `\`, "$X*"},
		`sh -c "a | b"`:          {"sh", "-c", "a | b"},
	} {
		if got, err := splitCommand(command); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v", command, got, err)
		}
	}
	for command, want := range map[string]string{` `: "give a command", `a "b`: "never closed", `a\`: "backslash", `a 2>log`: "no shell"} {
		if _, err := splitCommand(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", command, err)
		}
	}
}
