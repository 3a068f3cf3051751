package asm

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"minebus/mips/internal/isa"
)

func isHex(s string) bool {
	return len(s) > 2 && s[0] == '0' && (s[1] == 'x' || s[1] == 'X')
}

// parseInteger reads a number as MARS does. A leading zero means octal where the
// digits allow it, and a decimal without a sign wraps around at 32 bits.
func parseInteger(s string) (uint32, bool) {
	digits, negative := strings.CutPrefix(s, "-")
	if !negative {
		digits = strings.TrimPrefix(s, "+")
	}
	base := 10
	if isHex(digits) {
		digits, base = digits[2:], 16
	} else if len(digits) > 1 && digits[0] == '0' {
		if octal, err := strconv.ParseUint(digits, 8, 31); err == nil {
			digits, base = strconv.FormatUint(octal, 16), 16
		}
	}
	value, err := strconv.ParseUint(digits, base, 32)
	switch {
	case err == nil && negative:
		return -uint32(value), value <= -math.MinInt32
	case err == nil:
		return uint32(value), true
	}
	var wrapped uint32
	for _, c := range []byte(s) {
		if !isDigit(c) {
			return 0, false
		}
		wrapped = wrapped*10 + uint32(c-'0')
	}
	return wrapped, s != ""
}

// wraps reports whether an integer lost its high digits.
func (t token) wraps() bool {
	const safeDigits = 9
	if t.kind != integer || len(t.text) <= safeDigits || t.text[0] == '0' {
		return false
	}
	_, err := strconv.ParseUint(t.text, 10, 32)
	return errors.Is(err, strconv.ErrRange)
}

// digits returns the text of a number, with a character spelled as its code.
func (t token) digits() string {
	if t.text[0] == '\'' {
		return strconv.Itoa(int(t.value))
	}
	return t.text
}

// parseDecimal reads a floating-point number in Java's syntax, which allows a
// final f or d.
func parseDecimal(s string) (float64, bool) {
	if s == "NaN" {
		return math.Float64frombits(0x7ff8 << 48), true // Go's own NaN has another bit set.
	}
	if s == "Infinity" {
		return math.Inf(1), true
	}
	if last := len(s) - 1; strings.IndexByte("fFdD", s[last]) >= 0 {
		s = s[:last]
	}
	value, err := strconv.ParseFloat(s, 64)
	return value, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(s, "_nN")
}

// parseRegister returns the kind invalid if s is no register.
func parseRegister(s string) (tokenKind, uint32) {
	name, ok := strings.CutPrefix(s, "$")
	if !ok || name == "" {
		return invalid, 0
	}
	kind := register
	if len(name) > 1 && name[0] == 'f' && isDigit(name[1]) {
		kind, name = floatRegister, name[1:]
	}
	if isDigit(name[0]) {
		if number, ok := parseInteger(name); ok && number < 32 {
			return kind, number
		}
	} else if number := slices.Index(isa.RegisterNames[:], name); number >= 0 {
		return kind, uint32(number)
	}
	return invalid, 0
}

// scanCharacter reads 'a', '\n' or the octal '\101' as an integer.
func scanCharacter(s string) token {
	body := s[1:]
	value, size := utf8.DecodeRuneInString(body)
	if size == 1 {
		value = rune(body[0]) // A byte that is not UTF-8 keeps its value, as in a string.
	}
	if value == '\\' && len(body) > 1 {
		value, size = rune(unescape(body[1])), 2
		if len(body) > 4 && body[4] == '\'' {
			if octal, err := strconv.ParseUint(body[1:4], 8, 8); err == nil {
				value, size = rune(octal), 4
			}
		}
		if size == 2 && value == rune(body[1]) && !strings.ContainsRune(`\'"`, value) {
			size = 0 // Unlike a string, a character has no unknown escapes.
		}
	}
	if strings.HasPrefix(body[size:], "'") {
		return token{text: s[:size+2], kind: integer, value: uint32(value)}
	}
	if end := strings.IndexByte(body, '\''); end >= 0 {
		return token{text: s[:end+2]}
	}
	return token{text: s}
}

// unescape returns what a backslash makes of c. An unknown escape is c itself.
func unescape(c byte) byte {
	if i := strings.IndexByte("ntrbf0", c); i >= 0 {
		return "\n\t\r\b\f\x00"[i]
	}
	return c
}

// unquote returns the bytes of a quoted token.
func unquote(t token, octal bool) []byte {
	body := t.text[1 : len(t.text)-1]
	content := make([]byte, 0, len(body)+1)
	for i := 0; i < len(body); i++ {
		c := body[i]
		if c == '\\' && octal && octalEscape().MatchString(body[i:min(i+4, len(body))]) {
			c = (body[i+2]-'0')<<3 | (body[i+3] - '0')
			i += 3
		} else if c == '\\' {
			i++
			c = unescape(body[i])
		}
		content = append(content, c)
	}
	return content
}
