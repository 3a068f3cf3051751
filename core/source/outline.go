package source

import (
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/text"
)

// MaxSourceBytes is the size of the largest source file.
const MaxSourceBytes = 8 << 20

// A Language says which files are a processor's sources, and how they refer to each other.
type Language struct {
	// Extensions are in lower case, with the dot.
	Extensions []string
	// Outline reads one source with the language's own lexer.
	Outline func(text string) Outline
	// Main, unless "", is what the main file of a cartridge is called. That file is
	// the whole program, and loads the others as it runs, so Outline may be nil.
	Main string
}

// An Outline is what a source shows without being assembled.
type Outline struct {
	// Includes are the files that it includes, as it names them.
	Includes []string
	// Exports are its global labels.
	Exports []string
	// HasMain and HasKernel say that it has the label main, and an exception handler.
	HasMain, HasKernel bool
}

// IsSource reports whether a file is a source, by its name.
func (l Language) IsSource(name string) bool {
	return !strings.HasPrefix(filepath.Base(name), ".") && slices.Contains(l.Extensions, strings.ToLower(filepath.Ext(name)))
}

// A Source is a file with its text and its outline.
type Source struct {
	File
	Text string
	Outline
	// Included holds the Includes as paths, in the letter case that they really have.
	Included []string

	isLink bool
}

// Scan reads and outlines a source, and finds the files that it includes.
func Scan(file File, language Language) (*Source, error) {
	s, err := Read(file, language)
	if err != nil {
		return nil, err
	}
	for _, name := range s.Includes {
		s.Included = append(s.Included, file.Spell(IncludePath(file.Path, name)))
	}
	return s, nil
}

// Read reads and outlines a source, and leaves Included empty.
func Read(file File, language Language) (*Source, error) {
	if err := file.Check(); err != nil {
		return nil, err
	}
	content, err := file.ReadBytes(MaxSourceBytes)
	if err != nil {
		return nil, err
	}
	s := &Source{File: file}
	s.Text, _ = text.Decode(content)
	if language.Outline != nil {
		s.Outline = language.Outline(s.Text)
	}
	return s, nil
}

// IncludePath returns the path that a name means in an include of a source.
func IncludePath(source, name string) string {
	if name = withSlashes(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(source), name)
}

// Directive returns what follows a word in one of the source's directives.
func (s *Source) Directive(word string) (rest string, found bool) {
	comment, found := Directive(word, core.Source{Name: s.Path, Text: s.Text})
	return comment.Rest, found
}

// Roots returns the paths, within a file's reach, that are to be assembled. It leaves
// out those that name an earlier one again, and those that another includes.
func Roots(within File, paths []string, language Language) []string {
	if len(paths) == 1 {
		return paths
	}
	named, included := map[string]bool{}, map[string]bool{}
	var follow func(path string)
	follow = func(path string) {
		s, err := Scan(within.At(path), language)
		if err != nil {
			return // the assembler reports it
		}
		for _, other := range s.Included {
			if key := RealPath(other); !included[key] {
				included[key] = true
				follow(other)
			}
		}
	}
	var distinct []string
	for _, path := range paths {
		if key := RealPath(path); !named[key] {
			named[key], distinct = true, append(distinct, path)
			follow(path)
		}
	}
	if roots := slices.DeleteFunc(slices.Clone(distinct), func(path string) bool { return included[RealPath(path)] }); len(roots) > 0 {
		return roots
	}
	return distinct // they include each other, as the assembler will say
}

// RealPath returns the one absolute spelling of a path, as far as there is one.
func RealPath(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
