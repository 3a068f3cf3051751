package marking

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

func isProgram(file *entry) bool { return isSource(file.path) && !file.helper }

const misnamed = "marked, though it is not named .asm, .s or .mips"

// isMisnamedProgram reports whether a file is assembly that was saved as text or without an extension.
func isMisnamedProgram(file *entry) bool {
	return hasExtension(file.path, "", ".txt") && !file.helper && !isNamed(courseName(), file.known) && file.outline().isMostlyCode()
}

func isHelper(file *entry) bool { return file.helper }

// rank says how likely a program is to be the one that its student meant.
func (d *discovery) rank(file *entry) int {
	switch name := d.names.classify(file.known); {
	case name.wanted && isStale(file):
		return 4
	case name.wanted:
		return 5
	case name.other:
		return 0
	case isStale(file) || isPartName(file.known):
		return 1
	case d.isMain(file):
		return 3
	}
	return 2
}

// addStudent makes the one row of a folder that is known to be one student's.
func (d *discovery) addStudent(f *folder, student string) *submission {
	files := f.all()
	programs := slices.DeleteFunc(slices.Clone(files), func(file *entry) bool {
		plain, _ := withoutCopyNumber(file.known)
		latest := d.byPath[strings.ToLower(plain)]
		return !isProgram(file) || latest != nil && latest.helper
	})
	s := d.add(f.path, student, files...)
	unread := f.errors()
	if len(programs) == 0 {
		programs = slices.DeleteFunc(slices.Clone(files), func(file *entry) bool { return !isMisnamedProgram(file) })
	}
	if len(programs) == 0 {
		s.Problem = cmp.Or(strings.Join(unread, "; "), noProgram(files))
		return s
	}
	s.Notes = unread
	order := func(a, b *entry) int {
		_, copyA := withoutCopyNumber(a.known)
		_, copyB := withoutCopyNumber(b.known)
		return cmp.Or(d.rank(b)-d.rank(a), b.version.compare(a.version),
			strings.Count(a.known, string(filepath.Separator))-strings.Count(b.known, string(filepath.Separator)), copyB-copyA)
	}
	slices.SortStableFunc(programs, func(a, b *entry) int {
		return cmp.Or(order(a, b), b.outline().instructions-a.outline().instructions)
	})
	chosen := programs[0]
	d.setProgram(s, chosen, f.path)
	if !f.packed && chosen.known == chosen.path && !slices.ContainsFunc(files, isUnpacked) {
		d.programs[s], s.Problem = nil, "" // the folder itself confines it
	}
	if !isSource(chosen.path) {
		s.Notes = append(s.Notes, misnamed)
	}
	if len(programs) > 1 {
		reason := "it is named as the program"
		mine, _ := withoutCopyNumber(filepath.Base(chosen.known))
		next, _ := withoutCopyNumber(filepath.Base(programs[1].known))
		switch {
		case d.rank(chosen) != d.rank(programs[1]):
		case mine == next && (chosen.version != programs[1].version || filepath.Dir(chosen.known) == filepath.Dir(programs[1].known)):
			reason = "it is the latest"
		case mine == next && order(chosen, programs[1]) != 0:
			reason = "the other is in a folder below"
		default:
			reason = "a guess: check which was meant"
		}
		s.Notes = append(s.Notes, fmt.Sprintf("marked %s (%s); not marked: %s", filepath.Base(chosen.path), reason, listNames(programs[1:])))
	}
	return s
}

// addClassmates gives rows to the papers in a folder that only its lone program made
// look like one student's, since in a small section they would be classmates'.
func (d *discovery) addClassmates(s *submission, f *folder) {
	program := d.byPath[strings.ToLower(s.Path)]
	if program == nil || d.isMain(program) || d.namesNobody(program.path) {
		return
	}
	home := d.person(f.path)
	isOwn := func(who string) bool { return home != "" && strings.Contains(who, home) }
	if isOwn(d.person(program.path)) {
		return
	}
	for _, file := range f.files {
		who := d.person(file.path)
		isPaper := hasExtension(file.path, "", ".pdf", ".txt", ".doc", ".docx", ".odt", ".rtf", ".pages", ".rar", ".7z", ".gz", ".tgz", ".tar")
		if isPaper && !file.helper && !d.namesNobody(file.path) && !isOwn(who) && !strings.HasPrefix(who, d.person(program.path)) {
			mate := d.addStray(file, f)
			mate.Notes = append(mate.Notes, fmt.Sprintf("it has a row, since %s may be a section's folder", folderName(f.path)))
		}
	}
}

func isUnpacked(file *entry) bool { return file.disk != "" && file.disk != file.path }

func (f *folder) errors() (all []string) {
	if f.err != nil {
		all = append(all, f.err.Error())
	}
	for _, child := range f.children {
		all = append(all, child.errors()...)
	}
	return all
}

func noProgram(files []*entry) string {
	problem := "there is no program (.asm, .s or .mips) in this submission"
	if len(files) > 0 {
		problem += ", only " + listNames(files)
	}
	return problem
}

func listNames(files []*entry) string {
	const listed = 5
	var names []string
	for _, file := range files[:min(len(files), listed)] {
		names = append(names, filepath.Base(file.path))
	}
	if len(files) > listed {
		names = append(names, "...")
	}
	return strings.Join(names, ", ")
}
