//go:build unix

package e2e

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"minebus/core/atomicfile"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// terminalPatience only bounds a failing test; a passing one never waits it out.
const terminalPatience = 20 * time.Second

// buildFolder holds the binary until the tests end. It is "" if none was built.
var buildFolder string

func TestMain(m *testing.M) {
	m.Run()
	os.RemoveAll(buildFolder)
}

var buildBinary = sync.OnceValues(func() (path string, err error) {
	if buildFolder, err = os.MkdirTemp("", "minebus-e2e"); err != nil {
		return "", err
	}
	path = filepath.Join(buildFolder, "minebus")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "minebus")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
})

// binary returns the path of the real program, built once in a test run.
func binary(t testing.TB) string {
	t.Helper()
	path, err := buildBinary()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// A terminal is a program running in an 80x24 pseudo-terminal, and its screen.
type terminal struct {
	t        testing.TB
	command  *exec.Cmd
	pty, tty *os.File
	cooked   *term.State   // the line settings before the program started
	exited   chan struct{} // closed when it has
	changed  chan struct{} // has a value after new output

	mutex    sync.Mutex
	emulator *vt.Emulator
}

// startTerminal runs minebus with arguments.
func startTerminal(t testing.TB, args ...string) *terminal {
	t.Helper()
	return startInTerminal(t, exec.Command(binary(t), args...))
}

// startInTerminal runs a command with a home of its own. What is in its Env
// overrides the defaults.
func startInTerminal(t testing.TB, command *exec.Cmd) *terminal {
	t.Helper()
	home := t.TempDir()
	env := []string{"TERM=xterm-256color", "LANG=C.UTF-8", "HOME=" + home, "PATH=" + os.Getenv("PATH")}
	for _, folder := range []string{"STATE", "DATA", "CONFIG", "CACHE"} {
		env = append(env, "XDG_"+folder+"_HOME="+filepath.Join(home, strings.ToLower(folder)))
	}
	env = append(env, "MINEBUS_SOUND=off", "PULSE_SERVER=unix:"+filepath.Join(home, "no-server"))
	command.Env = append(env, command.Env...)

	s := &terminal{t: t, command: command, exited: make(chan struct{}), changed: make(chan struct{}, 1), emulator: vt.NewEmulator(80, 24)}
	var err error
	s.pty, s.tty, err = pty.Open()
	s.must(err)
	s.must(pty.Setsize(s.pty, &pty.Winsize{Cols: 80, Rows: 24}))
	s.cooked, err = term.GetState(int(s.tty.Fd()))
	s.must(err)
	command.Stdin, command.Stdout, command.Stderr = s.tty, s.tty, s.tty
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	s.must(command.Start())
	go func() {
		_ = command.Wait() // exitStatus reads the result
		close(s.exited)
	}()
	go func() { _, _ = io.Copy(s, s.pty) }()
	// The emulator blocks until its answers to queries are read.
	go func() { _, _ = io.Copy(io.Discard, s.emulator) }()
	t.Cleanup(func() {
		_ = command.Process.Kill()
		<-s.exited
		s.tty.Close()
		s.pty.Close()
	})
	return s
}

func (s *terminal) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// Write takes the program's output.
func (s *terminal) Write(output []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	select {
	case s.changed <- struct{}{}:
	default:
	}
	return s.emulator.Write(output)
}

// screen returns the text on the screen.
func (s *terminal) screen() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.emulator.String()
}

func (s *terminal) onAlternateScreen() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.emulator.IsAltScreen()
}

// send types keys or escape sequences.
func (s *terminal) send(keys string) {
	s.t.Helper()
	_, err := s.pty.WriteString(keys)
	s.must(err)
}

// The mouse buttons, as a terminal numbers them.
const (
	leftButton = iota
	middleButton
	rightButton
)

// click presses and releases a button at a place counted from 0.
func (s *terminal) click(button, x, y int) {
	s.t.Helper()
	s.send(fmt.Sprintf("\x1b[<%d;%d;%dM\x1b[<%[1]d;%[2]d;%[3]dm", button, x+1, y+1))
}

func (s *terminal) resize(width, height int) {
	s.t.Helper()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.emulator.Resize(width, height)
	s.must(pty.Setsize(s.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
}

// waitUntil waits for output that makes a condition true.
func (s *terminal) waitUntil(what string, condition func() bool) {
	s.t.Helper()
	timeout := time.After(terminalPatience)
	for !condition() {
		select {
		case <-s.changed:
		case <-timeout:
			s.t.Fatalf("gave up waiting for %s; the screen is:\n%s", what, s.screen())
		}
	}
}

// waitFor waits until a text is on the screen, and returns where it first is.
func (s *terminal) waitFor(text string) (x, y int) {
	s.t.Helper()
	s.waitUntil(fmt.Sprintf("%q", text), func() bool {
		above, _, found := strings.Cut(s.screen(), text)
		x, y = utf8.RuneCountInString(above[strings.LastIndexByte(above, '\n')+1:]), strings.Count(above, "\n")
		return found
	})
	return x, y
}

func (s *terminal) waitForExit() {
	s.t.Helper()
	select {
	case <-s.exited:
	case <-time.After(terminalPatience):
		s.t.Fatalf("the program did not end; the screen is:\n%s", s.screen())
	}
}

// hangUp closes the terminal as one closes a window, and waits for the program to end.
func (s *terminal) hangUp() {
	s.t.Helper()
	s.must(s.pty.Close())
	_, _ = s.tty.WriteString(" ") // the close waits for the read that is under way
	s.waitForExit()
}

// exitStatus waits for the program to end, and checks that it restored the terminal.
func (s *terminal) exitStatus() int {
	s.t.Helper()
	s.waitForExit()
	s.waitUntil("the main screen", func() bool { return !s.onAlternateScreen() })
	// Some systems revoke the terminal when its session ends.
	if state, err := term.GetState(int(s.tty.Fd())); err == nil && *state != *s.cooked {
		s.t.Error("the terminal's line settings were not restored")
	}
	return s.command.ProcessState.ExitCode()
}

// programFile writes a program to a file, and returns its path.
func programFile(t testing.TB, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program.asm")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// save replaces a file in one step. On a busy machine, --watch could load the empty file that os.WriteFile starts with.
func save(t testing.TB, path, source string) {
	t.Helper()
	if err := atomicfile.Write(path, []byte(source)); err != nil {
		t.Fatal(err)
	}
}
