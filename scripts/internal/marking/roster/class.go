package roster

import (
	"path"
	"slices"
	"strings"

	"minebus/core/source"
	"minebus/core/text"
)

// paperwork matches the names of files that are no student's work.
var paperwork = text.Pattern(`(?i)^(readme|notes|licen[cs]e|makefile)(\.\w+)?$|\.(lua|csv|xlsx|xml|json|yml|in|out|jar)$`)

func (r *Roster) isPaperwork(name string) bool {
	return paperwork().MatchString(name) && !r.course.Language.IsSource(name)
}

// class returns the rows for a class's folder. Named says that a person gave its path.
func (r *Roster) class(folder entry, named bool) []Submission {
	entries, err := folder.list(r.ignored)
	if err != nil {
		return []Submission{{Path: folder.path, Student: r.studentName(folder), Problem: err.Error()}}
	}
	for i, e := range entries {
		if named && e.link && source.IsTree(e.path) { // deeper links are students' own
			entries[i] = r.open(e.path)
		}
	}
	students, others := splitUploads(entries)
	others = slices.DeleteFunc(others, func(e entry) bool { return isHidden(e.name()) || !e.folder && r.isPaperwork(e.name()) })
	if len(students) == 0 {
		if s, ok := r.asOneStudent(folder, others, named); ok {
			return []Submission{s}
		}
		if len(others) == 1 && others[0].folder { // it only wraps the class
			return r.class(others[0], false)
		}
	}

	var rows []Submission
	byName := map[string][]upload{}
	for _, e := range others {
		if r.isDownload(e) {
			rows = append(rows, r.class(e, false)...)
			continue
		}
		u := r.plainUpload(e)
		byName[u.student] = append(byName[u.student], u)
	}
	for _, uploads := range byName {
		students = append(students, uploads)
	}
	for _, uploads := range students {
		rows = append(rows, r.student(uploads))
	}
	return rows
}

// asOneStudent reports whether a folder that was taken for a class's is one student's.
func (r *Roster) asOneStudent(folder entry, entries []entry, named bool) (Submission, bool) {
	oneOfSeveral := named && len(r.paths) > 1
	certain := len(entries) == 0 || r.course.OneStudent && !r.isDownload(folder)
	if !certain && !oneOfSeveral && !slices.ContainsFunc(entries, func(e entry) bool { return r.isMainName(e.name()) }) {
		return Submission{}, false
	}
	s := r.student([]upload{r.plainUpload(folder)})
	return s, certain || s.programs <= 1 && (oneOfSeveral || r.isMainName(s.main))
}

// isMainName reports whether a name is that of a source called main, or exactly as the assignment.
func (r *Roster) isMainName(name string) bool {
	called := lettersOf(stem(path.Base(name)))
	return r.course.Language.IsSource(name) && (called == "main" || called == lettersOf(r.course.Assignment))
}

// isDownload reports whether course software has named several students in or below a folder.
func (r *Roster) isDownload(e entry) bool {
	if !e.folder || isHidden(e.name()) {
		return false
	}
	entries, _ := e.list(r.ignored) // the student's row gives the error
	students, others := splitUploads(entries)
	return len(students) > 1 || slices.ContainsFunc(others, r.isDownload)
}

// plainUpload takes an entry for the work of the student that it is named after.
func (r *Roster) plainUpload(e entry) upload {
	u := upload{entry: e, student: r.studentName(e)}
	if !e.folder {
		u.original = e.name()
	}
	return u
}

// studentName makes ann of the folder ann, and of ann.zip, ann.pdf and ann.asm.txt.
func (r *Roster) studentName(e entry) string {
	name := e.name()
	if e.folder && !source.IsZip(name) {
		return name
	}
	if name = stem(name); r.course.Language.IsSource(name) || strings.HasSuffix(name, ".tar") {
		return stem(name)
	}
	return name
}
