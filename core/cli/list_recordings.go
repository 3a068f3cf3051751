package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"text/tabwriter"

	"minebus/core/text"
)

const gameKind = "game"

func (c *Catalogue) listRecordings(table io.Writer, all bool) {
	const few = 10
	files := storedRecordings()
	fmt.Fprintf(table, "Recordings in %s\n", text.Safe(recordingsFolder()))
	if len(files) == 0 {
		fmt.Fprintln(table, "  none yet")
	}
	shown := len(files)
	if !all {
		shown = min(shown, few)
	}
	for outlines := range c.outlines(files[:shown], false) {
		for _, o := range outlines {
			fmt.Fprintf(table, "  %s\t%s\n", text.Safe(o.File.Name), text.Safe(o.describe()))
		}
	}
	if shown < len(files) {
		fmt.Fprintf(table, "  and %d more: minebus list recordings\n", len(files)-shown)
	}
}

func (o *outline) describe() string {
	if o.Last == nil {
		return cmp.Or(o.Program, o.Problem)
	}
	return fmt.Sprintf("%s\t%s\t%s\t%.2f s", o.Program, o.Last.Board, o.Last.Result, o.Last.Seconds)
}

// listGames prints every game, newest first, and warns of recordings that may hold more.
func (c *Catalogue) listGames(out, warnings io.Writer, asJSON bool) error {
	buffer := bufio.NewWriter(out)
	table, encoder := tabwriter.NewWriter(buffer, 0, 0, 2, ' ', 0), text.NewJSONEncoder(buffer)
	heading := "Recording\tGame\tDate\tProgram\tBoard\tMode\tResult\tTime\n"
	for games := range c.storedGames() {
		for _, g := range games {
			name := text.Safe(filepath.Base(g.Recording))
			if g.Problem != "" && g.Number <= 1 {
				fmt.Fprintf(warnings, "minebus: warning: %s: %s\n", name, text.Safe(g.Problem))
			}
			switch {
			case g.Number == 0:
			case asJSON:
				if err := encoder.Encode(g); err != nil {
					return err
				}
			default:
				fmt.Fprintf(table, "%s%s\t%d\t%s\t%s\t%s\t%s\t%s\t%.2f s\n", heading, name, g.Number, g.When.Local().Format("2006-01-02 15:04"),
					text.Safe(g.Program), text.Safe(g.Board), text.Safe(g.Mode), text.Safe(g.Result), g.Seconds)
				heading = ""
			}
		}
	}
	if heading != "" && !asJSON {
		fmt.Fprintf(table, "There are no games yet in %s\n", text.Safe(recordingsFolder()))
	}
	return cmp.Or(table.Flush(), buffer.Flush())
}
