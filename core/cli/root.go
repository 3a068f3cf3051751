// Package cli is the command line: Main, thin commands, the flags that they share, and exit statuses.
//
// A console of your own is a main function that passes its plug-ins to Main.
package cli

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core/load"
	"minebus/core/text"
)

// version is set when a release is linked.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "devel")
	}
	return cmp.Or(version, "devel")
}

// Main runs the command line of a console made of plug-ins, and returns its
// exit status.
func Main(plugins ...Plugin) int {
	root := rootCommand(load.NewCatalogue(plugins...))
	stdout := &output{file: os.Stdout}
	command, _, _ := root.Find(os.Args[1:]) // Execute reports any error
	if runtime.GOOS == "windows" {
		root.SetArgs(expandPatterns(command, os.Args[1:]))
	}
	// Any other command keeps cobra's streams, since SetOut also moves what it prints with Print.
	if _, standard := groupOf(command); standard || command == root {
		root.SetOut(stdout)
	}
	err, status := root.Execute(), 0
	if err != nil {
		status = report(os.Stderr, root.Name(), err)
	}
	if unwritten := stdout.failure.Load(); unwritten != nil && (err == nil || !strings.Contains(err.Error(), (*unwritten).Error())) {
		status = cmp.Or(status, report(os.Stderr, root.Name(), *unwritten))
	}
	return status
}

// rootCommand is play, with all the commands under it.
func rootCommand(c *Catalogue) *cobra.Command {
	root := playCommand(c)
	root.Use = "minebus"
	root.Short = "A game console for the terminal, with Lua scripting and a MIPS CPU"
	root.Long = root.Short + ".\nWith no command, it plays " + c.DefaultProgram + "."
	root.Example = `  minebus
  minebus --board expert
  minebus menu
  minebus play blocks
  minebus bot best --show
  minebus new game coins
  minebus replay
  minebus replay --output game.gif
  minebus race best
  minebus run homework.asm < input.txt
  minebus test minesweeper_game submissions/`
	root.Version = currentVersion()
	root.Args = func(root *cobra.Command, args []string) error { return refuseUnknownCommand(c, root, args) }
	root.ValidArgsFunction = cobra.NoFileCompletions
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun '%s --help' for usage", err, command.CommandPath())
	})
	root.AddCommand(playCommand(c), replayCommand(c), raceCommand(c), browseCommand(c), menuCommand(c), listCommand(c), newCommand(c), statsCommand())
	for _, command := range c.Commands {
		root.AddCommand(command(c))
	}
	groupCommands(root)
	groupFlags(root)
	return root
}

func refuseUnknownCommand(c *Catalogue, root *cobra.Command, args []string) error {
	if len(args) == 0 || root.ArgsLenAtDash() == 0 {
		return nil
	}
	var names []string
	for _, command := range root.Commands() {
		if command.IsAvailableCommand() {
			names = append(names, command.Name())
		}
	}
	builtIn := slices.Contains(c.BuiltIns(load.ProgramKind), args[0])
	if builtIn || text.Nearest(args[0], names) == "" && (strings.ContainsAny(args[0], "./_") || c.IsCartridge(args[0])) {
		return fmt.Errorf("%q is not a command; to run a program, try: minebus play %s", args[0], args[0])
	}
	return fmt.Errorf("%q is not a command%s", args[0], text.Hint(args[0], names))
}

// Needs checks that a command has its first argument, which is described by what.
func Needs(what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 0 || command.ArgsLenAtDash() == 0 {
			return fmt.Errorf("%s needs %s\nUsage: %s", command.Name(), what, command.UseLine())
		}
		return nil
	}
}

// Complete completes arguments with files and built-ins: of the first kind for
// the first argument, and so on, the last kind standing for all the rest.
func Complete(c *Catalogue, kinds ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		return c.BuiltIns(kinds[min(len(args), len(kinds)-1)]), cobra.ShellCompDirectiveDefault
	}
}
