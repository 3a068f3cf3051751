package source

import (
	"iter"
	"path/filepath"
	"strings"
	"unicode"

	"minebus/core"
	"minebus/core/text"
)

// DirectivePrefix begins a comment of the form "minebus: WORD REST", in any letter case.
const DirectivePrefix = "minebus:"

// A Comment is what follows the first "#" of a line. In a Lua file it is what
// follows "--" on a line of its own.
type Comment struct {
	Source string
	Line   int
	Text   string
	// Word is "" unless it is a directive, and is in lower case.
	Word, Rest string
}

// Comments yields the comments of some sources.
func Comments(sources ...core.Source) iter.Seq[Comment] {
	return func(yield func(Comment) bool) {
		for _, source := range sources {
			number, isLua := 0, strings.EqualFold(filepath.Ext(source.Name), ".lua")
			for line := range strings.Lines(source.Text) {
				number++
				_, comment, found := strings.Cut(line, "#")
				if isLua {
					comment, found = strings.CutPrefix(strings.TrimSpace(line), "--")
				}
				if !found {
					continue
				}
				word, rest := parseDirective(text.Legible(comment))
				if !yield(Comment{source.Name, number, comment, word, rest}) {
					return
				}
			}
		}
	}
}

// Directives yields the directives that have a word.
func Directives(word string, sources ...core.Source) iter.Seq[Comment] {
	return func(yield func(Comment) bool) {
		for comment := range Comments(sources...) {
			if comment.Word == word && !yield(comment) {
				return
			}
		}
	}
}

// Directive returns the first directive that has a word.
func Directive(word string, sources ...core.Source) (_ Comment, found bool) {
	for comment := range Directives(word, sources...) {
		return comment, true
	}
	return Comment{}, false
}

// MayBeProse reports whether the prefix has capitals, as in "Minebus: device
// drivers". Such a directive that cannot be obeyed is no error.
func (c Comment) MayBeProse() bool { return !strings.Contains(c.Text, DirectivePrefix) }

// CutWord splits a text after its first word, which it returns in lower case.
func CutWord(line string) (word, rest string) {
	line = strings.TrimSpace(line) + " "
	end := strings.IndexFunc(line, unicode.IsSpace)
	return strings.ToLower(line[:end]), strings.TrimSpace(line[end:])
}

func parseDirective(line string) (word, rest string) {
	line = strings.TrimLeft(line, "# \t\u00a0")
	if len(line) < len(DirectivePrefix) || !strings.EqualFold(line[:len(DirectivePrefix)], DirectivePrefix) {
		return "", ""
	}
	return CutWord(line[len(DirectivePrefix):])
}
