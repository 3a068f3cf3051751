package load

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/source"
	"minebus/core/text"
)

// The kinds of built-in file.
const (
	ProgramKind   = "program"
	DeviceKind    = "device"
	CompanionKind = "companion"
	RefereeKind   = "referee"
	BotKind       = "bot"
)

// A Shelf holds the built-in files of one kind, each named after its file.
type Shelf struct {
	Kind      string
	Extension string
	Files     fs.FS
	// Main, unless "", makes a built-in of each folder that has a file of this name.
	Main string
	// Standalone, unless nil, returns a file's source with all that it needs in it.
	Standalone func(source.File) (string, error)
}

// BuiltIns returns the names of the built-in files of a kind.
func (c *Catalogue) BuiltIns(kind string) []string {
	var names []string
	for _, shelf := range c.Shelves {
		if shelf.Kind == kind {
			files, _ := fs.Glob(shelf.Files, "*"+shelf.Extension)
			for _, file := range files {
				names = append(names, strings.TrimSuffix(file, shelf.Extension))
			}
			mains, _ := fs.Glob(shelf.Files, "*/"+shelf.Main) // nothing ends with a slash
			for _, file := range mains {
				names = append(names, path.Dir(file))
			}
		}
	}
	slices.Sort(names)
	return names
}

// BuiltIn finds a built-in file by its name, with or without the extension.
func (c *Catalogue) BuiltIn(kind, name string) (source.File, bool) {
	for _, shelf := range c.Shelves {
		stem := strings.TrimSuffix(strings.TrimSuffix(name, "/"+shelf.Main), shelf.Extension)
		if shelf.Kind != kind || path.Base(stem) != stem || strings.HasSuffix(name, "/") {
			continue
		}
		for _, file := range []string{stem + shelf.Extension, stem + "/" + shelf.Main} {
			if _, err := fs.Stat(shelf.Files, file); err == nil {
				return source.BuiltIn(shelf.Files, file), true
			}
		}
	}
	return source.File{}, false
}

// Find looks for a file on disk and then for a built-in of a kind. For a
// program that is a cartridge, it returns the main file.
func (c *Catalogue) Find(kind, name string) (source.File, error) {
	if kind == ProgramKind && c.IsCartridge(name) {
		file, _, err := c.openCartridge(name, "")
		return file, err
	}
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() {
		return source.File{Path: name}, nil
	}
	if file, found := c.BuiltIn(kind, name); found {
		return file, nil
	}
	switch {
	case err == nil:
		return source.File{}, fmt.Errorf("%s is a folder, not a %s", name, kind)
	case !errors.Is(err, fs.ErrNotExist):
		return source.File{}, err
	}
	candidates := c.namesOf(kind)
	if near := text.Nearest(name, filesBeside(name)); near != "" {
		candidates = []string{near}
	}
	return source.File{}, fmt.Errorf("%s: no such file, and no built-in %s has that name%s", name, kind, text.Hint(name, candidates))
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

// FindFor is Find for a file that is used with a program. One that lies in the program's
// cartridge, even a zip, is read from there and reaches nothing outside it.
func (c *Catalogue) FindFor(program, kind, name string) (source.File, error) {
	if !c.IsCartridge(program) {
		return c.Find(kind, name)
	}
	if cartridge, _ := c.OpenCartridge(program, "", source.FullSearch); cartridge != nil { // loading the program reports the error
		file := cartridge.File(name)
		err := file.Check()
		if err == nil {
			return file, nil
		}
		cartridge.Close()
		if cartridge.IsZip() && errors.Is(err, fs.ErrNotExist) {
			return source.File{}, fmt.Errorf("%s: the cartridge has no such file", name)
		}
	}
	return c.Find(kind, name)
}

// FindBeside finds a file that a source names. A built-in goes first, unless the name has an extension.
func (c *Catalogue) FindBeside(from source.File, kind, name string) (source.File, error) {
	builtIn, isBuiltIn := c.BuiltIn(kind, name)
	if isBuiltIn && filepath.Ext(name) == "" {
		return builtIn, nil
	}
	if !from.InCartridge() && !fs.ValidPath(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")) {
		return builtIn, fmt.Errorf("%s %q must be in the program's folder", kind, name)
	}
	beside := from.Beside(name)
	switch err := beside.Check(); {
	case err == nil:
		return beside, nil
	case errors.Is(err, source.ErrOutside) && from.InCartridge():
		return builtIn, fmt.Errorf("%s %q: %w", kind, name, err)
	case isBuiltIn:
		return builtIn, nil
	}
	return builtIn, fmt.Errorf("%q is no file beside the program, and no built-in %s%s", name, kind, text.Hint(name, c.namesOf(kind)))
}

func (c *Catalogue) namesOf(kind string) []string {
	if kind == DeviceKind {
		return c.DeviceNames()
	}
	return c.BuiltIns(kind)
}

// IsCartridge reports whether a program's name is a folder or a zip. A built-in goes before a folder of its name.
func (c *Catalogue) IsCartridge(name string) bool {
	_, builtIn := c.BuiltIn(ProgramKind, name)
	return !builtIn && source.IsTree(name)
}

// ExplicitPath writes a folder's path so that it is taken for no built-in program and no flag.
func (c *Catalogue) ExplicitPath(path string) string {
	if _, clashes := c.BuiltIn(ProgramKind, path); clashes || strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
