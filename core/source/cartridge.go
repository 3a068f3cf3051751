package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/text"
)

// A Cartridge is a folder or a zip that holds one program.
type Cartridge struct {
	*Tree
	// Folders are those on disk where a new source would count. A zip has none.
	Folders []string

	top      string // the folder within any wrappers
	sources  []*Source
	language Language
}

// ErrNoProgram is wrapped by the error for a cartridge that has no source in a language.
var ErrNoProgram = errors.New("it is no program")

// A Budget bounds the search for a cartridge's sources.
type Budget struct {
	entries       int
	bytes, inZips int64 // of sources, and of zips in a zip
}

// The budgets: for a cartridge that is to run, and for one of many in a menu.
var (
	FullSearch  = Budget{MaxEntries, 64 << 20, MaxZipBytes}
	QuickSearch = Budget{2000, 4 << 20, 1 << 20}
)

// OpenCartridge finds the sources of a folder or a zip. If it can be opened at all, the
// cartridge is returned even with an error, so that a caller can watch its Folders.
func OpenCartridge(name string, language Language, budget Budget) (*Cartridge, error) {
	tree, err := OpenTree(name)
	if err != nil {
		return nil, err
	}
	c := &Cartridge{Tree: tree, top: ".", language: language}
	if tree.IsZip() {
		budget.entries *= 2 // its folders count here too
	}
	if err := c.search(language, budget); err != nil {
		return c, fmt.Errorf("%s: %w", c.Path, err)
	}
	if len(c.sources) == 0 {
		return c, fmt.Errorf("%s has no %s file, so %w", c.Path, strings.Join(language.Extensions, " or "), ErrNoProgram)
	}
	return c, nil
}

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
func (c *Cartridge) Top() string { return c.Join(c.top) }

// File returns the file at a path, which reaches only the cartridge.
func (c *Cartridge) File(path string) File { return File{Path: path, tree: c.Tree, cartridge: c} }

func isHidden(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }

func (c *Cartridge) search(language Language, left Budget) error {
	return fs.WalkDir(c.Tree, ".", func(name string, entry fs.DirEntry, err error) error {
		left.entries--
		switch {
		case err != nil && name != "." && (errors.Is(err, fs.ErrPermission) || errors.Is(err, errNoZip)):
			return nil
		case err != nil:
			return err
		case left.entries < -1:
			return errors.New("it has more entries than the limit of 20,000")
		case entry.IsDir():
			return c.visitFolder(name, entry, &left)
		case language.IsSource(name) && (language.Main == "" || strings.EqualFold(path.Base(name), language.Main)):
			s, err := Scan(c.File(c.Join(name)), language)
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", name, err)
			}
			if left.bytes -= int64(len(s.Text)); left.bytes < 0 {
				return errors.New("the sources are larger than the limit of 64 MiB")
			}
			s.isLink = entry.Type()&fs.ModeSymlink != 0
			c.sources = append(c.sources, s)
		}
		return nil
	})
}

// visitFolder decides whether to search a folder. A zip that lies in a folder on disk
// is usually a copy of it, and is left out.
func (c *Cartridge) visitFolder(name string, entry fs.DirEntry, left *Budget) error {
	info, _ := entry.Info()
	_, isZip := info.(zipFolder)
	switch {
	case name != "." && isHidden(entry), isZip && (!c.IsZip() || info.Size() > left.inZips):
		return fs.SkipDir
	case !c.IsZip():
		c.Folders = append(c.Folders, c.Join(name))
	}
	if name == c.top {
		inside, _ := c.ReadDir(name) // the walk reports an error
		if inside = slices.DeleteFunc(inside, isHidden); len(inside) == 1 && inside[0].IsDir() {
			c.top = path.Join(name, inside[0].Name()) // this folder is only a wrapper
		}
	}
	return nil
}

// Data returns the files as a program names them: from the top, or else from its main file.
func (c *Cartridge) Data(main string) fs.FS { return data{c.File(main), c.Top()} }

