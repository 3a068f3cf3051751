package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"minebus/core"
)

// A File is a path together with the files that it may reach. With only a Path,
// it is a file on disk that a person has named, which may reach any other.
type File struct {
	// Path is its name in messages.
	Path string

	tree      *Tree         // unless nil, all that it can reach
	cartridge *Cartridge    // unless nil, the owner of that tree
	recorded  []core.Source // unless nil, all that it can reach
}

// BuiltIn returns a file of the binary.
func BuiltIn(files fs.FS, name string) File {
	return File{Path: name, tree: &Tree{root: layer{files: files}}}
}

// Recorded returns the first source of a recorded program, which reaches only the others.
func Recorded(program *core.Program) File {
	file := File{recorded: append([]core.Source{}, program.Sources...)}
	if len(program.Sources) > 0 {
		file.Path = program.Sources[0].Name
	}
	return file
}

// File returns a file of the tree, which reaches only the others.
func (t *Tree) File(name string) File { return File{Path: t.Join(name), tree: t} }

// BuiltIn reports whether the file is part of the binary.
func (f File) BuiltIn() bool { return f.tree != nil && f.tree.Path == "" }

// Cartridge returns the cartridge that the file is part of, or nil.
func (f File) Cartridge() *Cartridge { return f.cartridge }

// InCartridge reports whether the file is part of a cartridge.
func (f File) InCartridge() bool { return f.cartridge != nil }

// Confined reports whether the file came with a program, in its cartridge or named
// by one of its comments, and was not chosen by the person. Its Lua writes no files.
func (f File) Confined() bool { return f.tree != nil && !f.BuiltIn() }

// At returns the file at another path, with the same reach.
func (f File) At(path string) File {
	f.Path = path
	return f
}

// Beside returns the file that a name means when it is written in this one. Outside
// a cartridge, the result reaches only this file's folder and what is below it.
func (f File) Beside(name string) File {
	folder := filepath.Dir(f.Path)
	if f.tree == nil && f.recorded == nil {
		f.tree = folderTree(folder)
	}
	return f.At(f.Spell(filepath.Join(folder, withSlashes(name))))
}

// withSlashes lets a name that was written on Windows work on every system.
func withSlashes(name string) string { return filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")) }

// Spell returns a path within the file's reach in the letter case that it really has.
func (f File) Spell(path string) string {
	if f.recorded != nil {
		return f.spellRecorded(path)
	}
	tree := f.tree
	if tree == nil {
		if _, err := os.Stat(path); err == nil {
			return path
		}
		// The search begins in the nearest folder that is spelt right.
		folder := filepath.Dir(path)
		for _, err := os.Stat(folder); err != nil && folder != filepath.Dir(folder); _, err = os.Stat(folder) {
			folder = filepath.Dir(folder)
		}
		tree = &Tree{Path: folder, root: layer{files: os.DirFS(folder)}}
	}
	if name, inside := tree.Inner(path); inside {
		if spelt := tree.Spell(name); spelt != name {
			return tree.Join(spelt)
		}
	}
	return path
}

func (f File) spellRecorded(path string) string {
	var names []string
	for _, source := range f.recorded {
		names = append(names, filepath.Clean(withSlashes(source.Name)))
	}
	if i := slices.Index(names, MatchCase(filepath.Clean(withSlashes(path)), names)); i >= 0 {
		return withSlashes(f.recorded[i].Name)
	}
	return path
}

// Open opens a file within this one's reach.
func (f File) Open(path string) (io.ReadCloser, error) {
	switch {
	case f.recorded != nil:
		path = f.spellRecorded(path)
		if i := slices.IndexFunc(f.recorded, func(s core.Source) bool { return withSlashes(s.Name) == path }); i >= 0 {
			return io.NopCloser(strings.NewReader(f.recorded[i].Text)), nil
		}
		return nil, fs.ErrNotExist
	case f.tree == nil:
		return os.Open(path)
	}
	name, inside := f.tree.Inner(path)
	if !inside {
		return nil, ErrOutside
	}
	return f.tree.Open(name)
}

// Check says why the file is missing or is not a plain file. It does not open it, since a pipe could block.
func (f File) Check() error {
	if f.recorded != nil {
		_, err := f.Open(f.Path)
		return err
	}
	info, err := f.stat()
	if _, isZip := info.(zipFolder); err == nil && !info.Mode().IsRegular() && !isZip {
		return errNotPlain
	}
	return err
}

func (f File) stat() (fs.FileInfo, error) {
	switch {
	case f.recorded != nil:
		return nil, errors.ErrUnsupported
	case f.tree == nil:
		return os.Stat(f.Path)
	}
	if name, inside := f.tree.Inner(f.Path); inside {
		return f.tree.Stat(name)
	}
	return nil, ErrOutside
}

// ReadText returns the bytes of a file, unless there are more than limit. A
// byte-order mark is dropped, and UTF-16 after one becomes UTF-8.
func (f File) ReadText(limit int64) (string, error) {
	content, err := f.ReadBytes(limit)
	if err != nil {
		return "", err
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return string(content), err
}

// ReadBytes returns the bytes of a file, unless there are more than limit.
func (f File) ReadBytes(limit int64) ([]byte, error) {
	file, err := f.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("%s is larger than the limit of %d MiB", f.Path, limit>>20)
	var content bytes.Buffer
	if info, err := f.stat(); err == nil {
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

// ReadMe returns the README beside the file, or else at the top of its cartridge.
func (f File) ReadMe() (_ File, found bool) {
	places := []File{f}
	if f.cartridge != nil {
		places = append(places, f.At(filepath.Join(f.cartridge.Top(), "main")))
	}
	for _, place := range places {
		for _, name := range []string{"README", "README.md", "README.txt"} {
			if file := place.Beside(name); file.Check() == nil {
				return file, true
			}
		}
	}
	return File{}, false
}

// Stem returns the name of a file without its folder and its extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
