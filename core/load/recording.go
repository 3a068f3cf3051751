package load

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/library"
	"minebus/core/replay"
	"minebus/core/source"
	"minebus/core/text"
)

// maxImport is the size of the largest file in another program's format.
const maxImport = 64 << 20

// A Recording is one that has been read, with what was found of its program on disk.
type Recording struct {
	Path     string
	Recorded *replay.Recording
	*Loaded
}

// LoadRecording reads a recording: a path, the name of a stored one, or "latest".
// Files, unless "", is the folder that its program gets if someone plays on.
func (c *Catalogue) LoadRecording(name, files string) (*Recording, error) {
	if err := checkFolder(files); err != nil {
		return nil, err
	}
	path, err := library.Find(name)
	if err != nil {
		return nil, err
	}
	recorded, err := c.readRecording(path)
	if err != nil {
		return nil, err
	}
	loaded := &Loaded{catalogue: c, Options: Options{Files: files}, Config: recorded.Config}
	loaded.grantFiles(recorded.Entries)
	recorded.Config = loaded.Config
	return &Recording{path, recorded, loaded}, nil
}

// Play builds the recording's machine, and returns a timeline at its start.
func (r *Recording) Play() (*replay.Timeline, error) {
	machine, err := r.catalogue.NewMachine(r.Config)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Path, err)
	}
	return replay.Play(machine, r.Recorded), nil
}

// readRecording takes a file for a recording whatever its name, and else for what its extension says.
func (c *Catalogue) readRecording(path string) (*replay.Recording, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a recording", path)
	}
	formats := slices.DeleteFunc(slices.Clone(c.Formats), func(format Format) bool {
		return !slices.Contains(format.Extensions, strings.ToLower(filepath.Ext(path)))
	})
	limit := int64(replay.MaxSize)
	if len(formats) > 0 {
		limit = maxImport
	}
	content, err := source.File{Path: path}.ReadBytes(limit)
	if err != nil {
		return nil, err
	}
	decoded, _ := text.Decode(content)
	recording, err := replay.Parse(decoded)
	for _, format := range formats {
		if errors.Is(err, replay.ErrNotARecording) {
			recording, err = format.Import(c, content)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recording, nil
}
