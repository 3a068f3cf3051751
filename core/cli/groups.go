package cli

import (
	"slices"

	"github.com/spf13/cobra"
)

// commandGroups are the headings of --help. The last takes any other command too.
var commandGroups = []struct {
	title    string
	commands []string
}{
	{"Play:", []string{"play", "race", "menu", "stats"}},
	{"Script:", []string{"script", "bot", "serve"}},
	{"Replay:", []string{"replay", "browse"}},
	{"MIPS courses:", []string{"run", "asm", "test"}},
	{"Other commands:", []string{"list", "new"}},
}

// groupOf returns the heading that a command goes under, and whether it is one of the standard commands.
func groupOf(command *cobra.Command) (title string, standard bool) {
	for _, group := range commandGroups {
		title = group.title
		if slices.Contains(group.commands, command.Name()) && command.Parent() == command.Root() {
			return title, true
		}
	}
	return title, false
}

// groupCommands leaves out a heading that this console has no command for.
func groupCommands(root *cobra.Command) {
	for _, command := range root.Commands() {
		command.GroupID, _ = groupOf(command)
	}
	for _, group := range commandGroups {
		if slices.ContainsFunc(root.Commands(), func(command *cobra.Command) bool { return command.GroupID == group.title }) {
			root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		}
	}
	rest := commandGroups[len(commandGroups)-1].title
	root.SetHelpCommandGroupID(rest)
	root.SetCompletionCommandGroupID(rest)
}
