package marking

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/archive"
	"minebus/core/cli"
)

// A submission is a program to mark.
type submission struct {
	Label string
	Path  string
	// Student is the name that rows are sorted by.
	Student string
	// Notes are for the marker: that it was late, a doubt, which files were used.
	Notes []string
	// Folder is where it may include files from. It is "" for a built-in.
	Folder string
	// Files, unless nil, are all that it may read, because it shares Folder or was in
	// a zip: for each path in lower case, the file on disk, or "" if there is none.
	Files map[string]string
	// Named says that a person gave the path, so it may be a link to anywhere.
	Named bool
	// Problem, unless "", is why it cannot be run.
	Problem string
}

var errOutside = errors.New("a submission may include only files of its own folder")

func (s submission) open(path string) (io.ReadCloser, error) {
	if s.Named && path == s.Path {
		return os.Open(path)
	}
	if s.Files != nil {
		return s.openListed(path)
	}
	relative, err := filepath.Rel(s.Folder, path)
	if err != nil || !filepath.IsLocal(relative) {
		return nil, errOutside
	}
	root, err := os.OpenRoot(s.Folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	// Opening a pipe would wait for ever.
	if info, err := root.Stat(relative); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	return root.Open(relative)
}

func (s submission) openListed(path string) (io.ReadCloser, error) {
	disk, listed := s.Files[strings.ToLower(path)]
	switch {
	case !listed:
		return nil, fmt.Errorf("%w, and none of another student's", errOutside)
	case disk == "":
		return nil, os.ErrNotExist
	}
	return os.Open(disk)
}

// within reports whether a path is a folder or is below it.
func within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// submissions returns what the arguments stand for, and notes on files left out.
func (e *exam) submissions(args []string, scratch *unpacked) (all []submission, notes []string, err error) {
	if len(args) == 0 {
		args = []string{e.ownProgram()}
	}
	course := e.course()
	for _, arg := range args {
		if isFolder(arg) || archive.IsZip(arg) {
			found := discover(arg, course, len(args) > 1 || e.outputs.gradescope != "", scratch)
			if len(args) == 1 && len(found.submissions) == 1 && found.submissions[0].Path == filepath.Clean(arg) {
				return nil, nil, fmt.Errorf("%s: %s", arg, strings.TrimPrefix(found.submissions[0].Problem, arg+": "))
			}
			all, notes = append(all, found.submissions...), append(notes, found.notes...)
			continue
		}
		file, err := findFile(e.catalogue, cli.ProgramKind, arg)
		if err != nil {
			return nil, nil, err
		}
		s := submission{Label: arg, Path: arg, Student: stem(arg), Named: true}
		if !file.BuiltIn() {
			s.Folder = filepath.Dir(arg)
		}
		all = append(all, s)
	}
	return all, notes, nil
}

func (e *exam) course() course {
	c := course{own: map[string]bool{}}
	c.names = assignments{
		wanted: stem(cmp.Or(e.scenario.Program(), e.file.Path)),
		known:  append(e.catalogue.BuiltIns(Kind), e.catalogue.BuiltIns(cli.ProgramKind)...),
	}
	paths := []string{e.outputs.feedback, e.outputs.csv, e.outputs.junit, e.outputs.gradescope, e.record, e.config.Files}
	if e.cases != nil {
		paths = append(paths, e.file.Path)
	}
	if e.driver != nil {
		c.driver, paths = filepath.Base(e.driver.path), slices.AppendSeq(paths, maps.Keys(e.driver.files))
	}
	for _, path := range paths {
		if path != "" {
			c.own[realPath(path)] = true
		}
	}
	return c
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

func isSource(path string) bool { return hasExtension(path, ".asm", ".s", ".mips") }

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
