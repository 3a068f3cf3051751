package roster

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/source"
)

// An entry is a file, a folder or a zip.
type entry struct {
	path   string // as a person would give it, through any zips
	folder bool   // a zip counts as one
	link   bool
	tree   *source.Tree
	inTree string
	err    error // why a folder has no tree
}

// open makes a folder or a zip on disk a tree of its own, so that no link leads out of it.
func (r *Roster) open(path string) entry {
	tree, err := source.OpenTree(path)
	if err == nil {
		r.trees = append(r.trees, tree)
	}
	return entry{path: filepath.Clean(path), folder: true, tree: tree, inTree: ".", err: err}
}

// confine makes a folder on disk the limit of what its links reach.
func (r *Roster) confine(e entry) entry {
	if e.folder && e.inTree != "." && !e.tree.IsZip() {
		return r.open(e.path)
	}
	return e
}

func (e entry) name() string {
	if e.inTree == "." {
		whole, _ := filepath.Abs(e.path) // the path may be "."
		return filepath.Base(whole)
	}
	return path.Base(e.inTree)
}

func (e entry) file() source.File { return e.tree.File(e.inTree) }

// list returns what a folder holds, but for some files and for zips that have been unpacked there.
func (e entry) list(omit fileSet) ([]entry, error) {
	if e.err != nil {
		return nil, e.err
	}
	found, err := e.tree.ReadDir(e.inTree)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%s: %w", e.path, pathError.Err)
	}
	folders := map[string]bool{}
	for _, child := range found {
		folders[child.Name()] = child.IsDir()
	}
	var entries []entry
	for _, child := range slices.DeleteFunc(found, omit.has) {
		if name := child.Name(); !source.IsZip(name) || !folders[stem(name)] {
			entries = append(entries, entry{
				path: filepath.Join(e.path, name), folder: child.IsDir(), link: child.Type()&fs.ModeSymlink != 0,
				tree: e.tree, inTree: path.Join(e.inTree, name),
			})
		}
	}
	return entries, err
}

// walk visits each file in or below an entry that is not hidden, by its path from
// the entry. It goes on after a folder that cannot be read, and returns those errors.
func (e entry) walk(name string, omit fileSet, visit func(name string, file entry)) []error {
	if !e.folder {
		visit(name, e)
		return nil
	}
	var problems []error
	children, err := e.list(omit)
	if err != nil {
		problems = append(problems, err)
	}
	for _, child := range children {
		if !isHidden(child.name()) {
			problems = append(problems, child.walk(path.Join(name, child.name()), omit, visit)...)
		}
	}
	return problems
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") }
