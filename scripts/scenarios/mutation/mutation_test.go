// Package mutation_test checks the marks of the minesweeper_game scenario. It changes
// one line of a right solution, asks a separate model of the rules whether the result
// misplays, and expects the marks to agree. For a long run:
//
//	go test ./scripts/scenarios/mutation -v -mutants 150 -seed 2
package mutation_test

import (
	"encoding/json"
	"flag"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/scripts"
)

// sessions is how many times the model powers a program on. Each has seven games.
const sessions = 8

var (
	sample = flag.Int("mutants", 3, "how many mutants of each solution to mark")
	seed   = flag.Uint64("seed", 1, "the seed that chooses the mutants")

	hardware  = load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)
	internals = regexp.MustCompile(`.{0,80}(traceback|\.lua\b|\.go:\d).{0,80}`)
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"minebus": func() {
		os.Exit(cli.Main(mips.Plugin, console.Plugin, minesweeper.Plugin, scripts.Plugin))
	}})
}

func assemble(source string) (*core.Program, error) {
	program, _, err := hardware.Assemble(load.Sources{Paths: []string{"program.asm"}, Open: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(source)), nil
	}})
	return program, err
}

// judge plays a program against the model.
func judge(t *testing.T, program *core.Program) verdict {
	t.Helper()
	config, found := consoletest.Config(t, hardware, "nop\n", 0, minesweeper.Name), verdict{}
	config.Program = program
	for number := range sessions {
		m := consoletest.Start(t, hardware, config.WithSeed(int64(number)))
		p := player{
			machine: m,
			display: consoletest.Device[*minesweeper.Device](t, m, minesweeper.Name),
			random:  rand.New(rand.NewPCG(uint64(number), 0)),
			verdict: found,
		}
		p.session(number)
	}
	return found
}

type sheet struct {
	Points, Possible float64
	Tests            []struct {
		Name, Group, Message string
		Passed               bool
	}
}

// mark marks a program as a teacher does.
func mark(t *testing.T, source string) sheet {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "program.asm"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), "minebus", "test", "minesweeper_game", "program.asm", "--json", "--jobs=1")
	command.Dir, command.Stderr = folder, &stderr
	out, _ := command.Output() // The status only repeats the marks.
	var s sheet
	if err := json.Unmarshal(out, &s); err != nil || s.Possible != 100 {
		t.Fatalf("no marks out of 100: %v\n%s%s", err, out, &stderr)
	}
	return s
}

// compare checks the marks and the feedback against the model's verdict.
func compare(t *testing.T, s sheet, misplays verdict) {
	t.Helper()
	t.Logf("%v marks; misplays: %v", s.Points, misplays)
	var failures []string
	rightPart := false
	for _, test := range s.Tests {
		if leak := internals.FindString(test.Message); leak != "" {
			t.Errorf("the feedback for %q shows the marker's internals: %s", test.Name, leak)
		}
		if !test.Passed {
			first, _, _ := strings.Cut(test.Message, "\n")
			failures = append(failures, test.Group+": "+test.Name+": "+first)
			rightPart = rightPart || misplays[test.Group] != ""
		}
	}
	switch {
	case len(misplays) == 0 && s.Points < s.Possible:
		t.Errorf("it plays correctly, but lost marks:\n%s", strings.Join(failures, "\n"))
	case len(misplays) > 0 && s.Points == s.Possible:
		t.Error("it misplays, but got full marks")
	case len(misplays) > 0 && !rightPart:
		t.Errorf("it lost marks only in other parts:\n%s", strings.Join(failures, "\n"))
	}
}

func TestTheModelAcceptsTheSolutions(t *testing.T) {
	t.Parallel()
	for _, path := range solutions {
		program := consoletest.Assemble(t, hardware, strings.Join(readLines(t, path), "\n"))
		if misplays := judge(t, program); len(misplays) > 0 {
			t.Errorf("%s misplays: %v", path, misplays)
		}
	}
}

func TestMarksAgreeWithTheModel(t *testing.T) {
	t.Parallel()
	for _, path := range solutions {
		left := *sample
		for _, m := range mutantsOf(readLines(t, path), *seed) {
			if left == 0 {
				break
			}
			program, err := assemble(m.source)
			if err != nil {
				continue
			}
			left--
			t.Run(filepath.Base(path)+"/"+m.change, func(t *testing.T) {
				t.Parallel()
				compare(t, mark(t, m.source), judge(t, program))
			})
		}
	}
}
