package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"minebus/core/launch"
	"minebus/core/load"
	"minebus/core/source"
	"minebus/core/text"
)

const recordingKind = "recording"

func listCommand(c *Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "list [KIND [NAME]]",
		Short: "Show what is built in and the recordings or their games, or print a built-in's source",
		Example: `  minebus list
  minebus list recordings
  minebus list games --json
  minebus list program minesweeper_game`,
		Args: cobra.MaximumNArgs(2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return append(kindsOf(c), gameKind), cobra.ShellCompDirectiveNoFileComp
			}
			return c.BuiltIns(strings.TrimSuffix(args[0], "s")), cobra.ShellCompDirectiveNoFileComp
		},
	}
	asJSON := command.Flags().Bool("json", false, "print a line of JSON for each game; for list games")
	command.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) == 1 && strings.TrimSuffix(args[0], "s") == gameKind:
			return listGames(c, command.OutOrStdout(), command.ErrOrStderr(), *asJSON)
		case *asJSON:
			return errors.New("--json is only for minebus list games")
		}
		return list(c, command.OutOrStdout(), args)
	}
	return command
}

func kindsOf(c *Catalogue) []string {
	kinds := []string{load.ProgramKind, load.DeviceKind}
	for _, shelf := range c.Shelves {
		if !slices.Contains(kinds, shelf.Kind) {
			kinds = append(kinds, shelf.Kind)
		}
	}
	return append(kinds, recordingKind)
}

func list(c *Catalogue, out io.Writer, args []string) error {
	kinds := kindsOf(c)
	if len(args) > 0 {
		kind := strings.TrimSuffix(args[0], "s")
		if !slices.Contains(kinds, kind) {
			return printSource(c, out, args)
		}
		if len(args) > 1 {
			return printSource(c, out, []string{kind, args[1]})
		}
		kinds = []string{kind}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for i, kind := range kinds {
		if i > 0 {
			fmt.Fprintln(table)
		}
		if kind == recordingKind {
			listRecordings(c, table, len(args) > 0)
		} else {
			listBuiltIns(c, table, kind)
		}
	}
	return table.Flush()
}

func listBuiltIns(c *Catalogue, table io.Writer, kind string) {
	fmt.Fprintf(table, "%s%ss\n", strings.ToUpper(kind[:1]), kind[1:])
	for _, device := range c.DeviceTypes() {
		if kind == load.DeviceKind && device.Name != "" {
			fmt.Fprintf(table, "  %s\t%s\n", device.Name, device.About)
		}
	}
	for _, name := range c.BuiltIns(kind) {
		file, _ := c.BuiltIn(kind, name)
		content, _ := file.ReadText(source.MaxSourceBytes)
		fmt.Fprintf(table, "  %s\t%s\n", name, launch.Summary(content))
	}
}

// printSource prints the built-in that args name: KIND NAME, or a NAME alone.
// NAME/FILE is another file of a built-in that is a folder.
func printSource(c *Catalogue, out io.Writer, args []string) error {
	kinds, name := kindsOf(c), args[len(args)-1]
	candidates := append(kindsOf(c), gameKind)
	if len(args) > 1 {
		if !slices.Contains(kinds, args[0]) {
			return fmt.Errorf("there is no kind %q%s", args[0], text.Hint(args[0], kinds))
		}
		kinds, candidates = args[:1], nil
	}
	for _, kind := range kinds {
		if file, found := c.BuiltIn(kind, name); found {
			content, err := standalone(c, kind, file)
			fmt.Fprint(out, content)
			return err
		}
		if folder, part, isPart := strings.Cut(name, "/"); isPart {
			if main, found := c.BuiltIn(kind, folder); found && filepath.Dir(main.Path) == folder {
				content, err := main.Beside(part).ReadBytes(source.MaxSourceBytes)
				fmt.Fprint(out, string(content))
				return err
			}
		}
		candidates = slices.Concat(candidates, c.BuiltIns(kind))
	}
	return fmt.Errorf("no built-in with a source is named %q%s", name, text.Hint(name, candidates))
}

// standalone returns a built-in's source in a form that works outside the binary.
func standalone(c *Catalogue, kind string, file source.File) (string, error) {
	for _, shelf := range c.Shelves {
		if shelf.Standalone != nil && shelf.Kind == kind && strings.HasSuffix(file.Path, shelf.Extension) {
			return shelf.Standalone(file)
		}
	}
	return file.ReadText(source.MaxSourceBytes)
}
