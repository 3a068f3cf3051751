package marking

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"minebus/core/cli"
)

// A folder is a folder below the one that was named, without its junk.
type folder struct {
	path     string
	sources  []string
	others   []string // files that are no sources
	children []*folder
	err      error
}

// A discovery finds the submissions below a folder. When in doubt it marks a
// file, since a row too many is harmless and a missing student is not.
type discovery struct {
	root        string
	names       assignments
	included    map[string]bool // by path in lower case
	submissions []submission
	notes       []string
}

// discover searches a folder, which is one person's if personal is set and
// otherwise may be a whole class's.
func discover(root string, names assignments, personal bool) *discovery {
	d := &discovery{root: filepath.Clean(root), names: names, included: map[string]bool{}}
	tree := d.read(d.root, 0)
	d.visit(tree, personal)
	if len(d.submissions) == 0 {
		d.missing(tree)
	}
	slices.SortFunc(d.submissions, func(a, b submission) int { return strings.Compare(a.Label, b.Label) })
	d.confine()
	return d
}

func (d *discovery) read(path string, depth int) *folder {
	entries, err := os.ReadDir(path)
	f := &folder{path: path, err: err}
	for _, entry := range entries {
		name, child := entry.Name(), filepath.Join(path, entry.Name())
		switch {
		case strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX":
		case entry.IsDir() || depth == 0 && entry.Type() == fs.ModeSymlink && isFolder(child): // deeper links are students' own
			f.children = append(f.children, d.read(child, depth+1))
		case isSource(name):
			f.sources = append(f.sources, child)
			if entry.Type().IsRegular() {
				d.noteIncludes(child)
			}
		default:
			f.others = append(f.others, child)
		}
	}
	return f
}

var (
	includeLine = regexp.MustCompile(`(?im)^[ \t]*\.include[ \t]*"([^"\n]+)"`)
	mainLabel   = regexp.MustCompile(`(?m)^[ \t]*main[ \t]*:`)
)

// readSource returns "" for a file that cannot be read, which the assembler reports.
func readSource(path string) string {
	const largest = 8 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	source, _ := cli.File{Path: path}.ReadText(largest)
	return source
}

