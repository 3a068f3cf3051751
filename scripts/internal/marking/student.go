package marking

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"minebus/core/text"
)

// These match the words of a name, joined.
var (
	sectionName = text.Pattern(`^((sec|section|class|tutorial|recitation)(\d*|[a-z])|s\d|downloads?|submissions)$`)
	partName    = text.Pattern(`^(src|source|code|libs?|inc|includes?|common|shared|macros|utils?|old|backups?|tests?|docs?|reports?|images?|screenshots?|v\d+)$`)
	courseName  = text.Pattern(`^(readme|notes|roster|licen[cs]e|makefile|marks|grades|index|rubric|spec|handout)$`)
	fillerWord  = text.Pattern(`^(v?\d{1,2}|late|final|copy|new|old|fixed|my|report|writeup|asm)$`)
)

func isNamed(pattern *regexp.Regexp, path string) bool {
	return pattern.MatchString(strings.Join(words(stem(path)), ""))
}

func isPartName(path string) bool { return isNamed(partName(), path) }

// person is what is left of a name without the assignment, versions and the like.
func (d *discovery) person(path string) string {
	name := strings.Join(slices.DeleteFunc(words(stem(path)), fillerWord().MatchString), "")
	longest := ""
	for _, assignment := range append([]string{d.names.wanted}, d.names.known...) {
		assignment = strings.Join(slices.DeleteFunc(words(assignment), fillerWord().MatchString), "")
		if len(assignment) > len(longest) && strings.Contains(name, assignment) {
			longest = assignment
		}
	}
	return strings.Replace(name, longest, "", 1)
}

// isMain reports whether a file's name says that its folder is one student's, and it the program.
func (d *discovery) isMain(file *entry) bool {
	who, home := d.person(file.known), strings.Join(words(filepath.Base(filepath.Dir(file.known))), "")
	if d.names.classify(file.known).wanted {
		return strings.Contains(home, who)
	}
	return strings.EqualFold(stem(file.known), "main") || who != "" && who == home
}

func isProgram(file *entry) bool { return isSource(file.path) && !file.helper }

func isHelper(file *entry) bool { return file.helper }

// rank says how likely a program is to be the one that its student meant.
func (d *discovery) rank(file *entry) int {
	switch name := d.names.classify(file.known); {
	case name.wanted:
		return 3
	case name.other:
		return 0
	case d.isMain(file):
		return 2
	}
	return 1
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
	if len(programs) > 1 {
		reason := "it is named as the program"
		mine, _ := withoutCopyNumber(filepath.Base(chosen.known))
		next, _ := withoutCopyNumber(filepath.Base(programs[1].known))
		switch {
		case mine == next && (chosen.version != programs[1].version || filepath.Dir(chosen.known) == filepath.Dir(programs[1].known)):
			reason = "it is the latest"
		case mine == next && order(chosen, programs[1]) != 0:
			reason = "the other is in a folder below"
		case d.rank(chosen) == d.rank(programs[1]):
			reason = "a guess: check which was meant"
		}
		s.Notes = append(s.Notes, fmt.Sprintf("marked %s (%s); not marked: %s", filepath.Base(chosen.path), reason, listNames(programs[1:])))
	}
	return s
}

// noteCompany names the other files of a folder that only its lone program made
// look like one student's, since in a small section they would be classmates'.
func (d *discovery) noteCompany(s *submission, f *folder) {
	program := d.byPath[strings.ToLower(s.Path)]
	if program == nil || d.isMain(program) {
		return
	}
	others := slices.DeleteFunc(slices.Clone(f.files), func(file *entry) bool {
		who := d.person(file.path)
		return isProgram(file) || who == "" || who == d.person(s.Path) || isPartName(file.path) || isNamed(courseName(), file.path)
	})
	if len(others) > 0 {
		s.Notes = append(s.Notes, "taken for this student's too: "+listNames(others))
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

// sortName ignores case and accents, so that Émile comes before Zoe.
func sortName(student string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(student))
}