// Folder returns the files beside this one and below it.
func (f File) Folder() fs.FS { return data{f.Beside(filepath.Base(f.Path)), filepath.Dir(f.Path)} }

type data struct {
	main File
	top  string
}

func (d data) Open(name string) (fs.File, error) {
	file := d.main.At(filepath.Join(d.top, name))
	if file.Check() != nil {
		file = d.main.At(filepath.Join(filepath.Dir(d.main.Path), name))
	}
	if err := file.Check(); err != nil {
		return nil, err
	}
	inner, _ := file.tree.Inner(file.Path) // Check has found it inside
	return file.tree.Open(inner)
}

// A Plan says how a cartridge is assembled.
type Plan struct {
	Main *Source
	// Paths are the files to assemble, the main one first.
	Paths []string
	// Note tells in one line which file is the main one, and why.
	Note string
}

// Plan finds the main file, unless it is named, and those that go with it.
func (c *Cartridge) Plan(named string) (plan Plan, err error) {
	why := "as asked"
	if named != "" {
		plan.Main, err = c.sourceNamed(named)
	} else {
		plan.Main, why, err = c.findMain()
	}
	if err != nil {
		return plan, err
	}
	if c.language.Main != "" {
		plan.Paths = []string{plan.Main.Path}
		return plan, nil
	}
	for _, source := range Gather(plan.Main, c.sources) {
		plan.Paths = append(plan.Paths, source.Path)
	}
	plan.Note = fmt.Sprintf("%s: the main file is %s (%s)", c.Path, c.shortNames(plan.Main)[0], why)
	if others := len(plan.Paths) - 1; others > 0 {
		plan.Note += ", with " + text.Count(others, "other")
	}
	if named == "" && len(c.sources) > 1 {
		plan.Note += "; --main overrides it"
	}
	return plan, nil
}

// NearTop reports whether a source is at the top or in src. That tells a cartridge
// from a folder that merely has one somewhere in it.
func (c *Cartridge) NearTop(s *Source) bool {
	return slices.Contains([]string{c.Top(), filepath.Join(c.Top(), "src")}, filepath.Dir(s.Path))
}

// SourceWith returns the source that has a text, or nil.
func (c *Cartridge) SourceWith(content string) *Source {
	if i := slices.IndexFunc(c.sources, func(s *Source) bool { return s.Text == content }); i >= 0 {
		return c.sources[i]
	}
	return nil
}

func (c *Cartridge) shortNames(sources ...*Source) (names []string) {
	for _, s := range sources {
		name, _ := c.Inner(s.Path)
		names = append(names, strings.TrimPrefix(name, c.top+"/"))
	}
	return names
}

func (c *Cartridge) sourceNamed(name string) (*Source, error) {
	inner, _ := c.Inner(name)
	for _, wanted := range []string{path.Join(c.top, name), path.Clean(name), inner} {
		wanted = c.Join(c.Spell(wanted))
		if i := slices.IndexFunc(c.sources, func(s *Source) bool { return s.Path == wanted }); i >= 0 {
			return c.sources[i], nil
		}
	}
	return nil, fmt.Errorf("%s has no source %s%s", c.Path, name, text.Hint(name, c.shortNames(c.sources...)))
}

func (c *Cartridge) findMain() (main *Source, why string, err error) {
	const mostNamed = 12
	candidates, why := FindMain(c.sources, c.Name(), path.Base(c.top))
	if len(candidates) == 1 {
		return candidates[0], why, nil
	}
	names := c.shortNames(candidates...)
	if len(names) > mostNamed {
		names = append(names[:mostNamed], fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	return nil, "", fmt.Errorf("%s: the main file could be %s or %s\nChoose with --main FILE, or write \"# minebus: main\" in one of them",
		c.Path, strings.Join(names[:len(names)-1], ", "), names[len(names)-1])
}