func (d *discovery) noteIncludes(path string) {
	source := readSource(path)
	if !strings.Contains(strings.ToLower(source), ".include") {
		return
	}
	relative, _ := filepath.Rel(d.root, path)
	reach := d.root
	if top, _, nested := strings.Cut(relative, string(filepath.Separator)); nested {
		reach = filepath.Join(d.root, top)
	}
	for _, match := range includeLine.FindAllStringSubmatch(source, -1) {
		target := filepath.Join(filepath.Dir(path), filepath.FromSlash(strings.ReplaceAll(match[1], `\`, "/")))
		if within(reach, target) && !strings.EqualFold(filepath.Base(target), filepath.Base(path)) {
			d.included[strings.ToLower(target)] = true
		}
	}
}

func (d *discovery) isIncluded(path string) bool { return d.included[strings.ToLower(path)] }

// isHelper reports whether a source is only a part of another program.
func (d *discovery) isHelper(path string) bool {
	return d.isIncluded(path) && !d.names.classify(path).wanted && !mainLabel.MatchString(readSource(path))
}

// any reports whether a folder or one below it passes a test.
func (f *folder) any(test func(*folder) bool) bool {
	return test(f) || slices.ContainsFunc(f.children, func(child *folder) bool { return child.any(test) })
}

func (d *discovery) hasPrograms(f *folder) bool {
	return slices.ContainsFunc(f.sources, func(path string) bool { return !d.isHelper(path) })
}

func (d *discovery) hasHelpers(f *folder) bool {
	return slices.ContainsFunc(f.sources, d.isIncluded) || slices.ContainsFunc(f.others, d.isIncluded)
}

func (d *discovery) visit(f *folder, personal bool) {
	chosen := d.choose(slices.DeleteFunc(slices.Clone(f.sources), d.isHelper), personal)
	for _, path := range chosen {
		d.submissions = append(d.submissions, submission{Label: filepath.ToSlash(path), Path: path, Folder: f.path})
	}
	if !personal {
		d.accountForHelpers(f, len(chosen))
	}
	var empty []*folder
	occupied := 0
	for _, child := range f.children {
		if child.any(d.hasPrograms) {
			occupied++
			d.visit(child, true)
		} else if !child.any(d.hasHelpers) || len(chosen) == 0 && f.path == d.root && !personal {
			empty = append(empty, child)
		}
	}
	// In a class each folder is a student's; a student's own may hold anything.
	if !personal || len(chosen) == 0 && occupied > 1 {
		for _, child := range empty {
			d.missing(child)
		}
		d.reportStrays(f)
	}
}

// accountForHelpers deals with the included sources of a flat folder, any of
// which may be a student's whole program. Beside a lone program they are taken
// for its parts.
func (d *discovery) accountForHelpers(f *folder, programs int) {
	for _, path := range f.sources {
		switch label := filepath.ToSlash(path); {
		case !d.isHelper(path):
		case programs == 1:
			d.notes = append(d.notes, fmt.Sprintf("not marked: %s, since another file includes it", label))
		default:
			d.submissions = append(d.submissions, submission{Label: label, Path: path, Folder: f.path})
		}
	}
}

// choose picks the files to mark among the programs of one folder.
func (d *discovery) choose(programs []string, personal bool) []string {
	owners := map[string]bool{} // of the files that are named for the assignment
	for _, path := range programs {
		if name := d.names.classify(path); name.wanted {
			owners[name.owner] = true
		}
	}
	return slices.DeleteFunc(programs, func(path string) bool {
		switch name := d.names.classify(path); {
		case name.wanted:
			return false
		case name.other && owners[name.owner]:
			return true
		case personal && len(owners) == 1:
			d.notes = append(d.notes, fmt.Sprintf("not marked: %s, since another file beside it is named for %s", filepath.ToSlash(path), d.names.wanted))
			return true
		}
		return false
	})
}

func (d *discovery) missing(f *folder) {
	const listed = 5
	var held []string
	f.any(func(f *folder) bool {
		for _, path := range slices.Concat(f.sources, f.others) {
			held = append(held, filepath.Base(path))
		}
		return false
	})
	problem := "there is no program (.asm, .s or .mips) in this folder"
	if len(held) > listed {
		held = append(held[:listed], "...")
	}
	if f.err != nil {
		problem = f.err.Error()
	} else if len(held) > 0 {
		problem += ", only " + strings.Join(held, ", ")
	}
	d.unusable(f.path, problem)
}

// reportStrays reports the files that are someone's work, but cannot be marked as they are.
func (d *discovery) reportStrays(f *folder) {
	for _, path := range f.others {
		unpacked := filepath.Join(f.path, strings.TrimSuffix(stem(path), ".tar"))
		if hasExtension(path, ".zip", ".tar", ".gz", ".tgz", ".rar", ".7z") && !isFolder(unpacked) {
			d.unusable(path, "this is an archive; unpack it into a folder of its name")
		} else if isSource(stem(path)) && hasExtension(path, ".txt", ".rtf", ".pdf", ".docx") {
			d.unusable(path, "this is not saved as a program (.asm, .s or .mips)")
		}
	}
}

func (d *discovery) unusable(path, problem string) {
	d.submissions = append(d.submissions, submission{Label: filepath.ToSlash(path), Path: path, Problem: problem})
}

// confine settles what each submission may include. Its folder is the largest
// below the root that holds nobody else's, so that src/ can reach ../lib/.
func (d *discovery) confine() {
	count := map[string]int{} // of the submissions in or below a folder
	for _, s := range d.submissions {
		for path := filepath.Dir(s.Path); path != d.root && path != filepath.Dir(path); path = filepath.Dir(path) {
			count[path]++
		}
	}
	var private []string
	for _, s := range d.submissions {
		if !d.isHelper(s.Path) {
			private = append(private, s.Path)
		}
	}
	for i := range d.submissions {
		s := &d.submissions[i]
		if s.Folder == d.root {
			s.Others = slices.DeleteFunc(slices.Clone(private), func(path string) bool { return path == s.Path })
		}
		for s.Folder != "" && s.Folder != d.root && count[filepath.Dir(s.Folder)] == 1 {
			s.Folder = filepath.Dir(s.Folder)
		}
	}
}
