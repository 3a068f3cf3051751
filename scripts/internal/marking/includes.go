package marking

import (
	"path/filepath"
	"strings"

	"minebus/core/cli"
	"minebus/core/text"
)

const largestSource = 8 << 20

var (
	includeLine = text.Pattern(`(?i)\.include[ \t,]*"([^"\n]+)"`)
	labelled    = text.Pattern(`^([\w.$]+)[ \t]*:[ \t]*`)
)

// An outline is what a glance at a source shows.
type outline struct {
	includes     []string
	lines        int  // that hold more than a comment, a label or a directive
	instructions int  // outside macros
	main         bool // it has that label
	runsFromTop  bool // its first instruction has no label, so nothing can call it
}

// outline is empty for a file that cannot be read, which the assembler reports.
func (e *entry) outline() *outline {
	if e.source != nil {
		return e.source
	}
	o := &outline{}
	e.source = o
	if e.disk == "" {
		return o
	}
	source, _ := cli.File{Path: e.disk}.ReadText(largestSource)
	source, _ = text.Decode([]byte(source)) // as the assembler reads it
	inMacro, hasLabel := false, false
	for _, line := range strings.FieldsFunc(source, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		if m := includeLine().FindStringSubmatch(line); m != nil && line[0] != '#' {
			o.includes = append(o.includes, filepath.FromSlash(strings.ReplaceAll(m[1], `\`, "/")))
		}
		line, _, _ = strings.Cut(line, "#")
		if m := labelled().FindStringSubmatch(line); m != nil {
			o.main, hasLabel, line = o.main || m[1] == "main", true, line[len(m[0]):]
		}
		if line != "" && line[0] != '.' && !inMacro {
			o.lines++
		}
		switch {
		case strings.HasPrefix(line, ".macro"), strings.HasPrefix(line, ".end_macro"):
			inMacro = line[1] == 'm'
		case strings.HasPrefix(line, ".text"):
			hasLabel = false
		case !inMacro && !strings.HasPrefix(line, ".") && (strings.Contains(line, "$") || strings.HasPrefix(line, "syscall")):
			o.runsFromTop = o.runsFromTop || o.instructions == 0 && !hasLabel
			o.instructions++
		}
	}
	return o
}

// isMostlyCode tells a program from a paper that quotes one.
func (o *outline) isMostlyCode() bool { return 3*o.instructions > 2*o.lines }

// index lets the latest version of an upload answer to the name without a copy number.
func (d *discovery) index(files []*entry) {
	for _, file := range files {
		keys := []string{file.known}
		if plain, _ := withoutCopyNumber(file.known); file.owner != nil {
			keys = append(keys, plain, file.path)
		}
		for _, key := range keys {
			key = strings.ToLower(key)
			if old := d.byPath[key]; old == nil || file.version.compare(old.version) > 0 {
				d.byPath[key] = file
			}
		}
	}
}

// resolve returns the file that an .include names, or nil.
func (d *discovery) resolve(from *entry, name string) *entry {
	if file := d.byPath[strings.ToLower(filepath.Join(filepath.Dir(from.known), name))]; file != nil {
		return file
	}
	return d.byPath[strings.ToLower(filepath.Join(filepath.Dir(from.path), name))]
}

// findHelpers flags the included files, but for those that may be someone else's whole program.
func (d *discovery) findHelpers(files []*entry) {
	for _, file := range files {
		if !isSource(file.path) {
			continue
		}
		for _, name := range file.outline().includes {
			if target := d.resolve(file, name); target != nil && target != file && d.isPartOf(target, file) {
				target.helper = true
			}
		}
	}
}

// findDriverCopies flags the course's driver where a student has handed it in beside their own work.
func (d *discovery) findDriverCopies(files []*entry) {
	isCopy := func(file *entry) bool { return strings.EqualFold(filepath.Base(file.known), d.driver) }
	hasWork := map[string]bool{} // by folder
	for _, file := range files {
		if isProgram(file) && !isCopy(file) {
			hasWork[filepath.Dir(file.known)] = true
		}
	}
	for _, file := range files {
		if isCopy(file) && hasWork[filepath.Dir(file.known)] {
			file.helper = true
		}
	}
}

func (d *discovery) isPartOf(target, file *entry) bool {
	here, there := filepath.Dir(file.known), filepath.Dir(target.known)
	const fewest = 3 // instructions of a program that does more than hand over to another
	o, by := target.outline(), file.outline()
	substantial := by.instructions >= fewest
	shared := here == d.root && d.crowded || isNamed(sectionName(), here)
	switch {
	case here != there && !isPartName(there) && !within(there, here) && (!within(here, there) || here == d.root && d.crowded):
		return within(here, there) && !o.main && (o.instructions == 0 || substantial && !o.runsFromTop)
	case d.names.classify(target.known).wanted:
		return !shared && !o.main && substantial && d.isMain(file) && !d.isMain(target)
	case file.owner != nil:
		return within(here, there) || target.owner == nil && !o.main
	case !shared && d.isMain(file):
		return true
	case shared:
		return !o.main && (o.instructions == 0 || substantial && !o.runsFromTop)
	}
	return !o.main && (o.instructions == 0 || substantial) || len(by.includes) > 1 && !substantial
}

// reach lists what a submission may read, by the paths that the assembler will
// ask for. It grows with the submission's includes and not with the class.
func (d *discovery) reach(s *submission, path string, file *entry) {
	const most = 1000
	key := strings.ToLower(path)
	if _, seen := s.Files[key]; seen || len(s.Files) > most {
		return
	}
	if file == nil {
		s.Files[key] = ""
		return
	}
	if file.owner != s && (file.owner != nil || !within(s.Folder, file.path)) {
		return
	}
	s.Files[key] = file.disk
	for _, name := range file.outline().includes {
		d.reach(s, filepath.Join(filepath.Dir(path), name), d.resolve(file, name))
	}
}
