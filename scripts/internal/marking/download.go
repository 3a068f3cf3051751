package marking

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"minebus/core/text"
)

var (
	canvasName = text.Pattern(`^(.*?)_((?i:late)_)?(\d{3,})_(?:(\d{3,})_(.+)|((?:text|link)\.html))$`)
	// Canvas names no student when marking is anonymous, but gives each a code.
	anonymousName = text.Pattern(`^()(LATE_)?(anon_[[:alnum:]]{5})_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	moodleName    = text.Pattern(`^(.+?)_+(?:(\d+)_)?assignsubmission_[a-z]+_?(.*)$`)
	copyNumber    = text.Pattern(`(?:-(\d{1,3})| ?\((\d{1,3})\))(\.\w+)?$`)
)

// A version orders a student's files by upload, and then by copy number.
type version [2]int

func (v version) compare(w version) int { return slices.Compare(v[:], w[:]) }

// An upload is what Canvas or Moodle put in the name of a file or folder.
type upload struct {
	student, id, original string
	late                  bool
	number                int
}

func parseUpload(path string) (u upload, ok bool) {
	if m := moodleName().FindStringSubmatch(filepath.Base(path)); m != nil {
		return upload{student: m[1], id: m[2], original: m[3]}, true
	}
	m := anonymousName().FindStringSubmatch(filepath.Base(path))
	if m == nil {
		m = canvasName().FindStringSubmatch(filepath.Base(path))
	}
	if m == nil {
		return u, false
	}
	number, _ := strconv.Atoi(m[4])
	return upload{student: cmp.Or(m[1], m[3]), late: m[2] != "", id: m[3], number: number, original: m[5] + m[6]}, true
}

// withoutCopyNumber makes game.asm and 2 of game-2.asm or game (2).asm.
func withoutCopyNumber(path string) (string, int) {
	m := copyNumber().FindStringSubmatch(path)
	if m == nil {
		return path, 0
	}
	number, _ := strconv.Atoi(m[1] + m[2])
	return strings.TrimSuffix(path, m[0]) + m[3], number
}

// A bundle is all that course software filed under one student.
type bundle struct {
	folder
	student string
	late    bool
}

// gather takes the uploads out of a folder and those below it, and bundles them by student.
func (d *discovery) gather(f *folder) {
	byStudent := map[string]*bundle{}
	add := func(path string, files []*entry) *bundle {
		u, ok := parseUpload(path)
		if !ok {
			return nil
		}
		key := u.student + "_" + u.id
		if byStudent[key] == nil {
			byStudent[key] = &bundle{folder: folder{path: path}, student: u.student}
			d.bundles = append(d.bundles, byStudent[key])
			d.classes[f] = true
		}
		b := byStudent[key]
		b.late = b.late || u.late
		for _, file := range files {
			file.known = filepath.Join(f.path, key, u.original, strings.TrimPrefix(file.path, path))
			_, zipCopy := withoutCopyNumber(filepath.Dir(file.known))
			_, fileCopy := withoutCopyNumber(file.known)
			file.version, file.owner = version{u.number, cmp.Or(zipCopy, fileCopy)}, &submission{}
		}
		return b
	}
	if !d.sharesPrefix(f.files) {
		f.files = slices.DeleteFunc(f.files, func(file *entry) bool {
			b := add(file.path, []*entry{file})
			if b != nil {
				b.files = append(b.files, file)
			}
			return b != nil
		})
	}
	f.children = slices.DeleteFunc(f.children, func(child *folder) bool {
		b := add(child.path, child.all())
		if b == nil {
			d.gather(child)
			d.classes[f] = d.classes[f] || d.classes[child]
		} else {
			b.children = append(b.children, child)
		}
		return b != nil
	})
}

// sharesPrefix tells cs_447_2024_ann.asm and cs_447_001_bob.asm from Canvas's names. By those
// they would be one student's, with one upload's number twice or with whole programs under several names.
func (d *discovery) sharesPrefix(files []*entry) bool {
	numbers, students, people, count := map[int]bool{}, map[string]bool{}, map[string]bool{}, 0
	for _, file := range files {
		u, _ := parseUpload(file.path)
		if u.number == 0 {
			continue
		}
		numbers[u.number], students[u.student+u.id] = true, true
		count++
		if isSource(file.path) && !d.namesNobody(u.original) && (file.outline().main || file.outline().runsFromTop) {
			people[d.person(u.original)] = true
		}
	}
	return count > 1 && len(students) == 1 && (len(numbers) == 1 || len(people) > 1)
}
