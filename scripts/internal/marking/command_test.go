package marking

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"minebus/core/cli"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/scripts/internal/api"
	"minebus/scripts/internal/api/apitest"
)

func TestMain(m *testing.M) {
	plugin := func(c *load.Catalogue) { c.Commands = append(c.Commands, Command) }
	testscript.Main(m, map[string]func(){"minebus": func() {
		os.Exit(cli.Main(mips.Plugin, console.Plugin, minesweeper.Plugin, plugin))
	}})
}

func TestTranscripts(t *testing.T) { consoletest.Transcripts(t, "testdata") }

func TestAnnotationsAreComplete(t *testing.T) {
	s := &suite{}
	if diff := cmp.Diff(testOptions, apitest.Members("TestOptions")); diff != "" {
		t.Errorf("TestOptions: -bound +annotated:\n%s", diff)
	}
	source, err := api.Files.ReadFile("scenario.lua")
	if err != nil {
		t.Fatal(err)
	}
	for name := range s.globals() {
		if !strings.Contains(string(source), "\nfunction "+name+"(") {
			t.Errorf("the global %s has no annotation", name)
		}
	}
}
