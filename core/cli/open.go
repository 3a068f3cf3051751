package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/library"
	"minebus/core/replay"
)

// openRecording returns a timeline at the start of a recording, and the file's path.
// files is the folder that --files names, or "".
func (c *Catalogue) openRecording(name, files string) (*replay.Timeline, string, error) {
	path, err := library.Find(name)
	if err != nil {
		return nil, "", err
	}
	recording, err := c.readRecording(path)
	if err != nil {
		return nil, "", err
	}
	if err := guardDevices(recording.Config); err != nil {
		return nil, "", err
	}
	c.grantFiles(recording, files)
	machine, err := c.NewMachine(recording.Config)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", path, err)
	}
	return replay.Play(machine, recording), path, nil
}

func (c *Catalogue) readRecording(path string) (*replay.Recording, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a recording", path)
	}
	for _, format := range c.Formats {
		if format.ImportBytes != nil && format.reads(path) {
			return c.importBinary(path, format)
		}
	}
	raw, err := File{Path: path}.readBytes(replay.MaxSize)
	if err != nil {
		return nil, err
	}
	content := replay.Decode(raw)
	recording, err := replay.Parse(content)
	for _, format := range c.Formats {
		if errors.Is(err, replay.ErrNotARecording) && format.reads(path) {
			recording, err = format.Import(c, content)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recording, nil
}

func (f Format) reads(path string) bool {
	return slices.Contains(f.Extensions, strings.ToLower(filepath.Ext(path)))
}

func (c *Catalogue) importBinary(path string, format Format) (*replay.Recording, error) {
	const limit = 64 << 20
	content, err := File{Path: path}.readBytes(limit)
	if err != nil {
		return nil, err
	}
	// A recording opens whatever its name. No binary format begins as JSON does.
	var recording *replay.Recording
	if bytes.HasPrefix(content, []byte(`{"format"`)) {
		recording, err = replay.Parse(string(content))
	} else {
		recording, err = format.ImportBytes(c, content)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recording, nil
}
