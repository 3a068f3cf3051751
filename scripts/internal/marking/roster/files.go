package roster

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/source"
)

// mostFiles is how many files one program may include.
const mostFiles = 1000

var errNotOwn = errors.New("this submission has no such file, and --include gives none")

// An ownFile finds a student's file by the student's own name for it.
type ownFile func(name string) (_ source.File, found bool)

// Files is a program and all that it includes, by the paths that the assembler asks
// for. It can be sent to a worker, which then needs no access to the class.
type Files []File

// A File is the bytes at a path, or why there are none.
type File struct {
	Path    []byte // JSON would damage a string that is not UTF-8
	Content []byte
	Problem string
}

// Open opens one of the files.
func (files Files) Open(path string) (io.ReadCloser, error) {
	i := slices.IndexFunc(files, func(f File) bool { return string(f.Path) == filepath.Clean(path) })
	switch {
	case i < 0:
		return nil, errNotOwn
	case files[i].Problem != "":
		return nil, errors.New(files[i].Problem)
	}
	return io.NopCloser(bytes.NewReader(files[i].Content)), nil
}

// Read reads a submission's program, which is the first of the result, and follows its includes.
func (r *Roster) Read(s Submission) (files Files) {
	if s.Problem != "" {
		return nil
	}
	main, size := filepath.Clean(s.Path), 0
	seen := map[string]bool{main: true}
	for queue := []string{main}; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		content, includes, err := r.read(s, path)
		size += len(content)
		if size > source.MaxSourceBytes || len(files) > mostFiles {
			return append(files, File{Path: []byte(path), Problem: "the program is larger than the limit of 8 MiB or 1,000 files"})
		}
		files = append(files, File{Path: []byte(path), Content: content})
		if err != nil {
			files[len(files)-1].Problem = err.Error()
		}
		for _, name := range includes {
			if next := filepath.Clean(source.IncludePath(path, name)); !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return files
}

func (r *Roster) read(s Submission, path string) (content []byte, includes []string, err error) {
	file, found := s.ownFileAt(path)
	if !found {
		file, found = r.sharedFileAt(path)
	}
	if !found {
		return nil, nil, errNotOwn
	}
	scanned, err := source.Read(file, r.course.Language)
	if err == nil {
		includes = scanned.Includes
		content, err = file.ReadBytes(source.MaxSourceBytes) // the assembler decodes it, and warns
	}
	if errors.Is(err, source.ErrOutside) {
		err = errors.New("it is a link that leads out of the submission")
	} else if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return content, includes, err
}

// ownFileAt finds the student's file that the assembler means by a path. The
// assembler knows the program by its Path, and the other files relative to that.
func (s Submission) ownFileAt(wanted string) (source.File, bool) {
	if wanted == filepath.Clean(s.Path) {
		return s.own(s.main)
	}
	folder, _ := filepath.Abs(filepath.Dir(s.Path)) // without a working folder, Rel fails
	wanted, _ = filepath.Abs(wanted)
	relative, err := filepath.Rel(folder, wanted)
	if err != nil {
		return source.File{}, false
	}
	return s.own(path.Join(path.Dir(s.main), filepath.ToSlash(relative)))
}

// sharedFileAt finds the course's file whose path ends most like the wanted one,
// since each student keeps the course's files somewhere else.
func (r *Roster) sharedFileAt(wanted string) (source.File, bool) {
	known := slices.Collect(maps.Keys(r.shared))
	for _, ending := range endings(wanted) {
		if file, found := r.shared[source.MatchCase(ending, known)]; found {
			return file, true
		}
	}
	return source.File{}, false
}

// share lets any submission include a file, or those of a folder that were not submitted.
func (r *Roster) share(path string, submitted fileSet) error {
	add := func(file source.File) {
		for _, ending := range endings(file.Path) {
			if _, taken := r.shared[ending]; !taken {
				r.shared[ending] = file
			}
		}
	}
	if source.IsTree(path) {
		return errors.Join(r.open(path).walk("", submitted, func(_ string, e entry) { add(e.file()) })...)
	}
	file := source.File{Path: path}
	if err := file.Check(); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	add(file)
	return nil
}

// endings returns a/b/c, b/c and c for a/b/c.
func endings(path string) (all []string) {
	for rest, more := filepath.ToSlash(path), true; more; _, rest, more = strings.Cut(rest, "/") {
		all = append(all, rest)
	}
	return all
}

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }
