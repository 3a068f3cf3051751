package mips_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"minebus/core/cli"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/devices/keyboard"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

var plugins = []load.Plugin{mips.Plugin, console.Plugin, keyboard.Plugin, minesweeper.Plugin}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"minebus": func() { os.Exit(cli.Main(plugins...)) }})
}

func TestCommands(t *testing.T) { consoletest.Transcripts(t, "testdata/script") }

// TestConformance compares with what MARS 4.5 printed for each program.
func TestConformance(t *testing.T) {
	folder, _ := filepath.Abs("testdata/conformance")
	table, err := os.ReadFile(filepath.Join(folder, "status.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		file, status, _ := strings.Cut(strings.TrimSpace(line), "\t")
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			stem := filepath.Join(folder, strings.TrimSuffix(file, ".asm"))
			want, err := os.ReadFile(stem + ".out")
			if err != nil {
				t.Fatal(err)
			}
			input, _ := os.ReadFile(stem + ".in")
			command := exec.CommandContext(t.Context(), "minebus", "run", stem+".asm")
			command.Dir, command.Stdin = t.TempDir(), bytes.NewReader(input)
			got, err := command.Output()
			if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
				t.Fatal(err)
			}
			if diff := cmp.Diff(string(want), string(got)); diff != "" {
				t.Errorf("output (-MARS +ours):\n%s", diff)
			}
			if got := strconv.Itoa(command.ProcessState.ExitCode()); got != status {
				t.Errorf("status %s, want %s", got, status)
			}
		})
	}
}
