package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"minebus/core/internal/cartridge"
	"minebus/core/text"
)

// A File is something that a person named: a file on disk, or a built-in.
type File struct {
	// Path is its name in messages, and what Open takes.
	Path      string
	builtIns  fs.FS                // nil for a file on disk
	kind      string               // of a built-in
	within    string               // unless "", a folder that not even a link may lead out of
	cartridge *cartridge.Cartridge // unless nil, all that Open can reach
}

// Find looks for a file on disk and then for a built-in of a kind. For a
// program that is a cartridge, it returns the main file.
func (c *Catalogue) Find(kind, name string) (File, error) {
	if kind == ProgramKind && c.isCartridge(name) {
		file, _, err := openCartridge(name, "")
		return file, err
	}
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() {
		return File{Path: name}, nil
	}
	if file, found := c.BuiltIn(kind, name); found {
		return file, nil
	}
	switch {
	case err == nil:
		return File{}, fmt.Errorf("%s is a folder, not a %s", name, kind)
	case !errors.Is(err, fs.ErrNotExist):
		return File{}, err
	}
	candidates := c.BuiltIns(kind)
	if kind == DeviceKind {
		candidates = c.deviceNames()
	}
	if near := text.Nearest(name, filesBeside(name)); near != "" {
		candidates = []string{near}
	}
	return File{}, fmt.Errorf("%s: no such file, and no built-in %s has that name%s", name, kind, text.Hint(name, candidates))
}

func filesBeside(name string) []string {
	folder, _ := filepath.Split(name)
	entries, _ := os.ReadDir(filepath.Dir(name))
	var paths []string
	for _, entry := range entries {
		if !entry.IsDir() {
			paths = append(paths, folder+entry.Name())
		}
	}
	return paths
}

// BuiltIn reports whether the file is part of the binary.
func (f File) BuiltIn() bool { return f.builtIns != nil }

// Open opens the file, or another by a path that is derived from its Path.
func (f File) Open(path string) (io.ReadCloser, error) {
	if f.builtIns != nil {
		return f.builtIns.Open(filepath.ToSlash(filepath.Clean(path)))
	}
	if f.cartridge != nil {
		return f.cartridge.Open(path)
	}
	if relative, err := filepath.Rel(f.within, path); f.within != "" && err == nil {
		return os.OpenInRoot(f.within, relative)
	}
	return os.Open(path)
}

// Beside returns a file in the same folder or below it.
func (f File) Beside(relative string) File {
	folder := filepath.Dir(f.Path)
	return File{Path: filepath.Join(folder, relative), builtIns: f.builtIns, within: folder, cartridge: f.cartridge}
}

// sibling returns another source of the same program. A recording may spell a cartridge's path otherwise.
func (f File) sibling(path string) File {
	if f.cartridge != nil {
		if _, inside := f.cartridge.Inner(path); !inside {
			return f
		}
	}
	f.Path = path
	return f
}

// ReadText returns the bytes of a file, as Lua takes its source, unless there are
// more than limit. A byte-order mark is dropped, and UTF-16 after one becomes UTF-8.
func (f File) ReadText(limit int64) (string, error) {
	content, err := f.readBytes(limit)
	if err != nil {
		return "", err
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return string(content), err
}

func (f File) readBytes(limit int64) ([]byte, error) {
	file, err := f.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("%s is larger than the limit of %d MiB", f.Path, limit>>20)
	var content bytes.Buffer
	if info, err := file.(fs.File).Stat(); err == nil {
		if info.Size() > limit {
			return nil, tooLarge
		}
		content.Grow(int(info.Size()) + bytes.MinRead)
	}
	size, err := content.ReadFrom(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, err
	}
	if size > limit {
		return nil, tooLarge // a pipe has no size
	}
	return content.Bytes(), nil
}
