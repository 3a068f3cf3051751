package progress

import (
	"io"
	"strings"
	"testing"

	"github.com/creack/pty"
)

func TestNothingIsDrawnOffATerminal(t *testing.T) {
	var out strings.Builder
	bar := New(&out, 100, "games")
	bar.Add(1)
	bar.Above(func() { out.WriteString("line\n") })
	bar.Warn([]string{"a", "b", "a"})
	bar.Warn([]string{"b"})
	if out.String() != "line\na\nb\n" {
		t.Errorf("wrote %q", out.String())
	}
}

func TestATerminalShowsTheCount(t *testing.T) {
	t.Setenv("TERM", "xterm")
	screen, terminal, err := pty.Open()
	if err != nil {
		t.Skip(err)
	}
	defer screen.Close()
	bar := New(terminal, 100, "games")
	bar.Add(50)
	bar.Warn([]string{"careful"})
	bar.Clear()
	terminal.Close()
	shown, _ := io.ReadAll(screen) // a closed terminal ends with an error
	if !strings.Contains(string(shown), "games") || !strings.Contains(string(shown), "=               ] 50/100") || !strings.HasSuffix(string(shown), eraseLine) {
		t.Errorf("showed %q", shown)
	}
}
