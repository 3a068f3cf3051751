package tournament

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"minebus/core/atomicfile"
	"minebus/core/text"
	"minebus/scripts/internal/host"
)

// A row is a line of --per-game.
type row struct {
	turn  int64
	Bot   string             `json:"bot"`
	Seed  int64              `json:"seed"`
	Won   bool               `json:"won"`
	Score float64            `json:"score"`
	Error string             `json:"error,omitempty"`
	Stats map[string]float64 `json:"stats,omitempty"`
}

func (t *tournament) addRow(r result) {
	if bots := int64(len(t.bots)); t.perGame != "" {
		t.rows = append(t.rows, row{r.Turn, t.bots[r.Turn%bots].name, t.config.Seed + r.Turn/bots, r.Won, r.Score, r.Error, r.Stats})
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
	return atomicfile.WriteOutput(t.perGame, file.Bytes())
}

// checkOutputs finds out before play starts whether the rows and the lost games can be written.
func (t *tournament) checkOutputs() error {
	if t.recordLost != "" {
		if err := atomicfile.CheckFolder(t.recordLost); err != nil {
			return fmt.Errorf("--record-lost %w", err)
		}
	}
	if t.perGame == "" {
		return nil
	}
	inputs := slices.Concat(host.Sources(), t.filesRead(), []string{t.program})
	for _, bot := range t.bots {
		if bot.store == nil {
			inputs = append(inputs, strings.Fields(strings.TrimPrefix(bot.name, execPrefix))...)
		} else if atomicfile.Resolve(bot.store.Path()) == atomicfile.Resolve(t.perGame) {
			return fmt.Errorf("--per-game %s: that is the store; name another file", t.perGame)
		}
	}
	if err := atomicfile.CheckOutput(t.perGame, atomicfile.Format{Extension: ".jsonl", Start: `\{"bot":`}, inputs); err != nil {
		return fmt.Errorf("--per-game %w", err)
	}
	return nil
}
