//go:build unix

package e2e

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func menuIn(t *testing.T, folder string) *terminal {
	command := exec.Command(binary(t), "menu")
	command.Dir = folder
	return startInTerminal(t, command)
}

func TestTerminalMenuHasTheBotOfAZippedCopy(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	game := filepath.Join(folder, "coins")
	if output, err := exec.Command(binary(t), "new", "mips-game", game).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	if err := errors.Join(writer.AddFS(os.DirFS(game)), writer.Close(), os.WriteFile(filepath.Join(folder, "copy.zip"), packed.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	s := menuIn(t, folder)
	x, y := s.waitFor("coins (copy.zip)")
	s.click(leftButton, x, y)
	s.waitFor("Collect as many")
	s.send("w")
	s.waitFor("The bot scored")
	s.send("\x03") // so that the bot's process has saved its store before the folder goes
	s.exitStatus()
}

// The game moves one dot, as the course's first lab does, and is in Pitt's dialect.
func TestTerminalMenuPlaysAnLEDGameWithoutComplaint(t *testing.T) {
	t.Parallel()
	const source = `# LED
		.globl main
main:	lw t0, 0xffff0004
		li t0, 1
		sb t0, 0xffff0828
		sw t0, 0xffff0000
		li a0, 15
		li v0, 32
		syscall
		j main`
	folder := t.TempDir()
	if err := os.CopyFS(folder, fstest.MapFS{"dot/main.asm": {Data: []byte(source)}}); err != nil {
		t.Fatal(err)
	}
	s := menuIn(t, folder)
	x, y := s.waitFor("dot")
	s.click(leftButton, x, y)
	s.send("\r")
	s.waitFor("--dialect pitt")
	s.send("b")
	s.waitFor("Recognised led")
	s.send("\x07")
	s.waitFor("Last played: dot")
	if strings.Contains(s.screen(), "A problem") {
		t.Error(s.screen())
	}
}
