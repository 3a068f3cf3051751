package cli

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"minebus/core/load"

	"github.com/spf13/cobra"
)

func TestAProgramInPlaceOfACommandSuggestsPlay(t *testing.T) {
	c := load.NewCatalogue()
	c.Shelves = append(c.Shelves, load.Shelf{Kind: load.ProgramKind, Extension: ".asm", Files: fstest.MapFS{"snake.asm": {}}})
	for word, want := range map[string]string{"snake": "minebus play snake", "mine.asm": "minebus play mine.asm", "repaly": `"replay"?`} {
		if err := refuseUnknownCommand(c, rootCommand(c), []string{word}); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: %v", word, err)
		}
	}
}

func TestHelpGroupsTheCommandsAndShowsAPluginsOwn(t *testing.T) {
	c := load.NewCatalogue()
	c.Commands = append(c.Commands, func(*Catalogue) *cobra.Command {
		return &cobra.Command{Use: "wave", Short: "Say hello", Run: func(*cobra.Command, []string) {}}
	})
	var out strings.Builder
	root := rootCommand(c)
	root.SetOut(&out)
	root.SetArgs([]string{"--help"})
	want := regexp.MustCompile(`(?s)\nPlay:\n.*\n  play  .*\nReplay:\n.*\n  replay  .*\nOther commands:\n.*\n  help  .*\n  wave  +Say hello\n\nFlags:`)
	if err := root.Execute(); err != nil || !want.MatchString(out.String()) || strings.Contains(out.String(), "MIPS courses:") {
		t.Errorf("%v\n%s", err, out.String())
	}
}

func TestHelpShowsAPlayersFlagsAndGroupsTheRest(t *testing.T) {
	root := rootCommand(load.NewCatalogue())
	help := root.UsageString()
	if !strings.Contains(help, "--resume") || strings.Contains(help, "--dialect") {
		t.Errorf("the root's help:\n%s", help)
	}
	if err := root.ParseFlags([]string{"--dialect", "spim"}); err != nil || root.Flag("dialect").Hidden {
		t.Errorf("the root must accept and complete --dialect: %v", err)
	}
	play, _, _ := root.Find([]string{"play"})
	help = play.UsageString()
	want := regexp.MustCompile(`(?s)\nFlags:\n.*--watch.*\nMachine flags:\n.*--clock.*\nMIPS flags:\n.*--dialect`)
	if !want.MatchString(help) || strings.Count(help, "--dialect") != 1 || strings.Contains(help, "Lua flags:") {
		t.Errorf("play's help:\n%s", help)
	}
}
