package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"minebus/core/atomicfile"
)

const historyLines = 500

func (s *Settings) historyPath() string {
	return filepath.Join(filepath.Dir(s.memoryPath), "prompt-history.txt")
}

// History returns the lines that were typed at the prompt, oldest first.
func (s *Settings) History() ([]string, error) {
	if s.memoryPath == "" {
		return nil, nil
	}
	content, err := os.ReadFile(s.historyPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the prompt's history cannot be read: %w", err)
	}
	return strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' }), nil
}

// AddToHistory keeps a line for later runs, after those that other runs have added.
func (s *Settings) AddToHistory(line string) error {
	lines, err := s.History()
	if err != nil || s.memoryPath == "" {
		return err
	}
	lines = append(lines[max(len(lines)+1-historyLines, 0):], line)
	if err := atomicfile.WritePrivate(s.historyPath(), []byte(strings.Join(lines, "\n")+"\n")); err != nil {
		return fmt.Errorf("the prompt's history cannot be saved: %w", err)
	}
	return nil
}
