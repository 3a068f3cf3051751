package tournament

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"minebus/core/text"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/outfile"
)

// A row is a line of --per-game.
type row struct {
	turn  int64
	Bot   string  `json:"bot"`
	Seed  int64   `json:"seed"`
	Won   bool    `json:"won"`
	Score float64 `json:"score"`
	Error string  `json:"error,omitempty"`
}

func (t *tournament) addRow(r result) {
	if bots := int64(len(t.bots)); t.perGame != "" {
		t.rows = append(t.rows, row{r.Turn, t.bots[r.Turn%bots].name, t.config.Seed + r.Turn/bots, r.Won, r.Score, r.Error})
	}
}

// writeRows writes the games that the tally has counted, by seed and then by bot.
func (t *tournament) writeRows(counts *tally) error {
	if t.perGame == "" {
		return nil
	}
	slices.SortFunc(t.rows, func(a, b row) int { return cmp.Compare(a.turn, b.turn) })
	var file bytes.Buffer
	encoder := text.NewJSONEncoder(&file)
	encoder.SetEscapeHTML(false)
	for _, r := range t.rows {
		if _, unfinished := counts.open[r.Seed-t.config.Seed]; unfinished {
			continue
		}
		if err := encoder.Encode(r); err != nil {
			return err
		}
	}
	return outfile.Write(t.perGame, file.Bytes())
}

// checkPerGame finds out before play starts whether the rows can be written.
func (t *tournament) checkPerGame() error {
	if t.perGame == "" {
		return nil
	}
	inputs := append(host.Sources(), t.machine.FilesRead(t.config)...)
	inputs = append(inputs, t.storeFiles.String())
	wanted, _ := filepath.Abs(t.perGame)
	for _, input := range inputs {
		if path, _ := filepath.Abs(input); input != "" && path == wanted {
			return fmt.Errorf("--per-game %s: the tournament reads that file; name another", t.perGame)
		}
	}
	if err := outfile.Check(t.perGame); err != nil {
		return fmt.Errorf("--per-game %w", err)
	}
	return nil
}
