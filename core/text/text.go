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
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode returns a file as UTF-8 with "\n" line ends and no byte-order mark.
// It reads UTF-16 after its mark, and anything else that is not UTF-8 as
// Windows-1252.
func Decode(file []byte) (decoded string, hadMark bool) {
	// Neither decoder fails: they put U+FFFD for what they cannot read.
	if bytes.HasPrefix(file, []byte("\xff\xfe")) || bytes.HasPrefix(file, []byte("\xfe\xff")) {
		file, _ = unicodeencoding.UTF16(unicodeencoding.LittleEndian, unicodeencoding.UseBOM).NewDecoder().Bytes(file)
		hadMark = true
	} else if file, hadMark = bytes.CutPrefix(file, []byte("\xef\xbb\xbf")); !utf8.Valid(file) {
		file, _ = charmap.Windows1252.NewDecoder().Bytes(file)
	}
	return lineEnds.Replace(string(file)), hadMark
}

// Legible returns s with each byte that is no part of valid UTF-8 turned into
// its Latin-1 character, which is what MARS shows for it.
func Legible(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var legible strings.Builder
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)) {
			r = rune(s[i])
		}
		legible.WriteRune(r)
	}
	return legible.String()
}

// Safe replaces control characters other than newline and tab, so that text
// from a program, a script or a file name cannot steer a terminal. The
// result is Legible.
func Safe(s string) string {
	return strings.Map(func(r rune) rune {
		if steers(r) {
			return '?'
		}
		return r
	}, Legible(s))
}

func steers(r rune) bool {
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

// typos is the edit distance, but two swapped neighbours count as one slip.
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
