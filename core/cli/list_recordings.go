package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"text/tabwriter"
	"time"

	"minebus/core/games"
	"minebus/core/library"
	"minebus/core/text"
)

const gameKind = "game"

func listRecordings(c *Catalogue, table io.Writer, all bool) {
	const few = 10
	limit := few
	if all {
		limit = math.MaxInt
	}
	rows, total := library.New(c.NewMachine).Recordings(limit)
	fmt.Fprintf(table, "Recordings in %s\n", text.Safe(library.RecordingsFolder()))
	if total == 0 {
		fmt.Fprintln(table, "  none yet")
	}
	for _, row := range rows {
		fmt.Fprintf(table, "  %s\t%s\n", text.Safe(filepath.Base(row.Recording)), text.Safe(describeRecording(row)))
	}
	if len(rows) < total {
		fmt.Fprintf(table, "  and %d more: minebus list recordings\n", total-len(rows))
	}
}

// gameJSON is a line of list games --json.
type gameJSON struct {
	Recording  string    `json:"recording"`
	Number     int       `json:"game"`
	When       time.Time `json:"date"`
	Program    string    `json:"program"`
	Board      string    `json:"board"`
	Mode       string    `json:"mode"`
	Result     string    `json:"result"`
	Seconds    float64   `json:"seconds"`
	Score      *float64  `json:"score,omitempty"`
	NotCounted string    `json:"not_counted,omitempty"`
	Code       string    `json:"code,omitempty"`
}

func describeRecording(last library.Game) string {
	if last.Result == "" {
		return cmp.Or(games.Title(last.Program), last.Problem)
	}
	return fmt.Sprintf("%s\t%s\t%s", games.Title(last.Program), last.Board, describeResult(last))
}

// describeResult returns two cells: how a game ended, and its time or score with why it does not count.
func describeResult(game library.Game) string {
	result := games.Outcome(game.Summary) + "\t" + games.TimeOrScore(game.Summary)
	if game.NotCounted != "" {
		result += " (not counted: " + games.Explain(game.NotCounted) + ")"
	}
	return result
}

// listGames prints every game, newest first, and warns of recordings that may hold more.
func listGames(c *Catalogue, out, warnings io.Writer, asJSON bool) error {
	buffer := bufio.NewWriter(out)
	table, encoder := tabwriter.NewWriter(buffer, 0, 0, 2, ' ', 0), text.NewJSONEncoder(buffer)
	heading := "Recording\tGame\tDate\tProgram\tBoard\tMode\tResult\tTime or score\n"
	warned := map[string]bool{}
	for _, g := range library.New(c.NewMachine).AllGames() {
		name := text.Safe(filepath.Base(g.Recording))
		if g.Problem != "" && !warned[name] {
			warned[name] = true
			fmt.Fprintf(warnings, "minebus: warning: %s: %s\n", name, text.Safe(g.Problem))
		}
		switch {
		case g.Result == "":
		case asJSON:
			if err := encoder.Encode(gameJSON{g.Recording, g.Number, g.When, g.Program, g.Board, g.Mode, g.Result, g.Seconds, g.Score, g.NotCounted, g.Code}); err != nil {
				return err
			}
		default:
			fmt.Fprintf(table, "%s%s\t%d\t%s\t%s\t%s\t%s\t%s\n", heading, name, g.Number, g.When.Local().Format("2006-01-02 15:04"),
				text.Safe(games.Title(g.Program)), text.Safe(g.Board), text.Safe(g.Mode), text.Safe(describeResult(g)))
			heading = ""
		}
	}
	if heading != "" && !asJSON {
		fmt.Fprintf(table, "There are no games yet in %s\n", text.Safe(library.RecordingsFolder()))
	}
	return cmp.Or(table.Flush(), buffer.Flush())
}
