package cpu

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"minebus/core"
)

const writingFlags = os.O_WRONLY | os.O_RDWR | os.O_CREATE | os.O_TRUNC

// A writableFile is a hostFile on disk or in memory.
type writableFile interface {
	io.Writer
	io.WriterAt
}

// KeepWritesInMemory implements core.FileUser.
func (c *cpu) KeepWritesInMemory(files core.FileLog) {
	c.host.inMemory = map[string]*memoryFile{}
	for name, file := range files {
		c.host.inMemory[name] = nil
		if file.Exists {
			c.host.inMemory[name] = &memoryFile{slices.Clone(file.Content)}
		}
	}
}

// openInMemory is openAnywhere for a program that must leave the disk unchanged.
// A file is copied into memory when it is first opened for writing.
func (h *hostFiles) openInMemory(name string, flags int) (hostFile, error) {
	file, known := h.inMemory[cleanName(name)]
	switch {
	case !known && flags&writingFlags == 0:
		return h.openAnywhere(name, flags, 0)
	case !filepath.IsLocal(name):
		return nil, fs.ErrPermission
	case !known:
		var err error
		if file, err = h.copyToMemory(name); err != nil {
			return nil, err
		}
	}
	switch {
	case file == nil && flags&os.O_CREATE == 0:
		return nil, fs.ErrNotExist
	case file == nil:
		file = &memoryFile{}
	case flags&os.O_CREATE != 0 && flags&os.O_EXCL != 0:
		return nil, fs.ErrExist
	case flags&os.O_TRUNC != 0:
		file.content = nil
	}
	h.inMemory[cleanName(name)] = file
	return file, nil
}

// copyToMemory returns nil for a file that does not exist.
func (h *hostFiles) copyToMemory(name string) (*memoryFile, error) {
	original, err := h.openAnywhere(name, os.O_RDONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer original.Close()
	content, err := io.ReadAll(io.NewSectionReader(original, 0, math.MaxInt64))
	return &memoryFile{content}, err
}

type memoryFile struct{ content []byte }

func (f *memoryFile) ReadAt(into []byte, offset int64) (int, error) {
	return bytes.NewReader(f.content).ReadAt(into, offset)
}

// Write appends.
func (f *memoryFile) Write(more []byte) (int, error) {
	return f.WriteAt(more, int64(len(f.content)))
}

func (f *memoryFile) WriteAt(more []byte, offset int64) (int, error) {
	missing := max(int(offset)+len(more)-len(f.content), 0)
	f.content = append(f.content, make([]byte, missing)...)
	return copy(f.content[offset:], more), nil
}

func (*memoryFile) Close() error { return nil }
