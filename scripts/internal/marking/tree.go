package marking

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/archive"
)

// A folder is a folder or a zip below the one that was named, without its junk.
type folder struct {
	path     string
	files    []*entry
	children []*folder
	packed   bool // it is a zip or is in one
	err      error
}

// An entry is a file of a folder.
type entry struct {
	path    string // as a person would give it, through any zips
	disk    string // where its content is
	problem string // why there is none
	// known is the path that its author knew it by, before course software renamed it.
	known   string
	version version
	source  *outline
	helper  bool        // it is only a part of another program
	owner   *submission // nil if anyone may include it
}

// all returns the files in and below a folder.
func (f *folder) all() []*entry {
	files := slices.Clone(f.files)
	for _, child := range f.children {
		files = append(files, child.all()...)
	}
	return files
}

func isJunk(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || archive.IsJunk(name)
}

// realPath returns the one absolute spelling of a path, as far as there is one.
func realPath(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func (d *discovery) read(path string, depth int) *folder {
	if !isFolder(path) {
		return d.unzip(&entry{path: path, disk: path}, 0, &allowance{archive.MaxBytes, archive.MaxEntries})
	}
	entries, err := os.ReadDir(path)
	f, absolute := &folder{path: path, err: err}, realPath(path)
	for _, e := range entries {
		name, child := e.Name(), filepath.Join(path, e.Name())
		switch {
		case isJunk(name) || d.own[filepath.Join(absolute, name)]:
		case e.IsDir() || depth == 0 && e.Type() == fs.ModeSymlink && isFolder(child): // deeper links are students' own
			f.children = append(f.children, d.read(child, depth+1))
		case archive.IsZip(name) && isFolder(filepath.Join(path, stem(name))): // it has been unpacked
		case !e.Type().IsRegular():
			f.files = append(f.files, &entry{path: child, known: child, problem: "it is not an ordinary file"})
		case archive.IsZip(name):
			f.children = append(f.children, d.read(child, depth+1))
		default:
			f.files = append(f.files, &entry{path: child, known: child, disk: child})
		}
	}
	return f
}

// An allowance is what may still be unpacked from a zip and those in it.
type allowance struct {
	bytes   int64
	entries int
}

// unzip unpacks each zip on its own, so that a bad one costs nobody else's row.
func (d *discovery) unzip(zip *entry, nesting int, left *allowance) *folder {
	top := &folder{path: zip.path, packed: true}
	if nesting > archive.MaxNesting {
		top.err = fmt.Errorf("%s is a zip nested deeper than the limit of %d", zip.path, archive.MaxNesting)
		return top
	}
	content, err := archive.OpenOuter(zip.disk)
	if err != nil {
		top.err = fmt.Errorf("%s: %s", zip.path, strings.TrimPrefix(err.Error(), zip.disk+": "))
		return top
	}
	defer content.Close()
	folders := map[string]*folder{".": top}
	var zips []*entry
	before := *left
	top.err = fs.WalkDir(content, ".", func(name string, e fs.DirEntry, err error) error {
		name = filepath.FromSlash(name)
		parent, path := folders[filepath.Dir(name)], filepath.Join(zip.path, name)
		switch {
		case err != nil && folders[name] != nil:
			folders[name].err = err
		case name == "." || parent == nil || isJunk(e.Name()):
		case e.IsDir():
			folders[name] = &folder{path: path, packed: true}
			parent.children = append(parent.children, folders[name])
		default:
			file := &entry{path: path, known: path}
			d.unpack(file, content, e, filepath.ToSlash(name), left)
			if archive.IsZip(name) && file.problem == "" {
				zips = append(zips, file)
			} else {
				parent.files = append(parent.files, file)
			}
		}
		if left.bytes < 0 || left.entries < 0 {
			return fmt.Errorf("%s: the download unpacks to more than the limit of 512 MiB or 20,000 entries", zip.path)
		}
		return nil
	})
	if top.err != nil {
		discard(append(top.all(), zips...))
		*left = before
		return &folder{path: zip.path, packed: true, err: top.err}
	}
	for _, inner := range zips {
		name, _ := filepath.Rel(zip.path, filepath.Dir(inner.path))
		folders[name].children = append(folders[name].children, d.unzip(inner, nesting+1, left))
	}
	return top
}

// unpack gives the copy a name of its own, so that no name in a zip reaches the disk.
func (d *discovery) unpack(file *entry, content fs.FS, e fs.DirEntry, name string, left *allowance) {
	info, err := e.Info()
	if err == nil && info.Size() > largestSource && !archive.IsZip(name) {
		file.problem = "it is larger than the limit of 8 MiB"
		return
	}
	var data []byte
	if err == nil {
		left.bytes, left.entries = left.bytes-info.Size(), left.entries-1
		data, err = fs.ReadFile(content, name)
	}
	if err == nil {
		file.disk, err = d.scratch.keep(data)
	}
	if err != nil {
		file.problem = fmt.Sprintf("it cannot be unpacked: %v", err)
	}
}

func discard(files []*entry) {
	for _, file := range files {
		_ = os.Remove(file.disk) // at worst it goes with the folder
	}
}

// unpacked is the temporary folder for what is taken out of zips.
type unpacked struct {
	path  string
	files int
}

func (u *unpacked) keep(data []byte) (path string, err error) {
	if u.path == "" {
		if u.path, err = os.MkdirTemp("", "minebus-class-"); err != nil {
			return "", err
		}
	}
	u.files++
	path = filepath.Join(u.path, fmt.Sprint(u.files))
	return path, os.WriteFile(path, data, 0o600)
}

func (u *unpacked) remove() { os.RemoveAll(u.path) }
