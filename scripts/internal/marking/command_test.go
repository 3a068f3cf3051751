package marking

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"minebus/core/cli"
	"minebus/core/consoletest"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

func TestMain(m *testing.M) {
	plugin := func(c *cli.Catalogue) { c.Commands = append(c.Commands, Command) }
	testscript.Main(m, map[string]func(){"minebus": func() {
		os.Exit(cli.Main(mips.Plugin, console.Plugin, minesweeper.Plugin, plugin))
	}})
}

func TestTranscripts(t *testing.T) { consoletest.Transcripts(t, "testdata") }

func TestAnnotationsAreComplete(t *testing.T) {
	source, err := os.ReadFile("../api/scenario.lua")
	if err != nil {
		t.Fatal(err)
	}
	var annotated []string
	for _, match := range regexp.MustCompile(`(?m)^(?:function|---@field) ([\w:]+)`).FindAllSubmatch(source, -1) {
		annotated = append(annotated, string(match[1]))
	}
	s, bound := &suite{}, slices.Clone(testOptions)
	for name := range s.globals(nil) {
		bound = append(bound, name)
	}
	for name := range s.matchers() {
		bound = append(bound, "Expectation:"+name)
	}
	slices.Sort(annotated)
	slices.Sort(bound)
	if diff := cmp.Diff(bound, annotated); diff != "" {
		t.Errorf("-bound +annotated:\n%s", diff)
	}
}
