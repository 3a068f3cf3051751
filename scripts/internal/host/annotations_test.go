package host_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/source"
	"minebus/devices/bitmap"
	"minebus/devices/console"
	"minebus/devices/keyboard"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/scripts/internal/api/apitest"
	"minebus/scripts/internal/bindings"
	"minebus/scripts/internal/host"
)

func TestAnnotationsAreComplete(t *testing.T) {
	path := filepath.Join(t.TempDir(), "empty.lua")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	script, err := host.Load(source.File{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	c := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin, bitmap.Plugin, keyboard.Plugin)
	m := consoletest.Boot(t, c, "minesweeper", 1, "bitmap")
	h := host.New(host.Options{Timeline: replay.Unrecorded(m), Bindings: bindings.All, Script: script})
	defer h.Close()
	classes := map[string]*host.Class{"Machine": h.MachineClass()}
	for name, class := range map[string]string{"console": "Console", "minesweeper": "Board", "bitmap": "Bitmap", "keyboard": "Keyboard"} {
		device, err := m.Device(name)
		if err != nil {
			t.Fatal(err)
		}
		classes[class] = h.DeviceClass(device)
	}
	for name, class := range classes {
		if diff := cmp.Diff(class.Names(), apitest.Members(name)); diff != "" {
			t.Errorf("%s (-bound +annotated):\n%s", name, diff)
		}
	}
}
