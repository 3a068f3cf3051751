package source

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
	"sync"
)

// ErrOutside is the error for a file that lies outside a Tree.
var ErrOutside = errors.New("a cartridge reaches no file outside itself")

var errNotPlain = errors.New("it is not a plain file")

// A Tree is a folder, a zip or a set of built-ins. Nothing leads out of it, not
// even a link. It leaves out what desktops leave behind, such as __MACOSX.
//
// A zip in it is listed as a folder, and is opened when it is first looked into,
// so that a damaged one spoils nothing else. Open gives such a zip's own bytes.
type Tree struct {
	// Path is the folder or the zip as it was named, or "" for built-ins.
	Path string

	root   layer
	mutex  sync.Mutex
	zips   map[string]layer // those that have been looked into, by name
	opened []io.Closer
}

// A layer is the root of a Tree or one zip in it.
type layer struct {
	files   fs.FS
	err     error      // why a zip cannot be read
	nesting int        // how many zips it is in, counting itself
	left    *allowance // shared by a zip and those in it; nil for a folder
}

// IsTree reports whether a path is a folder or a zip.
func IsTree(name string) bool {
	info, err := os.Stat(name)
	return err == nil && (info.IsDir() || IsZip(name))
}

// OpenTree opens a folder or a zip.
func OpenTree(name string) (*Tree, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return folderTree(name), nil
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a plain file", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	t := &Tree{Path: filepath.Clean(name), opened: []io.Closer{file}}
	if t.root = openZip(file, info.Size(), layer{}); t.root.err != nil {
		t.Close()
		return nil, fmt.Errorf("%s: %w", name, t.root.err)
	}
	return t, nil
}

func folderTree(name string) *Tree {
	return &Tree{Path: filepath.Clean(name), root: layer{files: confinedFolder(name)}}
}

// Close releases the zips that are open.
func (t *Tree) Close() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, file := range t.opened {
		_ = file.Close() // it was only read
	}
	t.opened = nil
}

// IsZip reports whether the tree as a whole is a zip.
func (t *Tree) IsZip() bool { return t.root.nesting > 0 }

// Join returns the path by which a person knows a name in the tree.
func (t *Tree) Join(name string) string { return filepath.Join(t.Path, filepath.FromSlash(name)) }

// Inner is the reverse of Join. It reports false for a path outside the tree.
func (t *Tree) Inner(path string) (name string, inside bool) {
	root := t.Path
	if root != "" {
		root, _ = filepath.Abs(root) // without a working folder, Rel fails
		path, _ = filepath.Abs(path)
	}
	name, err := filepath.Rel(root, path)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// Open implements fs.FS. It refuses a pipe or a device, which could block for ever.
func (t *Tree) Open(name string) (fs.File, error) {
	at, err := t.find(name)
	if err != nil {
		return nil, err
	}
	if !at.info.Mode().IsRegular() && !at.info.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errNotPlain}
	}
	return at.files.Open(at.inLayer)
}

// Stat implements fs.StatFS.
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	at, err := t.find(name)
	if err == nil && at.isZip() {
		return zipFolder{at.info}, nil
	}
	return at.info, err
}

// ReadDir implements fs.ReadDirFS.
func (t *Tree) ReadDir(name string) ([]fs.DirEntry, error) {
	at, err := t.find(name)
	if err == nil {
		at, err = t.enter(at)
	}
	if err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(at.files, at.inLayer)
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return isJunk(entry.Name()) })
	for i, entry := range entries {
		if IsZip(entry.Name()) && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				entries[i] = fs.FileInfoToDirEntry(zipFolder{info})
			}
		}
	}
	return entries, err
}

// Spell returns a name as the tree spells it, or unchanged if there is no such file.
func (t *Tree) Spell(name string) string {
	if at, err := t.find(name); err == nil {
		return at.name
	}
	return name
}

// A location is a file or a folder that has been found.
type location struct {
	layer
	name, inLayer string // from the tree's root, and from the layer's
	info          fs.FileInfo
}

func (l location) isZip() bool { return IsZip(l.inLayer) && l.info.Mode().IsRegular() }

func (t *Tree) find(name string) (location, error) {
	if !fs.ValidPath(strings.ToValidUTF8(name, "?")) { // a name on disk need not be UTF-8
		return location{}, &fs.PathError{Op: "open", Path: name, Err: ErrOutside}
	}
	info, err := fs.Stat(t.root.files, name)
	if err == nil || name == "." {
		return location{t.root, name, name, info}, err
	}
	at, err := t.find(path.Dir(name))
	if err == nil {
		at, err = t.enter(at)
	}
	if err != nil {
		return location{}, err
	}
	base := path.Base(name)
	if at.info, err = fs.Stat(at.files, path.Join(at.inLayer, base)); errors.Is(err, fs.ErrNotExist) {
		entries, _ := fs.ReadDir(at.files, at.inLayer) // without any, the name stays missing
		base = MatchCase(base, entryNames(entries))
		at.info, err = fs.Stat(at.files, path.Join(at.inLayer, base))
	}
	at.name, at.inLayer = path.Join(at.name, base), path.Join(at.inLayer, base)
	return at, err
}

// enter returns the folder that a location stands for: itself, or the top of its zip.
func (t *Tree) enter(at location) (location, error) {
	if !at.isZip() {
		if !at.info.IsDir() {
			return at, &fs.PathError{Op: "open", Path: at.name, Err: fs.ErrNotExist}
		}
		return at, nil
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	inner, known := t.zips[at.name]
	if !known {
		if t.zips == nil {
			t.zips = map[string]layer{}
		}
		inner = t.openInnerZip(at)
		t.zips[at.name] = inner
	}
	if inner.err != nil {
		return at, &fs.PathError{Op: "open", Path: at.name, Err: inner.err}
	}
	return location{inner, at.name, ".", at.info}, nil
}

// MatchCase is the package's rule for letter case. It returns the name itself if nothing matches.
func MatchCase(name string, candidates []string) string {
	alike := slices.DeleteFunc(slices.Clone(candidates), func(other string) bool { return !strings.EqualFold(other, name) })
	if len(alike) == 1 {
		return alike[0]
	}
	return name
}

func entryNames(entries []fs.DirEntry) (names []string) {
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// isJunk reports whether a file or folder is something that a desktop leaves behind.
func isJunk(name string) bool {
	return strings.HasPrefix(name, "._") || slices.Contains([]string{"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}, name)
}

// A confinedFolder is a folder on disk that not even a link leads out of.
type confinedFolder string

func (c confinedFolder) Open(name string) (fs.File, error) { return os.OpenInRoot(string(c), name) }

func (c confinedFolder) Stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(string(c))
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
