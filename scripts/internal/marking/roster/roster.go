// Package roster finds the students of a class, and the program of each.
//
// An entry of a class's folder belongs to the student that Canvas, Moodle or
// Blackboard put in its name (upload.go). Any other folder or file is one student
// (class.go). A student has one program (student.go), which may include only that
// student's files and the course's (files.go). What these rules cannot place gets a
// row with a Problem. The manual's page is docs/marking.md.
package roster

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"minebus/core/source"
)

// A Course is what the teacher has said about a class.
type Course struct {
	Language source.Language
	// Assignment is the name of the program that was asked for, without an extension.
	Assignment string
	// Include holds the files and folders that any submission may include.
	Include []string
	// Driver is the path of the course's main program, or "".
	Driver string
	// Ignore holds other paths that are nobody's submission, such as the reports.
	Ignore []string
	// OneStudent says that a folder is one student's, unless it is a download.
	OneStudent bool
}

// A Submission is one row of the roster.
type Submission struct {
	// Path is the program's, through any zips. Without a program it is that of what was handed in.
	Path    string
	Student string
	// ID is what course software knows the student by, or "".
	ID string
	// Notes are for the teacher, and may name other students.
	Notes []string
	// Problem, unless "", is why there is no program to mark.
	Problem string

	main     string  // the student's own name for the program
	own      ownFile // finds the student's files
	programs int     // how many of them could be a whole program
}

// A Roster finds and reads submissions. It keeps their zips open until Close.
type Roster struct {
	course  Course
	paths   []string
	ignored fileSet
	shared  map[string]source.File // the course's files, by each ending of their paths
	sharers map[string]int         // how many of the paths lie in or below each folder
	trees   []*source.Tree
}

// New makes the roster for the paths on a command line, which At then takes in turn.
func New(course Course, paths []string) (*Roster, error) {
	r := &Roster{
		course: course, paths: paths, shared: map[string]source.File{}, sharers: map[string]int{},
		ignored: statAll(slices.Concat(course.Ignore, course.Include, []string{course.Driver})),
	}
	for _, path := range paths {
		for below := source.RealPath(path); below != filepath.Dir(below); below = filepath.Dir(below) {
			r.sharers[filepath.Dir(below)]++
		}
	}
	submitted := statAll(paths)
	for _, path := range course.Include {
		if err := r.share(path, submitted); err != nil {
			r.Close()
			return nil, err
		}
	}
	return r, nil
}

// Close releases the zips.
func (r *Roster) Close() {
	for _, tree := range r.trees {
		tree.Close()
	}
}

// At returns the submissions that a path stands for, in order of name. There is at least one.
func (r *Roster) At(path string) []Submission {
	if !source.IsTree(path) {
		return []Submission{r.namedFile(path)}
	}
	rows := r.class(r.open(path), true)
	keys, count := map[string]string{}, map[[2]string]int{}
	for _, s := range rows {
		keys[s.Student] = sortKey(s.Student)
		count[[2]string{keys[s.Student], s.ID}]++
	}
	for i, s := range rows {
		if count[[2]string{keys[s.Student], s.ID}] > 1 {
			rows[i].Notes = append(rows[i].Notes, "another row has the same name: check whether they are one student's")
		}
	}
	slices.SortFunc(rows, func(a, b Submission) int {
		return cmp.Or(strings.Compare(keys[a.Student], keys[b.Student]), strings.Compare(a.Path, b.Path))
	})
	return rows
}

// namedFile makes the row of a program on the command line. The rest of its
// folder is the student's too, unless another submission lies there.
func (r *Roster) namedFile(path string) Submission {
	file, main := source.File{Path: path}, filepath.Base(path)
	alone := r.sharers[source.RealPath(filepath.Dir(path))] <= 1
	return Submission{Path: path, Student: stem(main), main: main, own: func(name string) (source.File, bool) {
		if name == main {
			return file, true
		}
		if !alone || !filepath.IsLocal(name) {
			return source.File{}, false
		}
		other := file.Beside(name)
		return other, !isMissing(other.Check())
	}}
}

// sortKey ignores case and accents, so that Émile comes before Zoe.
func sortKey(student string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(student))
}

// A fileSet recognises files and folders on disk, by whatever path they are reached.
type fileSet []fs.FileInfo

// statAll leaves out the paths that do not exist.
func statAll(paths []string) (set fileSet) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			set = append(set, info)
		}
	}
	return set
}

func (set fileSet) has(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && slices.ContainsFunc(set, func(member fs.FileInfo) bool { return os.SameFile(member, info) })
}

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
