package marking

import (
	"maps"
	"os"
	"slices"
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
	for class, bound := range map[string][]string{
		"TestOptions": testOptions,
		"Expectation": slices.Sorted(maps.Keys(s.matchers())),
	} {
		if diff := cmp.Diff(bound, api.Members(class)); diff != "" {
			t.Errorf("%s: -bound +annotated:\n%s", class, diff)
		}
	}
	source, err := api.Files.ReadFile("scenario.lua")
	if err != nil {
		t.Fatal(err)
	}
	for name := range s.globals(nil) {
		if !strings.Contains(string(source), "\nfunction "+name+"(") {
			t.Errorf("the global %s has no annotation", name)
		}
	}
}
