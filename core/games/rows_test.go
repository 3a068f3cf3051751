package games

import (
	"fmt"
	"strings"
	"testing"

	"minebus/core"
)

func TestBestGamesLieOnTheirLines(t *testing.T) {
	game := func(program, board, result string, seconds float64) Record {
		return Record{Program: program, Summary: core.Summary{Board: board, Result: result, Seconds: seconds}}
	}
	rows := Rows([]Record{
		game("a", "small", core.Won, 7), game("b", "small", core.Won, 8), game("a", "small", core.Won, 5),
		game("a", "small", core.Won, 6), game("a", "large", core.Lost, 1),
	})
	lines, best := Table(rows, core.Look{}), BestByLine(rows)
	if len(best) != 2 {
		t.Fatalf("best games: %v", best)
	}
	for line, game := range best {
		if fields := strings.Fields(lines[line]); len(fields) < 6 || fields[6] != fmt.Sprintf("%.2f", game.Seconds) {
			t.Errorf("%v is on the line %q", game, lines[line])
		}
	}
}
