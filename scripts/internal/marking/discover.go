package marking

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/archive"
)

// A discovery finds the submissions below a folder or in a zip. When in doubt it
// marks a file, since a row too many is harmless and a missing student is not.
type discovery struct {
	root     string
	names    assignments
	scratch  *unpacked
	byPath   map[string]*entry // in lower case
	bundles  []*bundle
	classes  map[*folder]bool       // the folders that held bundles
	programs map[*submission]*entry // nil unless it needs a list of the files that it may read
	rows     []*submission
	crowded  bool // the root looks like a class's

	submissions []submission
	notes       []string
}

// discover searches a folder or a zip, which may be one person's if personal is
// set and otherwise is taken for a class's.
func discover(root string, names assignments, personal bool, scratch *unpacked) *discovery {
	d := &discovery{
		root: filepath.Clean(root), names: names, scratch: scratch,
		byPath: map[string]*entry{}, classes: map[*folder]bool{}, programs: map[*submission]*entry{},
	}
	tree := d.read(d.root, 0)
	files := tree.all()
	d.crowded = !personal && len(tree.files)+len(tree.children) > 2
	d.gather(tree)
	d.index(files)
	d.findHelpers(files)
	for _, b := range d.bundles {
		s := d.addStudent(&b.folder, b.student)
		s.Folder = filepath.Dir(b.path)
		if b.late {
			s.Notes = append(s.Notes, "late")
		}
	}
	if personal {
		d.visit(tree)
	} else {
		d.visitClass(tree)
	}
	if len(d.rows) == 0 {
		d.addStudent(tree, folderName(tree))
	}
	d.finish()
	return d
}

func (d *discovery) finish() {
	keys, count := map[*submission]string{}, map[string]int{}
	for _, s := range d.rows {
		keys[s] = sortName(s.Student)
		count[keys[s]]++
	}
	slices.SortFunc(d.rows, func(a, b *submission) int {
		return cmp.Or(strings.Compare(keys[a], keys[b]), strings.Compare(a.Label, b.Label))
	})
	for _, s := range d.rows {
		if file := d.programs[s]; file != nil {
			s.Files = map[string]string{}
			d.reach(s, s.Path, file)
		}
		if slices.Contains(words(s.Student+" "+stem(s.Path)), "late") && !slices.Contains(s.Notes, "late") {
			s.Notes = append(s.Notes, "late")
		}
		if count[keys[s]] > 1 {
			s.Notes = append(s.Notes, "another row has the same name: check whether they are one student's")
		}
		for _, note := range s.Notes {
			d.notes = append(d.notes, s.Label+": "+note)
		}
		d.submissions = append(d.submissions, *s)
	}
}

// add makes a row, whose files nobody else may include.
func (d *discovery) add(path, student string, files ...*entry) *submission {
	s := &submission{Label: filepath.ToSlash(path), Path: path, Student: student}
	for _, file := range files {
		file.owner = s
	}
	d.rows = append(d.rows, s)
	return s
}

func (d *discovery) setProgram(s *submission, file *entry, folder string) {
	s.Label, s.Path, s.Folder, s.Problem = filepath.ToSlash(file.path), file.path, folder, file.problem
	d.programs[s] = file
}

func folderName(f *folder) string {
	if archive.IsZip(f.path) {
		return stem(f.path)
	}
	return filepath.Base(f.path)
}

// contents returns a folder's own programs, and the folders in it that hold any.
func (d *discovery) contents(f *folder) (programs []*entry, occupied []*folder) {
	for _, file := range f.files {
		if isProgram(file) {
			programs = append(programs, file)
		}
	}
	for _, child := range f.children {
		if d.classes[child] || slices.ContainsFunc(child.all(), isProgram) {
			occupied = append(occupied, child)
		}
	}
	return programs, occupied
}

// isPersonal reports whether all in a folder can be taken for one student's.
func (d *discovery) isPersonal(f *folder) bool {
	programs, occupied := d.contents(f)
	if d.classes[f] || isNamed(sectionName(), f.path) {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(occupied), func(child *folder) bool { return isPartName(child.path) })
	switch {
	case len(programs) == 0 && len(occupied) == 1:
		// A folder without a program beside it may be a classmate's.
		return d.isPersonal(occupied[0]) && (isPartName(occupied[0].path) || !slices.ContainsFunc(f.children, func(child *folder) bool {
			return child != occupied[0] && !isPartName(child.path) && !slices.ContainsFunc(child.all(), isHelper)
		}))
	case len(others) > 0:
		return false
	}
	// A second file that is named for the assignment, but for someone else, makes it a section.
	stranger := slices.ContainsFunc(programs, func(file *entry) bool { return d.names.classify(file.known).wanted && !d.isMain(file) })
	return len(programs) <= 1 || !stranger && slices.ContainsFunc(programs, d.isMain)
}

