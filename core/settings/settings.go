// Package settings holds what a person at the terminal prefers: the settings file,
// which only they write, and the choices that are remembered between runs.
package settings

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"

	"minebus/core/atomicfile"
)

// A Schema is what plug-ins let a settings file say.
type Schema struct {
	Options []Option
	// Actions are the names that keys can be bound to.
	Actions []string
}

// An Option is a setting with a word for its value.
type Option struct {
	Name  string
	Check func(value string) error
}

// Settings are a person's preferences. The zero value has none, and remembers nothing.
type Settings struct {
	Keys Keymap
	// Problems are the mistakes in the file, each with its line.
	Problems []string

	written    map[string]string
	remembered map[string]string
	memoryPath string
}

// Load reads a settings file and the file of remembered choices. Either may be missing.
func Load(path, memoryPath string, schema Schema) *Settings {
	s := &Settings{memoryPath: memoryPath}
	s.remembered, _ = readMemory(memoryPath) // Remember sets a bad one aside
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.Problems = []string{"The settings cannot be read: " + err.Error()}
	}
	s.parse(path, content, schema)
	return s
}

// Value returns what the file says of an option, or else the last choice, or "".
func (s *Settings) Value(name string) string { return cmp.Or(s.written[name], s.remembered[name]) }

// Remember keeps choices for the next run, beside those that other runs have made since Load.
func (s *Settings) Remember(choices map[string]string) error {
	if s.memoryPath == "" || len(choices) == 0 {
		return nil
	}
	before, err := readMemory(s.memoryPath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		if _, err := atomicfile.SetAside(s.memoryPath); err != nil {
			return fmt.Errorf("your choice cannot be remembered: %w", err)
		}
	}
	after := map[string]string{}
	maps.Copy(after, before)
	maps.Copy(after, choices)
	if maps.Equal(before, after) {
		return nil
	}
	content, _ := json.Marshal(after) // strings always encode
	if err := atomicfile.WritePrivate(s.memoryPath, append(content, '\n')); err != nil {
		return fmt.Errorf("your choice cannot be remembered: %w", err)
	}
	return nil
}

func readMemory(path string) (choices map[string]string, err error) {
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, &choices)
	}
	return choices, err
}
