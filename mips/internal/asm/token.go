package asm

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"minebus/core/text"
)

type tokenKind uint8

const (
	invalid tokenKind = iota
	word              // a label, mnemonic, directive, macro or .eqv name
	register
	floatRegister
	integer
	decimal // a number with a fraction or an exponent
	quoted
	parameter // of a macro, as in %count
	colon
	openParen
	closeParen
	plus
	minus
)

// A token is a piece of a line. One that replaces a macro parameter or an .eqv
// name keeps the place of what it replaced.
type token struct {
	text       string
	start, end int32  // byte offsets in the line
	value      uint32 // of an integer or a register
	kind       tokenKind
	spaced     bool // whether white space or a comma comes before it
}

// at returns t moved to the place of another token.
func (t token) at(place token) token {
	t.start, t.end, t.spaced = place.start, place.end, place.spaced
	return t
}

// through returns a token that spans from t to last, for carets.
func (t token) through(last token) token {
	t.end = max(t.end, last.end)
	return t
}

func (t token) isSigned() bool {
	return t.kind == integer && (t.text[0] == '+' || t.text[0] == '-')
}

// lex appends the tokens of the current line. As in MARS, commas are white space.
func (a *assembler) lex(tokens []token) []token {
	return a.lexBetween(tokens, 0, len(a.line.text))
}

func (a *assembler) lexBetween(tokens []token, from, to int) []token {
	source, spaced := a.line.text[:to], true
	for i := from; i < len(source) && source[i] != '#'; {
		if c := source[i]; c == ' ' || c == '\t' || c == ',' {
			i, spaced = i+1, true
			continue
		}
		if size := oddSpace(source[i:]); size > 0 {
			if a.isNewOddSpace() {
				a.tolerate(token{start: int32(i), end: int32(i + size)}, "retype it as a plain space", "this invisible character")
			}
			i, spaced = i+size, true
			continue
		}
		if len(tokens) == maxLineTokens {
			a.stop("this line has more than the limit of %d items", maxLineTokens)
			return tokens[:0]
		}
		t := scan(source[i:])
		t.start, t.end, t.spaced = int32(i), int32(i+len(t.text)), spaced
		i, spaced = int(t.end), false
		if t.kind != quoted {
			t.text = text.Legible(t.text) // Only a string depends on how its file was saved.
		}
		tokens = push(tokens, t)
	}
	return a.reread(tokens)
}

// isNewOddSpace is true once for a file, as pasted text has such spaces throughout.
func (a *assembler) isNewOddSpace() bool {
	key := diagnosticKey{source: a.line.source}
	return a.final && a.report.first(key)
}

// push appends a token, joining a number to a sign just before it. Substitution
// uses it too, because MARS substitutes text: -SIZE is a negative number.
func push(tokens []token, t token) []token {
	if last := len(tokens) - 1; last >= 0 && !t.spaced && (t.kind == integer || t.kind == decimal) {
		if sign := tokens[last]; sign.kind == plus || sign.kind == minus {
			if signed := classify(sign.text + t.digits()); signed.kind != invalid {
				tokens[last] = signed.at(sign.through(t))
				return tokens
			}
		}
	}
	return append(tokens, t)
}

// oddSpace returns the size of an unusual space at the start of s, or 0.
func oddSpace(s string) int {
	if s[0] > ' ' && s[0] < utf8.RuneSelf {
		return 0
	}
	const endOfFileMark = '\x1a'
	if r, size := text.FirstRune(s); unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == endOfFileMark {
		return size
	}
	return 0
}

// scan returns the token at the start of s.
func scan(s string) token {
	switch s[0] {
	case ':':
		return token{text: s[:1], kind: colon}
	case '(':
		return token{text: s[:1], kind: openParen}
	case ')':
		return token{text: s[:1], kind: closeParen}
	case '+':
		return token{text: s[:1], kind: plus}
	case '-':
		return token{text: s[:1], kind: minus}
	case '"':
		return scanString(s)
	case '\'':
		return scanCharacter(s)
	}
	end := 1
	for end < len(s) && !endsWord(s, end) {
		end++
	}
	return classify(s[:end])
}

func endsWord(s string, i int) bool {
	switch c := s[i]; c {
	case ' ', '\t', ',', '#', ':', '(', ')', '"', '\'':
		return true
	case '+', '-':
		isExponent := (s[i-1] == 'e' || s[i-1] == 'E') && beginsNumber(s) && !isHex(s)
		return !isExponent
	default:
		return (c < ' ' || c >= utf8.RuneSelf) && oddSpace(s[i:]) > 0
	}
}

func scanString(s string) token {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			return token{text: s[:i+1], kind: quoted}
		}
	}
	return token{text: s}
}

func classify(s string) token {
	t := token{text: s}
	switch c := s[0]; {
	case c == '%' && len(s) > 1:
		t.kind = parameter
	case beginsNumber(s) || c == '+' || c == '-':
		if value, ok := parseInteger(s); ok {
			t.kind, t.value = integer, value
		} else if _, ok := parseDecimal(s); ok {
			t.kind = decimal
		} else if c == '.' && isName(s) {
			t.kind = word
		}
	default:
		if t.kind, t.value = parseRegister(s); t.kind == invalid && isName(s) {
			t.kind = word
		}
	}
	return t
}

func isName(s string) bool {
	return !strings.ContainsFunc(text.Legible(s), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.' && r != '$'
	})
}

func beginsNumber(s string) bool {
	return isDigit(s[0]) || s[0] == '.' && len(s) > 1 && isDigit(s[1])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
