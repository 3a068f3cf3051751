package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"minebus/core"
)

const scoreVersion = 1

// scoreFile keeps every win that counts, a line of JSON each. It is only ever
// appended to, so no crash and no second game can lose a time.
type scoreFile struct{ path string }

type score struct {
	Version int       `json:"version"`
	When    time.Time `json:"when"`
	Program string    `json:"program"`
	core.Summary
}

func storedScores() scoreFile { return scoreFile{filepath.Join(stateFolder(), "scores.jsonl")} }

func (f scoreFile) Best(program, board string) (best float64, found bool) {
	lines, _ := os.ReadFile(f.path)
	for line := range bytes.Lines(lines) {
		var s score
		if json.Unmarshal(line, &s) == nil && s.Program == program && s.Board == board && (!found || s.Seconds < best) {
			best, found = s.Seconds, true
		}
	}
	return best, found
}

func (f scoreFile) Add(program string, game core.Summary) error {
	line, err := json.Marshal(score{scoreVersion, time.Now().Truncate(time.Second), program, game})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o755); err != nil {
		return err
	}
	if old, _ := os.ReadFile(f.path); len(old) > 0 && !bytes.HasSuffix(old, []byte("\n")) {
		line = append([]byte("\n"), line...) // after a torn line
	}
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}
