package scripts_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/bitmap"
	"minebus/devices/console"
	"minebus/devices/keyboard"
	"minebus/devices/led"
	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/rawvf"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/mips"
	"minebus/scripts"
	"minebus/scripts/internal/api/apitest"
)

var plugins = []load.Plugin{
	mips.Plugin, console.Plugin, minesweeper.Plugin, rawvf.Plugin, keyboard.Plugin, bitmap.Plugin, led.Plugin,
	screen.Plugin, pad.Plugin, scripts.Plugin,
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"minebus": func() { os.Exit(minebus()) }})
}

func TestCommands(t *testing.T) { consoletest.Transcripts(t, "testdata/script") }

// A method that no transcript calls is not compared between headless and staged.
func TestTranscriptsReachTheWholeAPI(t *testing.T) {
	files, _ := filepath.Glob("testdata/script/api*.txtar")
	var all []byte
	for _, file := range files {
		transcript, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, transcript...)
	}
	for class, variable := range map[string]string{
		"Machine": "machine", "Console": "console", "Board": "board", "Bitmap": "bitmap", "Led": "led", "Keyboard": "keyboard", "LuaDevice": "lamp", "Hook": "hook",
	} {
		members := apitest.Members(class)
		if len(members) == 0 {
			t.Errorf("%s has no annotations", class)
		}
		for _, name := range members {
			if !regexp.MustCompile(`\b` + variable + `[:.]` + name + `\b`).Match(all) {
				t.Errorf("no transcript uses %s:%s", variable, name)
			}
		}
	}
}
