package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/term"
)

func childrenOf(parent int) (ids []int) {
	lists, _ := filepath.Glob("/proc/" + strconv.Itoa(parent) + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list) // the thread may have ended
		for field := range strings.FieldsSeq(string(children)) {
			id, _ := strconv.Atoi(field)
			ids = append(ids, id)
		}
	}
	return ids
}

// childOf returns the only child of a process.
func childOf(t *testing.T, parent int) int {
	t.Helper()
	children := childrenOf(parent)
	if len(children) != 1 {
		t.Fatalf("process %d has the children %v", parent, children)
	}
	return children[0]
}

// awaitStopped waits until a process and its descendants have stopped or ended.
func awaitStopped(t *testing.T, id int) {
	t.Helper()
	for begun := time.Now(); ; time.Sleep(time.Millisecond) {
		status, err := os.ReadFile("/proc/" + strconv.Itoa(id) + "/status")
		if err != nil || strings.Contains(string(status), "State:\tT") || strings.Contains(string(status), "State:\tZ") {
			break
		}
		if time.Since(begun) > terminalPatience {
			t.Fatalf("process %d did not stop", id)
		}
	}
	for _, child := range childrenOf(id) {
		awaitStopped(t, child)
	}
}

// awaitAsleep waits, for a while, until several looks in a row find every thread of a process asleep.
func awaitAsleep(id int) {
	for begun, looks := time.Now(), 0; looks < 5 && time.Since(begun) < terminalPatience/4; time.Sleep(2 * time.Millisecond) {
		looks++
		threads, _ := filepath.Glob("/proc/" + strconv.Itoa(id) + "/task/*/status")
		for _, thread := range threads {
			if status, err := os.ReadFile(thread); err == nil && !strings.Contains(string(status), "State:\tS") {
				looks = 0
			}
		}
	}
}

func TestAStopFromOutsideRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	leader := func(_ *testing.T, job int) int { return job }
	group := func(_ *testing.T, job int) int { return -job }
	for name, test := range map[string]struct {
		args, shows string
		target      func(*testing.T, int) int
	}{
		"a game":             {"play minesweeper", "q quit", leader},
		"the menu":           {"menu", "choose a game", leader},
		"the guard's parent": {"play simon", "b blue", leader},
		"the guard's child":  {"play simon", "b blue", childOf},
		"the group":          {"play simon", "b blue", group},
	} {
		t.Run(name, func(t *testing.T) {
			script := `"$0" ` + test.args + `; echo first stop; read line; fg; echo second stop; read line; fg`
			s := startInTerminal(t, exec.Command("sh", "-mc", script, binary(t)))
			for _, prompt := range []string{"first stop", "second stop"} {
				s.waitFor(test.shows)
				job := childOf(t, s.command.Process.Pid)
				awaitAsleep(job) // a request that comes while it is being continued counts as part of the last stop
				s.must(syscall.Kill(test.target(t, job), syscall.SIGTSTP))
				s.waitFor(prompt)
				awaitStopped(t, job)
				if state, err := term.GetState(int(s.tty.Fd())); err != nil || *state != *s.cooked || s.onAlternateScreen() {
					t.Fatalf("the terminal was not restored at the %s", prompt)
				}
				s.send("\n")
			}
			s.waitFor(test.shows)
			s.send("\x03")
			if status := s.exitStatus(); status != 0 {
				t.Errorf("exit status %d", status)
			}
		})
	}
}

func TestAKilledChildLeavesNoModeOn(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		args, shows string
		signal      syscall.Signal
	}{
		{"play simon", "b blue", syscall.SIGKILL},
		{"play simon", "b blue", syscall.SIGABRT}, // a crash with a report from the runtime, like running out of memory
		{"menu", "choose a game", syscall.SIGKILL},
	} {
		s := startTerminal(t, strings.Fields(test.args)...)
		s.waitFor(test.shows)
		var sent []string // the sequences that turn something off
		s.mutex.Lock()
		recordSequences(s.emulator, &sent)
		s.mutex.Unlock()
		s.must(syscall.Kill(childOf(t, s.command.Process.Pid), test.signal))
		s.exitStatus()
		s.mutex.Lock()
		all := strings.Join(sent, " ") + " "
		s.mutex.Unlock()
		for _, want := range strings.Fields("?1000l ?1002l ?1003l ?1004l ?1006l ?2004l ?2026l ?9001l ?1049l <u >4m") {
			if !strings.Contains(all, want+" ") {
				t.Errorf("%s after %v: CSI %s is not among %s", test.args, test.signal, want, all)
			}
		}
	}
}

// recordSequences notes the private mode resets and keyboard settings that an emulator gets, with their first parameters.
func recordSequences(emulator *vt.Emulator, sent *[]string) {
	for _, kind := range []string{"?l", "<u", ">m"} {
		emulator.RegisterCsiHandler(ansi.Command(kind[0], 0, kind[1]), func(params ansi.Params) bool {
			number := ""
			if first, _, _ := params.Param(0, 0); first > 0 {
				number = strconv.Itoa(first)
			}
			*sent = append(*sent, kind[:1]+number+kind[1:])
			return false
		})
	}
}
