//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTerminalWhoWroteThis follows the walk-through of the manual.
func TestTerminalWhoWroteThis(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/mips.md")
	if err != nil {
		t.Fatal(err)
	}
	source := regexp.MustCompile("(?s)file=fill.asm\n(.*?)```").FindStringSubmatch(string(page))[1]
	path := programFile(t, source)
	s := startTerminal(t, "play", path, "--watch")
	closed := func(count int) {
		t.Helper()
		s.waitUntil("the closed cells", func() bool { return strings.Count(s.screen(), "·") == count })
	}
	closed(56)
	s.send("\x1b[F ")
	closed(17)
	s.send("d")
	s.waitFor("who wrote")
	x, y := s.waitFor("· · · ●")
	s.click(leftButton, x, y+1)
	s.waitFor("row 1, column 0")
	s.send("w")
	for _, text := range []string{"22▶", ":22: stores 9 to 0xffff8008", "in fill ×2 < main"} {
		s.waitFor(text)
	}
	s.waitFor("a0 00000000")
	s.waitFor("a1 00000008")

	// The breakpoint follows its line through an error and an edit.
	s.send("Bready\rgready\r")
	s.waitFor("●   7")
	save(t, path, strings.Replace(source, "bgtu", "bgue", 1))
	s.waitFor("Waiting for the next save")
	save(t, path, "# mended\n"+strings.Replace(source, "bgtu", "bgeu", 1))
	s.waitFor("●   8▶")
	s.send("s")
	s.waitFor("9▶")
	s.send("\x1b[15~")
	s.waitFor("8▶")
	s.send("c")
	closed(24)
	s.waitFor("Breakpoint at")
	s.send("q")
	if status := s.exitStatus(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestTerminalAFaultOpensTheDebugger(t *testing.T) {
	t.Parallel()
	s := startTerminal(t, "play", programFile(t, ".data\nn: .word 41\n.text\nli $t0, 1\nlw $a0, ($t0)\nli $v0, 1\nsyscall\n"))
	s.waitFor("hint: this looks like")
	s.waitFor("5▶")
	s.send("b")
	s.waitFor("4▶")
	s.send("s\t" + strings.Repeat("j", 7) + "en\r")
	s.waitFor("10010000")
	s.send("c")
	s.waitFor("41")
	s.send("q")
	if status := s.exitStatus(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestTerminalWatchRecordsTheFirstRunThatAssembles(t *testing.T) {
	t.Parallel()
	path, recording := programFile(t, "bogus"), filepath.Join(t.TempDir(), "run.jsonl")
	s := startTerminal(t, "play", path, "--watch", "--break", "end", "--record", recording)
	s.waitFor("Waiting for the next save")
	save(t, path, "nop\nend: nop\n")
	s.waitFor("●   2▶")
	s.send("q")
	s.exitStatus()
	if out, err := exec.Command(binary(t), "replay", recording, "--verify").CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