// visit deals with a folder that may be a student's or a section's.
func (d *discovery) visit(f *folder) {
	if d.isPersonal(f) {
		d.noteCompany(d.addStudent(f, folderName(f)), f)
		return
	}
	d.visitClass(f)
}

// visitClass deals with a folder in which each file and folder may be another student's.
func (d *discovery) visitClass(f *folder) {
	if f.err != nil {
		d.addStudent(f, folderName(f))
		return
	}
	programs, occupied := d.contents(f)
	rows := d.addFiles(f, programs)
	// The folder of a lone student, who is checking their own work, may hold anything.
	alone := !d.classes[f] && len(occupied) == 0 && len(programs) == 1 && d.isMain(programs[0])
	for _, child := range f.children {
		files := child.all()
		switch {
		case len(programs) == 0 && len(f.children) == 1 && len(occupied) == 1 && f.path == d.root && d.isWrapper(child):
			d.visitClass(child)
		case d.classes[child] || slices.ContainsFunc(files, isProgram) || isNamed(sectionName(), child.path) && len(files) > 0:
			d.visit(child)
		case isPartName(child.path) || slices.ContainsFunc(files, isHelper) && len(programs) > 0:
		default:
			d.addStudent(child, folderName(child))
		}
	}
	for _, file := range f.files {
		d.accountFor(file, f, rows, len(programs) == 1 && !d.classes[f], alone)
	}
}

// isWrapper reports whether the only folder of a download is more likely the class's than a student's.
func (d *discovery) isWrapper(f *folder) bool {
	programs, _ := d.contents(f)
	return len(programs) > 2 || len(programs) > 0 && !slices.ContainsFunc(programs, d.isMain) && len(f.files) > 1
}

// addFiles gives each program of a flat folder a row, but for a student's work
// for another assignment. It returns the rows by person.
func (d *discovery) addFiles(f *folder, programs []*entry) map[string]*submission {
	rows, named := map[string]*submission{}, map[string]bool{}
	for _, file := range programs {
		if d.names.classify(file.path).wanted {
			named[d.person(file.path)] = true
		}
	}
	for _, file := range programs {
		if who := d.person(file.path); !d.names.classify(file.path).other || !named[who] {
			rows[who] = d.add(file.path, stem(file.path), file)
			d.setProgram(rows[who], file, f.path)
			if f.path != d.root && len(programs) > 1 && !isNamed(sectionName(), f.path) {
				rows[who].Notes = []string{fmt.Sprintf("each program in %s has a row, since it may be a section's folder", folderName(f))}
			}
		}
	}
	return rows
}

// accountFor gives a row or a note to a file of a flat folder that has neither.
func (d *discovery) accountFor(file *entry, f *folder, rows map[string]*submission, lone, alone bool) {
	if file.owner != nil {
		return
	}
	name, who := filepath.Base(file.path), d.person(file.path)
	packed := hasExtension(name, ".zip", ".tar", ".gz", ".tgz", ".rar", ".7z")
	switch {
	case file.helper && (lone || f.path != d.root || d.classes[f] || !isSource(name)):
		d.notes = append(d.notes, fmt.Sprintf("not marked: %s, since another file includes it", filepath.ToSlash(file.path)))
	case file.helper:
		s := d.add(file.path, stem(name)) // anyone may still include it
		s.Folder, s.Notes = f.path, []string{"another file includes it, so it may be the course's"}
		d.programs[s] = file
	case hasExtension(name, ".lua", ".csv", ".xml", ".json", ".in", ".out", ".xlsx", ".jar", ".md") || isNamed(courseName(), name):
	case packed && isFolder(filepath.Join(f.path, strings.TrimSuffix(stem(name), ".tar"))):
	case rows[who] != nil && (isSource(name) || strings.HasPrefix(stem(name), rows[who].Student) || !strings.ContainsAny(name, "0123456789")):
		file.owner = rows[who]
		file.owner.Notes = append(file.owner.Notes, "not marked: "+name)
	case packed:
		d.add(file.path, stem(name), file).Problem = cmp.Or(file.problem, "this is an archive; unpack it into a folder of its name")
	case !alone || isSource(stem(name)):
		s := d.add(file.path, stem(strings.TrimSuffix(name, ".txt")), file)
		s.Problem, rows[who] = "this is not saved as a program (.asm, .s or .mips)", s
	}
}
