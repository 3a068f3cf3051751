package cpu

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"minebus/core"
)

// A cartridge's program writes to its saves folder. It reads from the cartridge
// any file that is not in that folder.

func newHostFiles(config core.Config) hostFiles {
	if config.FilesDenied {
		config.Files, config.Saves = "", ""
	}
	if config.Cartridge != "" {
		return hostFiles{folder: config.Saves, data: config.Data}
	}
	return hostFiles{folder: config.Files}
}

// A hostFile is a file on disk, or one of a cartridge.
type hostFile interface {
	io.ReaderAt
	io.Closer
}

func (h *hostFiles) openAnywhere(name string, flags int, permissions os.FileMode) (hostFile, error) {
	writes := flags&writingFlags != 0
	if h.data != nil && h.folder != "" && writes {
		allowed, err := h.prepareSave(name, flags&os.O_TRUNC == 0)
		if err != nil {
			return nil, err
		}
		permissions &= allowed
	}
	file, err := h.openInFolder(name, flags, permissions)
	if err == nil || h.data == nil || writes {
		return file, err
	}
	packed := &packedFile{data: h.data, name: filepath.ToSlash(name)}
	return packed, packed.rewind()
}

// prepareSave makes the folder, and copies into it a file that is to be changed.
// It returns the folder's permissions, which nothing made in it may exceed.
func (h *hostFiles) prepareSave(name string, keepContent bool) (allowed os.FileMode, err error) {
	if err := os.MkdirAll(h.folder, 0o700); err != nil {
		return 0, err
	}
	root, err := os.OpenRoot(h.folder)
	if err != nil {
		return 0, err
	}
	defer root.Close()
	folder, err := root.Stat(".")
	if err != nil {
		return 0, err
	}
	allowed = folder.Mode().Perm()
	if _, err := root.Stat(name); !errors.Is(err, fs.ErrNotExist) {
		return allowed, err
	}
	if err := root.MkdirAll(filepath.Dir(name), allowed); err != nil || !keepContent {
		return allowed, err
	}
	content, err := fs.ReadFile(h.data, filepath.ToSlash(name))
	if errors.Is(err, fs.ErrNotExist) {
		return allowed, nil
	} else if err != nil {
		return allowed, err
	}
	return allowed, root.WriteFile(name, content, 0o666&allowed)
}

// A packedFile can only be read onwards, so going back opens it again.
type packedFile struct {
	fs.File
	data   fs.FS
	name   string
	offset int64
}

func (p *packedFile) rewind() error {
	file, err := p.data.Open(p.name)
	if err != nil {
		return err
	}
	if p.File != nil {
		_ = p.Close() // it was only read
	}
	p.File, p.offset = file, 0
	return nil
}

func (p *packedFile) ReadAt(into []byte, offset int64) (int, error) {
	if offset < p.offset {
		if err := p.rewind(); err != nil {
			return 0, err
		}
	}
	skipped, err := io.CopyN(io.Discard, p, offset-p.offset)
	if p.offset += skipped; err != nil {
		return 0, err
	}
	count := 0
	for count < len(into) && err == nil {
		var more int
		more, err = p.Read(into[count:])
		count += more
	}
	p.offset += int64(count)
	return count, err
}
