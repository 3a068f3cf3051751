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
	if out.String() != "line\n" {
		t.Errorf("wrote %q", out.String())
	}
}

func TestATerminalShowsTheCount(t *testing.T) {
	const eraseLine = "\x1b[2K\r"
	t.Setenv("TERM", "xterm")
	screen, terminal, err := pty.Open()
	if err != nil {
		t.Skip(err)
	}
	defer screen.Close()
	New(terminal, 100, "games").Clear()
	terminal.Close()
	shown, _ := io.ReadAll(screen) // a closed terminal ends with an error
	if !strings.Contains(string(shown), "games") || !strings.Contains(string(shown), "0/100") || !strings.HasSuffix(string(shown), eraseLine) {
		t.Errorf("showed %q", shown)
	}
}
