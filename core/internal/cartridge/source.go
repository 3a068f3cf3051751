package cartridge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/comments"
	"minebus/core/text"
)

// A Source is what a glance at a source file tells, without assembling it.
type Source struct {
	Path, Text string

	inner              string // its path in a cartridge
	includes, exports  []string
	hasMain, hasKernel bool
	isLink             bool
}

var (
	includeLine = text.Pattern(`(?i)^\s*(?:[\w.$]+\s*:\s*)*\.include\s*"([^"]+)"`)
	exportLine  = text.Pattern(`(?i)^[^"]*\.globa?l\s(.*)`)
	mainLine    = text.Pattern(`^\s*(?:\.text\s+)?main\s*:`)
)

// IsSource reports whether a file is a source, by its name.
func IsSource(name string) bool {
	return !strings.HasPrefix(filepath.Base(name), ".") && slices.Contains([]string{".asm", ".s"}, strings.ToLower(filepath.Ext(name)))
}

// Scan glances at a source.
func Scan(path, content string) *Source {
	s := &Source{Path: path, Text: content}
	for line := range strings.Lines(content) {
		code, _, _ := strings.Cut(line, "#")
		lower := strings.ToLower(code)
		switch {
		case strings.Contains(lower, ".include"):
			if match := includeLine().FindStringSubmatch(line); match != nil {
				s.includes = append(s.includes, s.resolve(match[1]))
			}
		case strings.Contains(lower, ".glob"):
			if match := exportLine().FindStringSubmatch(code); match != nil {
				s.exports = append(s.exports, strings.Fields(strings.ReplaceAll(match[1], ",", " "))...)
			}
		case strings.Contains(lower, ".ktext"):
			s.hasKernel = true
		case strings.Contains(code, "main"):
			s.hasMain = s.hasMain || mainLine().MatchString(code)
		}
	}
	return s
}

func (s *Source) resolve(written string) string {
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(s.Path), path)
}

// Says returns what follows a word in a "# minebus:" comment.
func (s *Source) Says(word string) (rest string, found bool) {
	comment, found := comments.First(word, core.Source{Text: s.Text})
	return comment.Rest, found
}

// Once returns paths on disk without those that name an earlier one again, or
// a file that another includes.
func Once(paths []string) []string {
	var named, included fileSet
	var kept []string
	for _, path := range paths {
		if added := named.add(path); added {
			kept = append(kept, path)
			included.addIncludes(path)
		}
	}
	if alone := slices.DeleteFunc(slices.Clone(kept), included.has); len(alone) > 0 {
		return alone
	}
	return kept // they include each other, as the assembler will say
}

type fileSet []os.FileInfo

func (set *fileSet) has(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(*set, func(other os.FileInfo) bool { return os.SameFile(info, other) })
}

func (set *fileSet) add(path string) (added bool) {
	info, err := os.Stat(path)
	if err != nil || set.has(path) {
		return false
	}
	*set = append(*set, info)
	return true
}

func (set *fileSet) addIncludes(path string) {
	const largest = 8 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return
	}
	content, _ := os.ReadFile(path) // the assembler reports the error
	decoded, _ := text.Decode(content)
	for _, include := range Scan(path, decoded).includes {
		if added := set.add(include); added {
			set.addIncludes(include)
		}
	}
}
