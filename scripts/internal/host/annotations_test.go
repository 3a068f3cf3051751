package host

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"minebus/core/cli"
	"minebus/core/consoletest"
	"minebus/devices/bitmap"
	"minebus/devices/console"
	"minebus/devices/keyboard"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/scripts/internal/api"
)

func TestAnnotationsAreComplete(t *testing.T) {
	path := filepath.Join(t.TempDir(), "empty.lua")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	script, err := Load(cli.File{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	c := cli.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin, bitmap.Plugin, keyboard.Plugin)
	h := New(Options{Machine: consoletest.Boot(t, c, "minesweeper", 1, "bitmap"), Script: script})
	defer h.Close()
	classes := map[string]*Class{"Machine": h.machineClass()}
	for name, class := range map[string]string{"console": "Console", "minesweeper": "Board", "bitmap": "Bitmap", "keyboard": "Keyboard"} {
		device, err := h.machine.Device(name)
		if err != nil {
			t.Fatal(err)
		}
		classes[class] = h.deviceClass(h.Lua.L, device)
	}
	for name, class := range classes {
		if diff := cmp.Diff(class.Names(), api.Members(name)); diff != "" {
			t.Errorf("%s (-bound +annotated):\n%s", name, diff)
		}
	}
}
