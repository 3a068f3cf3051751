package guard

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"minebus/core"
)

// What a dying child says, in the runtime's words where it has any.
const (
	fatalPrefix = "fatal error: "
	outOfMemory = "out of memory"
	stalled     = "stalled"
)

// A child is this program, run again.
type child struct {
	*exec.Cmd
	limits Limits
	words  head
}

func newChild(role string, limits Limits) (*child, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, cannotStart(err)
	}
	c := &child{Cmd: exec.Command(path), limits: limits}
	c.Args = os.Args
	c.Env = append(os.Environ(), roleVariable+"="+role)
	c.Stderr = &c.words
	return c, nil
}

func cannotStart(err error) error { return fmt.Errorf("cannot start a child process: %w", err) }

// death explains the end of a child that has been waited for. It is nil if the
// child exited of its own accord, or was asked to by a signal.
func (c *child) death() error {
	words := strings.TrimSpace(string(c.words))
	// A panic may quote any text, so only the runtime's own lines are believed.
	says := func(phrases ...string) bool {
		for line := range strings.Lines(words) {
			for _, phrase := range phrases {
				if (strings.HasPrefix(line, fatalPrefix) || strings.HasPrefix(line, "runtime")) && strings.Contains(line, phrase) {
					return true
				}
			}
		}
		return false
	}
	switch {
	case c.ProcessState.Success():
		return nil
	case says(stalled):
		return core.LimitError(fmt.Sprintf("one Lua operation took more than %v of processor time, which is the limit%s; look for a call or a loop that works on huge strings or tables", c.limits.Stall, c.flag("--lua-timeout")))
	case says("stack overflow"):
		return core.LimitError("the script nests or recurses too deeply for the memory limit" + c.flag("--lua-memory"))
	case says(outOfMemory, "cannot allocate memory", "failed to create new OS thread", "pthread_create failed"),
		// The collector crashes if it is the first to be refused memory. A fault in our own code is a panic.
		c.limits.Memory > 0 && strings.HasPrefix(words, "SIGSEGV"):
		if says("failed to create new OS thread") || !systemAllows(c.limits.Memory) {
			return systemError{core.LimitError("out of memory or threads: the system allows the process less than its own limit" + c.flag("--lua-memory"))}
		}
		return core.LimitError(fmt.Sprintf("out of memory: the process reached its memory limit of %d MiB%s", c.limits.Memory>>20, c.flag("--lua-memory")))
	case words != "":
		return errors.New(words)
	case wasKilled(c.ProcessState):
		return systemError{core.LimitError("the process was killed, perhaps because the system has less memory than the limit" + c.flag("--lua-memory"))}
	}
	return nil
}

// A systemError is a limit that the system imposed, and not one of the child's Limits.
type systemError struct{ error }

func (e systemError) Unwrap() error { return e.error }

// ExceededLimits reports whether a child died because its work passed its Limits.
// Any other death, such as a kill or a crash, says nothing about that work.
func ExceededLimits(cause error) bool {
	_, bySystem := errors.AsType[systemError](cause)
	return core.IsLimit(cause) && !bySystem
}

// flag names the flag that raises a limit, if the command has it.
func (c *child) flag(name string) string {
	if c.limits.Fixed {
		return ""
	}
	return " (" + name + ")"
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const kept = 64 << 10
	*h = append(*h, p[:min(len(p), kept-len(*h))]...)
	return len(p), nil
}
