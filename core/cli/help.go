package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// playerFlags are the flags that minebus --help shows. The root command accepts all of play's.
var playerFlags = []string{"board", "mode", "daily", "code", "resume", "with", "mute", "help", "version"}

// flagGroups are the flags that many commands share. A command's help lists them after its own.
var flagGroups = []struct {
	title string
	flags []string
}{
	{"Machine flags:", []string{"clock", "device", "files", "main", "max-steps", "max-wait", "max-work"}},
	{"MIPS flags:", []string{"break", "check", "delay-slots", "dialect", "memory", "no-pseudo", "self-modifying", "start"}},
	{"Lua flags:", []string{"lua-memory", "lua-steps", "lua-timeout", "store"}},
}

// groupFlags shortens the root's help, and sorts the flags of the other commands under headings.
// Flags are hidden only while help is printed, so that the shell still completes them.
func groupFlags(root *cobra.Command) {
	printUsage := root.UsageFunc()
	root.SetUsageFunc(func(command *cobra.Command) error {
		var footer string
		var hidden []*pflag.Flag
		if command == root {
			hidden = visibleFlags(command, func(name string) bool { return !slices.Contains(playerFlags, name) })
			footer = fmt.Sprintf("%s also takes every flag that \"%[1]s play --help\" lists.\n", root.Name())
		} else {
			footer, hidden = sharedFlagUsages(command)
		}
		for _, flag := range hidden {
			flag.Hidden = true
			defer func() { flag.Hidden = false }()
		}
		if err := printUsage(command); err != nil {
			return err
		}
		command.Print(footer)
		return nil
	})
}

// sharedFlagUsages returns the help for those of a command's flags that are in a group, and the flags.
func sharedFlagUsages(command *cobra.Command) (usages string, shared []*pflag.Flag) {
	for _, group := range flagGroups {
		set := pflag.NewFlagSet(group.title, pflag.ContinueOnError)
		for _, flag := range visibleFlags(command, func(name string) bool { return slices.Contains(group.flags, name) }) {
			set.AddFlag(flag)
			shared = append(shared, flag)
		}
		if set.HasFlags() {
			usages += "\n" + group.title + "\n" + set.FlagUsages()
		}
	}
	return usages, shared
}

func visibleFlags(command *cobra.Command, match func(name string) bool) (flags []*pflag.Flag) {
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden && match(flag.Name) {
			flags = append(flags, flag)
		}
	})
	return flags
}
