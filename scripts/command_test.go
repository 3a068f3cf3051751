package scripts_test

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"minebus/core/cli"
	"minebus/core/consoletest"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/scripts"
)

var plugins = []cli.Plugin{mips.Plugin, console.Plugin, minesweeper.Plugin, scripts.Plugin}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"minebus": func() { os.Exit(cli.Main(plugins...)) }})
}

func TestCommands(t *testing.T) { consoletest.Transcripts(t, "testdata/script") }
