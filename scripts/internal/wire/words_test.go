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
		`a \; "b\.c" f(x)`:       {"a", ";", `b\.c`, "f(x)"},
		`sh -c "a | b"`:          {"sh", "-c", "a | b"},
	} {
		if got, err := splitCommand(command); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v", command, got, err)
		}
	}
	for command, want := range map[string]string{` `: "give a command", `a "b`: "Unterminated", `a\`: "backslash", `a 2>log`: "no shell", `a >log`: "no shell", `a "|" | b`: "no shell", `a&`: "no shell"} {
		if _, err := splitCommand(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", command, err)
		}
	}
}

func TestBackslashesAreOrdinaryOnWindows(t *testing.T) {
	got, err := splitWords(`C:\new\bot.exe "D:\my bots\" '\\host\t'`, "windows")
	if err != nil || !slices.Equal(got, []string{`C:\new\bot.exe`, `D:\my bots\`, `\\host\t`}) {
		t.Errorf("got %q, %v", got, err)
	}
}
