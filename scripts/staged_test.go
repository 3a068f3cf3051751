package scripts_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"

	"minebus/core/cli"
	"minebus/core/load"
	"minebus/core/session"
)

// modeVariable, set to "headless" or "staged", has a transcript's commands run
// once, without a front end or with one.
const modeVariable = "MODE"

const statusDiffers = 99

// minebus is the command of the transcripts. It runs each script in every way.
func minebus() int {
	switch mode := os.Getenv(modeVariable); {
	case mode == "staged":
		return cli.Main(append(plugins, func(c *load.Catalogue) { c.Frontend = fakeClockFrontend{} })...)
	case mode == "headless" || os.Args[1] != "script":
		return cli.Main(plugins...)
	}
	plain, recorded, staged := runScript("headless", false), runScript("headless", true), runScript("staged", true)
	fmt.Print(plain.Stdout)
	fmt.Fprint(os.Stderr, plain.Stderr)
	plain.Entries = recorded.Entries
	if diff := cmp.Diff(plain, recorded) + cmp.Diff(recorded, staged); diff != "" {
		fmt.Fprintf(os.Stderr, "-headless +recorded or staged:\n%s", diff)
		return statusDiffers
	}
	return plain.Status
}

// An outcome is all that a run leaves. Entries have the time of each event and
// a digest of the machine.
type outcome struct {
	Stdout, Stderr string
	Status         int
	Entries        []string
}

func runScript(mode string, recorded bool) outcome {
	folder, err := os.MkdirTemp("", "")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	recording := filepath.Join(folder, "run.jsonl")
	args := []string{"script", "--seed", "1"} // the transcript's own seed comes later, and wins
	if recorded {
		args = append(args, "--record", recording)
	}
	if mode == "staged" {
		args = append(args, "--show")
	}
	var stdout, stderr strings.Builder
	command := exec.Command("minebus", slices.Concat(args, os.Args[2:])...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), modeVariable+"="+mode), &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		panic(err)
	}
	lines, _ := os.ReadFile(recording) // a script that cannot be loaded leaves none
	return outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode(), strings.Split(string(lines), "\n")[1:]}
}

// A fakeClockFrontend paces a script as the terminal does, but moves its clock
// on instead of waiting. It quits when the script has ended.
type fakeClockFrontend struct{}

func (fakeClockFrontend) Check() error { return nil }

func (fakeClockFrontend) Show(s *session.Session, _ load.Preferences) error {
	const patience = time.Hour
	began := time.Unix(1, 0)
	for now := began; s.Directed(); {
		wait, waits := s.Advance(now)
		now = now.Add(max(wait, time.Millisecond))
		if s.Directed() && (!waits || now.Sub(began) > patience) {
			return errors.New("the script does not end on stage")
		}
	}
	return nil
}
