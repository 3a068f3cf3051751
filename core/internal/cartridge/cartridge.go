// Package cartridge reads a folder or a zip as one program.
package cartridge

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/archive"
	"minebus/core/text"
)

// ErrOutside is the error for a file that is not the cartridge's own.
var ErrOutside = errors.New("a cartridge reaches no file outside itself")

// A Cartridge is a folder or a zip. Its methods take paths that begin with its own.
type Cartridge struct {
	Path string
	// Folders are those on disk where a new source would count. A zip has none.
	Folders []string

	files   fs.FS
	zip     *archive.Archive // nil for a folder
	top     string           // the folder within any wrappers
	sources []*Source
}

// A budget bounds the search for sources.
type budget struct {
	entries int
	bytes   int64
}

// Is reports whether a path is a folder or a zip.
func Is(name string) bool {
	info, err := os.Stat(name)
	return err == nil && (info.IsDir() || archive.IsZip(name))
}

// Open finds the sources of a cartridge. It returns the cartridge even with an error.
func Open(name string) (*Cartridge, error) {
	return open(name, archive.Open, budget{archive.MaxEntries, 64 << 20})
}

// Skim is Open for a list, and gives up early on what is large.
func Skim(name string) (*Cartridge, error) { return open(name, archive.Skim, budget{2000, 4 << 20}) }

func open(name string, openZip func(string) (*archive.Archive, error), allowed budget) (c *Cartridge, err error) {
	c = &Cartridge{Path: filepath.Clean(name), files: rooted(name), top: "."}
	if info, err := os.Stat(name); err != nil {
		return c, err
	} else if !info.IsDir() {
		if c.zip, err = openZip(name); err != nil {
			return c, err
		}
		c.files = c.zip
		allowed.entries *= 2 // its folders count here too
	}
	c.unwrap()
	if err := c.search(allowed); err != nil {
		return c, fmt.Errorf("%s: %w", c.Path, err)
	}
	if len(c.sources) == 0 {
		return c, fmt.Errorf("%s has no .asm or .s file, so it is no program", c.Path)
	}
	return c, nil
}

// Close lets go of a zip.
func (c *Cartridge) Close() {
	if c.zip != nil {
		_ = c.zip.Close() // it was only read
	}
}

// IsZip reports whether the cartridge is a zip.
func (c *Cartridge) IsZip() bool { return c.zip != nil }

// Name is what the folder or the zip is called.
func (c *Cartridge) Name() string {
	whole, _ := filepath.Abs(c.Path)
	name := filepath.Base(whole)
	if c.IsZip() {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// Top is the path of the folder within any wrappers.
func (c *Cartridge) Top() string { return c.join(c.top) }

func (c *Cartridge) join(inner string) string {
	return filepath.Join(c.Path, filepath.FromSlash(inner))
}

func hidden(entry fs.DirEntry) bool {
	return strings.HasPrefix(entry.Name(), ".") || archive.IsJunk(entry.Name())
}

func (c *Cartridge) unwrap() {
	for {
		entries, _ := fs.ReadDir(c.files, c.top) // search reports the error
		if entries = slices.DeleteFunc(entries, hidden); len(entries) != 1 || !entries[0].IsDir() {
			return
		}
		c.top = path.Join(c.top, entries[0].Name())
	}
}

func (c *Cartridge) search(left budget) error {
	return fs.WalkDir(c.files, ".", func(name string, entry fs.DirEntry, err error) error {
		left.entries--
		switch {
		case err != nil && errors.Is(err, fs.ErrPermission) && name != ".":
			return nil
		case err != nil:
			return err
		case left.entries < -1:
			return errors.New("it has more entries than the limit of 20,000")
		case name != "." && hidden(entry) && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() && !c.IsZip():
			c.Folders = append(c.Folders, c.join(name))
		case !entry.IsDir() && IsSource(name):
			content, err := c.read(name, &left)
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", name, err)
			}
			source := Scan(c.join(name), content)
			source.inner, source.isLink = name, entry.Type()&fs.ModeSymlink != 0
			c.sources = append(c.sources, source)
		}
		return nil
	})
}

func (c *Cartridge) read(name string, left *budget) (string, error) {
	file, err := openPlain(c.files, name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, left.bytes+1))
	if left.bytes -= int64(len(content)); left.bytes < 0 {
		return "", errors.New("the sources are larger than the limit of 64 MiB")
	}
	decoded, _ := text.Decode(content)
	return decoded, err
}

// Inner returns a path from the cartridge's root, if it is inside.
func (c *Cartridge) Inner(name string) (inner string, inside bool) {
	root, _ := filepath.Abs(c.Path)
	name, _ = filepath.Abs(name)
	inner, err := filepath.Rel(root, name)
	return filepath.ToSlash(inner), err == nil && filepath.IsLocal(inner)
}

// Open opens one of the cartridge's files.
func (c *Cartridge) Open(name string) (fs.File, error) {
	inner, inside := c.Inner(name)
	if !inside {
		return nil, ErrOutside
	}
	return openPlain(c.files, inner)
}

// ReadDir lists one of the cartridge's folders.
func (c *Cartridge) ReadDir(name string) ([]fs.DirEntry, error) {
	inner, inside := c.Inner(name)
	if !inside {
		return nil, ErrOutside
	}
	if info, err := fs.Stat(c.files, inner); err != nil || !info.IsDir() { // opening a pipe could block
		return nil, fs.ErrNotExist
	}
	return fs.ReadDir(c.files, inner)
}

// Data returns the files as a program names them: from the top, or else from its main file.
func (c *Cartridge) Data(main string) fs.FS { return data{c, filepath.Dir(main)} }

type data struct {
	cartridge *Cartridge
	beside    string
}

func (d data) Open(name string) (fs.File, error) {
	file, err := d.cartridge.Open(filepath.Join(d.cartridge.Top(), name))
	if err != nil {
		return d.cartridge.Open(filepath.Join(d.beside, name))
	}
	return file, nil
}

// openPlain refuses a pipe, which could block for ever.
func openPlain(files fs.FS, name string) (fs.File, error) {
	if info, err := fs.Stat(files, name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	return files.Open(name)
}

// rooted is a folder that not even a link leads out of.
type rooted string

func (r rooted) Open(name string) (fs.File, error) { return os.OpenInRoot(string(r), name) }

func (r rooted) Stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(string(r))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil && strings.HasSuffix(err.Error(), "path escapes from parent") { // os does not export this error
		return nil, fmt.Errorf("it is a link, and %w", ErrOutside)
	}
	return info, err
}
