package marking

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/archive"
)

// A course is what tells a class's files from the marker's own.
type course struct {
	names  assignments
	own    map[string]bool // absolute paths that are nobody's submission, such as the driver
	driver string          // its file name, or ""
}

// A discovery finds the submissions below a folder or in a zip. When in doubt it
// marks a file, since a row too many is harmless and a missing student is not.
type discovery struct {
	course
	root     string
	usual    string // see usualName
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
func discover(root string, c course, personal bool, scratch *unpacked) *discovery {
	d := &discovery{
		course: c, root: filepath.Clean(root), scratch: scratch,
		byPath: map[string]*entry{}, classes: map[*folder]bool{}, programs: map[*submission]*entry{},
	}
	tree := d.read(d.root, 0)
	files := tree.all()
	d.crowded = !personal && len(tree.files)+len(tree.children) > 2
	d.gather(tree)
	d.index(files)
	d.usual = d.usualName(files)
	d.findHelpers(files)
	d.findDriverCopies(files)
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
		d.addStudent(tree, folderName(tree.path))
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

func folderName(path string) string {
	if archive.IsZip(path) {
		return stem(path)
	}
	return filepath.Base(path)
}

// addFolder makes the one row of a folder that is named after its student.
func (d *discovery) addFolder(f *folder) *submission {
	return d.addStudent(f, d.studentAt(f.path, folderName(f.path)))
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
	named := slices.DeleteFunc(slices.Clone(programs), func(file *entry) bool { return d.namesNobody(file.path) })
	if d.classes[f] || isNamed(sectionName(), f.path) && (len(programs) == 0 || len(named) > 0) {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(occupied), func(child *folder) bool {
		return isPartName(child.path) && (len(programs) > 0 || len(occupied) == 1 || d.isPersonal(child))
	})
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
	return len(programs) <= 1 || !stranger && (len(named) <= 1 || slices.ContainsFunc(programs, d.isMain))
}

// visit deals with a folder that may be a student's or a section's.
func (d *discovery) visit(f *folder) {
	if d.isPersonal(f) {
		if s := d.addFolder(f); f.path != d.root { // the root comes here only if it was given as one student's
			d.addClassmates(s, f)
		}
		return
	}
	d.visitClass(f)
}

// visitClass deals with a folder in which each file and folder may be another student's.
func (d *discovery) visitClass(f *folder) {
	if f.err != nil {
		d.addFolder(f)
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
			d.addFolder(child)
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
			rows[who] = d.add(file.path, d.studentAt(file.path, stem(file.path)), file)
			d.setProgram(rows[who], file, f.path)
			if f.path != d.root && len(programs) > 1 && !isNamed(sectionName(), f.path) {
				rows[who].Notes = []string{fmt.Sprintf("each program in %s has a row, since it may be a section's folder", folderName(f.path))}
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
	case hasExtension(name, ".lua", ".csv", ".xml", ".json", ".yml", ".in", ".out", ".xlsx", ".jar") || isNamed(courseName(), name):
	case packed && isFolder(filepath.Join(f.path, strings.TrimSuffix(stem(name), ".tar"))):
	case rows[who] != nil && (isSource(name) || strings.HasPrefix(stem(name), rows[who].Student) || !strings.ContainsAny(name, "0123456789")):
		file.owner = rows[who]
		file.owner.Notes = append(file.owner.Notes, "not marked: "+name)
	case packed:
		d.add(file.path, stem(name), file).Problem = cmp.Or(file.problem, "this is an archive; unpack it into a folder of its name")
	case !alone || isSource(stem(name)):
		rows[who] = d.addStray(file, f)
	case !d.namesNobody(name):
		d.notes = append(d.notes, fmt.Sprintf("not marked: %s, since the folder looks like one student's", filepath.ToSlash(file.path)))
	}
}

// addStray gives a row to a file that is not named as a program.
func (d *discovery) addStray(file *entry, f *folder) *submission {
	s := d.add(file.path, d.studentAt(file.path, stem(strings.TrimSuffix(file.path, ".txt"))), file)
	if isMisnamedProgram(file) {
		d.setProgram(s, file, f.path)
		s.Notes = []string{misnamed}
	} else {
		s.Problem = "this is not saved as a program (.asm, .s or .mips)"
	}
	return s
}
