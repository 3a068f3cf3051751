package host

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"minebus/core/cli"
	"minebus/core/consoletest"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

var member = regexp.MustCompile(`(?m)^---@field (\w+)|^function \w+:(\w+)`)

// annotated returns the fields and methods that the annotations give a class.
func annotated(t *testing.T, class string) []string {
	source, err := os.ReadFile("../../api/minebus.lua")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for block := range strings.SplitSeq(string(source), "---@class ") {
		header, _, _ := strings.Cut(block, "\n")
		if name, parents, inherits := strings.Cut(header, ": "); name == class {
			for _, match := range member.FindAllStringSubmatch(block, -1) {
				names = append(names, match[1]+match[2])
			}
			for parent := range strings.SplitSeq(parents, ", ") {
				if inherits {
					names = append(names, annotated(t, parent)...)
				}
			}
		}
	}
	return slices.Sorted(slices.Values(names))
}

func TestAnnotationsAreComplete(t *testing.T) {
	path := filepath.Join(t.TempDir(), "empty.lua")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	script, err := Load(cli.File{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	c := cli.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)
	h := New(Options{Machine: consoletest.Boot(t, c, "minesweeper", 1), Script: script})
	defer h.Close()
	classes := map[string]*Class{"Machine": h.machineClass()}
	for name, class := range map[string]string{"console": "Console", "minesweeper": "Board"} {
		device, err := h.machine.Device(name)
		if err != nil {
			t.Fatal(err)
		}
		classes[class] = h.deviceClass(h.Lua.L, device)
	}
	for name, class := range classes {
		if diff := cmp.Diff(class.Names(), annotated(t, name)); diff != "" {
			t.Errorf("%s (-bound +annotated):\n%s", name, diff)
		}
	}
}
