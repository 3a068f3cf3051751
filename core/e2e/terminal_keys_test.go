//go:build unix

package e2e

import (
	"syscall"
	"testing"
	"time"

	"golang.org/x/term"
)

const addOne = "li $v0, 5\nsyscall\naddi $a0, $v0, 1\nli $v0, 1\nsyscall\n"

func TestTheKeypadTypesAfterAStopFromOutside(t *testing.T) {
	t.Parallel()
	s := startTerminal(t, "play", programFile(t, addOne))
	s.waitFor("end input")
	s.must(syscall.Kill(-s.command.Process.Pid, syscall.SIGSTOP))
	s.must(term.Restore(int(s.tty.Fd()), s.cooked)) // as a shell does
	s.must(syscall.Kill(-s.command.Process.Pid, syscall.SIGCONT))
	s.waitUntil("raw mode", func() bool {
		state, err := term.GetState(int(s.tty.Fd()))
		return err == nil && *state != *s.cooked && s.onAlternateScreen()
	})
	s.send("\x1bOt\x1bOr\x1bOM")
	s.waitFor("43")
}

func TestALetterLongAfterEscapeIsNotAlt(t *testing.T) {
	t.Parallel()
	s := startTerminal(t, "play", programFile(t, addOne))
	s.waitFor("end input")
	s.send("\x1b")
	time.Sleep(300 * time.Millisecond)
	s.send("зима")
	s.waitFor("зима")
}
