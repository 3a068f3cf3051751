// Package comments reads the "#" comments of a program, among which those of the
// form "# minebus: WORD REST" are directives.
package comments

import (
	"iter"
	"strings"
	"unicode"

	"minebus/core"
)

// Prefix begins a directive, in any letter case.
const Prefix = "minebus:"

// A Comment is what follows the first "#" of a line.
type Comment struct {
	Source string
	Line   int
	Text   string
	// Word is "" unless it is a directive, and is in lower case.
	Word, Rest string
}

// All yields the comments of some sources.
func All(sources ...core.Source) iter.Seq[Comment] {
	return func(yield func(Comment) bool) {
		for _, source := range sources {
			number := 0
			for line := range strings.Lines(source.Text) {
				number++
				_, text, found := strings.Cut(line, "#")
				if !found {
					continue
				}
				word, rest := directive(text)
				if !yield(Comment{source.Name, number, text, word, rest}) {
					return
				}
			}
		}
	}
}

// Saying yields the directives that have a word.
func Saying(word string, sources ...core.Source) iter.Seq[Comment] {
	return func(yield func(Comment) bool) {
		for comment := range All(sources...) {
			if comment.Word == word && !yield(comment) {
				return
			}
		}
	}
}

// First returns the first directive that has a word.
func First(word string, sources ...core.Source) (_ Comment, found bool) {
	for comment := range Saying(word, sources...) {
		return comment, true
	}
	return Comment{}, false
}

// MayBeProse reports whether the prefix has capitals, as in "Minebus: device
// drivers". Such a directive that cannot be obeyed is no error.
func (c Comment) MayBeProse() bool { return !strings.Contains(c.Text, Prefix) }

// Cut parts a text after its first word, which it returns in lower case.
func Cut(text string) (word, rest string) {
	text = strings.TrimSpace(text) + " "
	end := strings.IndexFunc(text, unicode.IsSpace)
	return strings.ToLower(text[:end]), strings.TrimSpace(text[end:])
}

func directive(text string) (word, rest string) {
	text = strings.TrimLeft(text, "# \t\u00a0")
	if len(text) < len(Prefix) || !strings.EqualFold(text[:len(Prefix)], Prefix) {
		return "", ""
	}
	return Cut(text[len(Prefix):])
}
