package guard

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// patience only keeps a failing test from hanging.
const patience = 20 * time.Second

// A family is a parent that a test started, and its child.
type family struct {
	*exec.Cmd
	child  int
	output *bufio.Reader
}

func parentOf(act string) *exec.Cmd {
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), actVariable+"="+act)
	return command
}

// meet reads the line with which the child of a started parent introduces itself.
func meet(t *testing.T, parent *exec.Cmd, output io.Reader) *family {
	t.Helper()
	f := &family{Cmd: parent, output: bufio.NewReader(output)}
	giveUp := time.AfterFunc(patience, func() { _ = parent.Process.Kill() })
	t.Cleanup(func() { giveUp.Reset(0) })
	line, _ := f.output.ReadString('\n')
	if _, err := fmt.Sscanf(line, "child %d", &f.child); err != nil {
		t.Fatalf("the child said %q: %v", line, err)
	}
	return f
}

func startPiped(t *testing.T, parent *exec.Cmd) *family {
	t.Helper()
	output, err := parent.StdoutPipe()
	must(t, err)
	must(t, parent.Start())
	return meet(t, parent, output)
}

// end returns the rest of the output, and the parent's status.
func (f *family) end() (string, int) {
	rest, _ := io.ReadAll(f.output) // a terminal ends with an error
	_ = f.Wait()                    // the status says more
	return string(rest), f.ProcessState.ExitCode()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// awaitState waits for a process to be in one of some states of proc(5). One that has gone counts as X.
func awaitState(t *testing.T, pid int, states string) {
	t.Helper()
	state := ""
	for start := time.Now(); time.Since(start) < patience; time.Sleep(5 * time.Millisecond) {
		state = "X"
		if stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)); err == nil {
			state = strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))[0]
		}
		if strings.Contains(states, state) {
			return
		}
	}
	t.Fatalf("process %d is in state %s, want one of %s", pid, state, states)
}

func TestSignalsReachTheChild(t *testing.T) {
	t.Parallel()
	for _, sent := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if signal.Ignored(sent) {
			continue // as under nohup, and the parent would inherit that
		}
		f := startPiped(t, parentOf("tidy"))
		must(t, f.Process.Signal(sent))
		if said, status := f.end(); !strings.Contains(said, sent.String()) || status != 9 {
			t.Errorf("after %v the child said %q, and the status is %d", sent, said, status)
		}
	}
}

func TestAnUncaughtSignalGivesTheShellsStatus(t *testing.T) {
	t.Parallel()
	f := startPiped(t, parentOf("linger"))
	must(t, f.Process.Signal(syscall.SIGTERM))
	if _, status := f.end(); status != 128+int(syscall.SIGTERM) {
		t.Errorf("the status is %d", status)
	}
}

func TestChildrenEndWithAKilledParent(t *testing.T) {
	t.Parallel()
	for _, act := range []string{"linger", "employ"} {
		f := startPiped(t, parentOf(act))
		must(t, f.Process.Kill())
		awaitState(t, f.child, "XZ")
		f.end()
	}
}

func TestASuspendedChildHasNotStalled(t *testing.T) {
	t.Parallel()
	parent := parentOf("beat")
	parent.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // as a shell starts a job
	var complaint strings.Builder
	parent.Stderr = &complaint
	input, err := parent.StdinPipe()
	must(t, err)
	f := startPiped(t, parent)

	must(t, syscall.Kill(-f.Process.Pid, syscall.SIGTSTP)) // Ctrl+Z
	awaitState(t, f.Process.Pid, "T")
	awaitState(t, f.child, "T")
	time.Sleep(2 * testLimits.Stall)
	must(t, syscall.Kill(-f.Process.Pid, syscall.SIGCONT)) // fg
	time.Sleep(testLimits.Stall / 2)

	must(t, input.Close())
	if _, status := f.end(); status != 0 || complaint.Len() > 0 {
		t.Errorf("the status is %d, and the parent said %q", status, &complaint)
	}
}

func TestTheTerminalIsRestoredAfterAKilledChild(t *testing.T) {
	t.Parallel()
	screen, terminal, err := pty.Open()
	if err != nil {
		t.Skip("there are no pseudo-terminals:", err)
	}
	defer screen.Close()
	modes := func() term.State {
		state, err := term.GetState(int(screen.Fd()))
		must(t, err)
		return *state
	}
	before := modes()
	parent := parentOf("seize")
	parent.Stdin, parent.Stdout, parent.Stderr = terminal, terminal, terminal
	parent.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(t, parent.Start())
	must(t, terminal.Close())
	f := meet(t, parent, screen)
	if modes() == before {
		t.Fatal("the child did not take the terminal over")
	}

	must(t, syscall.Kill(f.child, syscall.SIGKILL))
	said, _ := f.end()
	if !strings.HasPrefix(said, leaveScreen+"limit=true the process was killed") {
		t.Errorf("the parent wrote %q", said)
	}
	if modes() != before {
		t.Error("the terminal is still raw")
	}
}
