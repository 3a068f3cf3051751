package roster

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"minebus/core/source"
)

// work is the files of one student, by the student's own names for them.
type work struct {
	files map[string]source.File
	// current holds the names that no later upload has replaced, one for each file.
	current []string
	// replaced holds the uploads that were made again.
	replaced []string
	errors   []error
}

// student makes the row for all that one student has handed in.
func (r *Roster) student(uploads []upload) Submission {
	uploads, attempts := latestAttempt(uploads)
	w := r.gather(uploads)
	s := Submission{Path: uploads[0].path, Student: uploads[0].student, ID: uploads[0].id, own: w.find}
	if slices.ContainsFunc(uploads, func(u upload) bool { return u.late }) {
		s.Notes = append(s.Notes, "late")
	}
	if attempts > 1 {
		s.Notes = append(s.Notes, fmt.Sprintf("marked the latest of %d attempts", attempts))
	}
	if w.replaced != nil {
		s.Notes = append(s.Notes, "replaced by a later upload: "+listOf(w.replaced))
	}
	r.choose(&s, w)
	return s
}

func (r *Roster) gather(uploads []upload) *work {
	slices.SortStableFunc(uploads, func(a, b upload) int { return strings.Compare(a.number, b.number) })
	w, latest := &work{files: map[string]source.File{}}, map[string]int{}
	for i, u := range uploads {
		latest[u.plainName()] = i
	}
	for i, u := range uploads {
		isCurrent := u.number == "" || latest[u.plainName()] == i
		if !isCurrent {
			w.replaced = append(w.replaced, u.original)
		}
		switch {
		case u.link: // it could lead to a classmate's file
			w.errors = append(w.errors, fmt.Errorf("%s: it is not an ordinary file", u.path))
		case u.folder || u.original != "":
			w.errors = append(w.errors, r.confine(u.entry).walk("", r.ignored, func(below string, e entry) {
				plain := path.Join(u.plainName(), below)
				w.files[path.Join(u.original, below)], w.files[plain] = e.file(), e.file()
				if isCurrent {
					w.current = append(w.current, plain)
				}
			})...)
		}
	}
	slices.Sort(w.current)
	w.current = slices.Compact(w.current)
	return w
}

func (w *work) find(name string) (source.File, bool) {
	file, found := w.files[name]
	if !found {
		file, found = w.files[source.MatchCase(name, slices.Collect(maps.Keys(w.files)))]
	}
	return file, found
}

// choose sets a submission's program, or else its Problem.
func (r *Roster) choose(s *Submission, w *work) {
	names := r.sourceNames(w)
	if len(names) == 0 {
		s.Problem = w.whyNoProgram()
		return
	}
	for _, err := range w.errors {
		s.Notes = append(s.Notes, err.Error())
	}
	programs := r.programs(w, names)
	s.programs = len(programs)
	candidates, why := r.findMain(programs)
	if len(candidates) > 1 {
		s.Problem = "the program could be any of " + listOf(pathsOf(candidates))
		s.Notes = append(s.Notes, "not marked: name the program on the command line, or this folder if it holds several students")
		return
	}
	s.main = filepath.ToSlash(candidates[0].Path)
	s.Path = w.files[s.main].Path
	if !r.course.Language.IsSource(s.main) {
		s.Notes = append(s.Notes, "marked, though it is not named .asm, .s or .mips")
	}
	if others := slices.DeleteFunc(pathsOf(programs), func(name string) bool { return name == s.main }); len(others) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("marked %s (%s); not marked: %s", s.main, why, listOf(others)))
	}
}

// sourceNames returns the first of these that the student has any of: sources other
// than a copy of the driver, any sources, and text files.
func (r *Roster) sourceNames(w *work) []string {
	isSource := r.course.Language.IsSource
	for _, fits := range []func(string) bool{
		func(name string) bool {
			return isSource(name) && !strings.EqualFold(path.Base(name), filepath.Base(r.course.Driver))
		},
		isSource,
		func(name string) bool {
			extension := strings.ToLower(path.Ext(name))
			return (extension == "" || extension == ".txt") && !r.isPaperwork(path.Base(name))
		},
	} {
		if names := filter(w.current, fits); len(names) > 0 {
			return names
		}
	}
	return nil
}

// programs outlines some files under the student's own names for them. It leaves
// out the parts: those that another includes, and that have no label main.
func (r *Roster) programs(w *work, names []string) []*source.Source {
	var sources []*source.Source
	included := map[string]bool{} // by real path, since a file may have two names
	for _, name := range names {
		s, err := source.Read(w.files[name], r.course.Language)
		if err != nil {
			s = &source.Source{} // Roster.Read gives the error, if this is the program
		}
		s.Path = filepath.FromSlash(name)
		for _, written := range s.Includes {
			if file, found := w.find(filepath.ToSlash(source.IncludePath(s.Path, written))); found {
				included[file.Path] = true
			}
		}
		sources = append(sources, s)
	}
	programs := filter(sources, func(s *source.Source) bool {
		return s.HasMain || !included[w.files[filepath.ToSlash(s.Path)].Path]
	})
	if len(programs) == 0 {
		return sources // they include each other
	}
	return programs
}

// findMain ranks as for a cartridge, but first of all by the assignment's name,
// since a student may hand in the programs of several assignments together.
func (r *Roster) findMain(programs []*source.Source) (candidates []*source.Source, why string) {
	named := filter(programs, func(s *source.Source) bool {
		return strings.HasSuffix(lettersOf(stem(filepath.Base(s.Path))), lettersOf(r.course.Assignment))
	})
	switch len(named) {
	case 0:
		return source.FindMain(programs)
	case 1:
		return named, "by its name"
	}
	return source.FindMain(named, r.course.Assignment)
}

func (w *work) whyNoProgram() string {
	if err := errors.Join(w.errors...); err != nil {
		return strings.ReplaceAll(err.Error(), "\n", "; ")
	}
	problem := "there is no program (.asm, .s or .mips) in this submission"
	if len(w.current) > 0 {
		problem += ", only " + listOf(w.current)
	}
	return problem
}

// lettersOf makes Mine-Game and mine_game the same.
func lettersOf(name string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name), name)
}

func pathsOf(sources []*source.Source) (paths []string) {
	for _, s := range sources {
		paths = append(paths, filepath.ToSlash(s.Path))
	}
	return paths
}

func listOf(names []string) string {
	const listed = 5
	if len(names) > listed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:listed], ", "), len(names)-listed)
	}
	return strings.Join(names, ", ")
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
}
