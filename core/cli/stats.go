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
		Short:             "Show games played and won, streaks and times, by board and mode",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	asJSON := command.Flags().Bool("json", false, "print a line of JSON for each program, board and mode")
	command.RunE = func(*cobra.Command, []string) error { return printStats(command.OutOrStdout(), *asJSON) }
	return command
}

func printStats(out io.Writer, asJSON bool) error {
	finished, err := library.History().Games()
	if err != nil {
		return err
	}
	rows := games.Rows(finished)
	if !asJSON {
		_, err := fmt.Fprintln(out, strings.Join(games.Table(rows, core.Look{}), "\n"))
		return err
	}
	for _, row := range rows {
		if err := text.NewJSONEncoder(out).Encode(row); err != nil {
			return err
		}
	}
	return nil
}
