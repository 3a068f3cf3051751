// Package text holds what every part of the console does with text that people
// bring: decoding it, making it safe to show, and guessing at misspellings.
package text

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/encoding/charmap"
	unicodeencoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text with "\n" line ends. A byte-order mark is dropped,
// and UTF-16 after one becomes UTF-8. All other bytes stay as they are, so the
// result need not be valid UTF-8.
func Decode(file []byte) (decoded string, hadMark bool) {
	// The decoder cannot fail: it puts U+FFFD for what it cannot read.
	content, _, _ := transform.Bytes(unicodeencoding.BOMOverride(transform.Nop), file)
	decoded = strings.ReplaceAll(string(content), "\r\n", "\n")
	return strings.ReplaceAll(decoded, "\r", "\n"), !bytes.Equal(content, file)
}

// FirstRune returns the character that the start of s is shown as, and its size
// in s. A stray byte, one that is not part of valid UTF-8, is shown as Windows-1252.
func FirstRune(s string) (r rune, size int) {
	if r, size = utf8.DecodeRuneInString(s); r == utf8.RuneError && size == 1 {
		r = charmap.Windows1252.DecodeByte(s[0])
	}
	return r, size
}

// Legible returns s as valid UTF-8, with each stray byte as FirstRune shows it.
func Legible(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var legible strings.Builder
	for s != "" {
		r, size := FirstRune(s)
		legible.WriteRune(r)
		s = s[size:]
	}
	return legible.String()
}

// Safe replaces control characters other than newline and tab, so that text
// from a program, a script or a file name cannot control a terminal. The
// result is Legible.
func Safe(s string) string {
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return '?'
		}
		return r
	}, Legible(s))
}

// isControl reports whether r could move a terminal's cursor or reorder its text.
func isControl(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r))
}

// Nearest returns the candidate that word is most likely a misspelling of, or
// "" if none is close. Ties go to the first in alphabetical order.
func Nearest(word string, candidates []string) string {
	const longest = 64
	if len(word) > longest {
		return ""
	}
	word = strings.ToLower(word)
	best, bestDistance := "", 2+len(word)/6
	for _, candidate := range candidates {
		if gap := len(candidate) - len(word); gap > bestDistance || -gap > bestDistance {
			continue
		}
		distance := typos(word, strings.ToLower(candidate))
		if distance < bestDistance || distance == bestDistance && candidate < best {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// typos is the edit distance, but two swapped neighbours count as one edit.
func typos(a, b string) int {
	if len(a) == len(b) {
		for i := 0; i+1 < len(a); i++ {
			if a[i] != b[i] {
				if a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
					return 1
				}
				break
			}
		}
	}
	return levenshtein.ComputeDistance(a, b)
}

// Hint returns what to add to a message about an unknown word: the nearest
// candidate, or else all of them if they are few.
func Hint(word string, candidates []string) string {
	const few = 12
	if nearest := Nearest(word, candidates); nearest != "" {
		return `; did you mean "` + nearest + `"?`
	}
	if len(candidates) == 0 || len(candidates) > few {
		return ""
	}
	return "; choose from " + strings.Join(candidates, ", ")
}

// Count returns a number with a noun, in the plural unless it is one.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// FirstLine returns an error's message without the traceback or the source excerpt that may follow.
func FirstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
