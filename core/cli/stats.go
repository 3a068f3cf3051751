package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/library"
	"minebus/core/text"
)

func statsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "stats",
		Short:             "Show games played and won, streaks and the top ten, by board and mode",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	asJSON := command.Flags().Bool("json", false, "print a line of JSON for each program, board and mode")
	command.RunE = func(*cobra.Command, []string) error { return printStats(command.OutOrStdout(), *asJSON) }
	return command
}

func printStats(out io.Writer, asJSON bool) error {
	rows, err := library.History().Rows()
	if err != nil {
		return err
	}
	if !asJSON {
		lines, _ := games.Table(rows, core.Look{})
		_, err := fmt.Fprintln(out, strings.Join(lines, "\n"))
		return err
	}
	for _, row := range rows {
		if err := text.NewJSONEncoder(out).Encode(row); err != nil {
			return err
		}
	}
	return nil
}
