//go:build unix

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// runIn writes files into a folder, runs minebus there, and returns all that it printed.
func runIn(t *testing.T, folder string, files map[string]string, line string) (string, error) {
	t.Helper()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.Command(binary(t), strings.Fields(line)...)
	command.Dir = folder
	out, err := command.CombinedOutput()
	return string(out), err
}

// recordWithDevice records an event with the argument 3 for a device of some
// name, then a write of 1234 to RAM.
func recordWithDevice(t *testing.T, folder, name string) (string, error) {
	t.Helper()
	return runIn(t, folder, map[string]string{
		"read.asm":   "li $v0, 5\nsyscall\n",
		"device.lua": fmt.Sprintf("return { name = %q, events = { add = function(state, n) state.n = n end } }", name),
		"add.lua":    fmt.Sprintf("device(%q):add(3) machine:write32(0x10010000, 1234)", name),
	}, "script add.lua read.asm --device device.lua --record game.jsonl")
}

func requireDivergence(t *testing.T, file, old, replacement, want string) {
	t.Helper()
	recording, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	altered := map[string]string{"altered.jsonl": strings.Replace(string(recording), old, replacement, 1)}
	out, err := runIn(t, t.TempDir(), altered, "replay altered.jsonl --verify")
	if err == nil || !strings.Contains(out, want) {
		t.Errorf("with %s in place of %s: got %q, want a failure with %q", replacement, old, out, want)
	}
}

func TestNoDeviceNameHidesAnAlteration(t *testing.T) {
	for _, name := range []string{"memory", "Memory", "memory+", "Machine"} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			if out, err := recordWithDevice(t, folder, name); err != nil {
				t.Fatal(out)
			}
			if out, err := runIn(t, folder, nil, "replay game.jsonl --verify"); err != nil {
				t.Fatal(out)
			}
			file := filepath.Join(folder, "game.jsonl")
			requireDivergence(t, file, `"args":[3]`, `"args":[5]`, "add(5): the state of "+name+" is not")
			requireDivergence(t, file, ",1234]", ",1235]", "1235): the state of memory is not")
		})
	}
}

func TestADeviceCannotTakeAnotherPartsName(t *testing.T) {
	for name, want := range map[string]string{"machine": "cannot be named", "cpu": "two devices are named"} {
		if out, err := recordWithDevice(t, t.TempDir(), name); err == nil || !strings.Contains(out, want) {
			t.Errorf("%s: got %q, want a failure with %q", name, out, want)
		}
	}
}

func TestAStoredDeviceNamedMemoryIsStillChecked(t *testing.T) {
	requireDivergence(t, "testdata/recordings/v1-device-named-memory.jsonl", `"args":[3]`, `"args":[5]`, "add(5): the state of memory is not")
}
