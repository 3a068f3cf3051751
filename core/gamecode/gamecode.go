// Package gamecode writes and reads the short texts by which people pass a game on.
//
// A code is a name, a hyphen and one number in base 58. The number holds a game's
// fields in mixed radix, and leaves a remainder that checks it and the name.
// Codes are kept and shared, so nothing about this form can change.
package gamecode

import (
	"errors"
	"hash/crc32"
	"math/big"
	"strings"
	"unicode"
)

// MaxLength is the length of the longest code, which fits a line of chat.
const MaxLength = 160

// The digits leave out 0, O, I and l, which are easily misread. bigDigits are math/big's own.
const (
	digits    = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
	bigDigits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUV"
)

// checkPrime exceeds the square of the base, so any one wrong digit, and any swap
// of neighbours, changes a number's remainder.
const checkPrime = 1_000_003

var lookalikes = strings.NewReplacer("0", "o", "O", "o", "I", "1", "l", "1")

// ErrMistyped is the error for a text that is no code.
var ErrMistyped = errors.New("this code is mistyped or incomplete: copy the whole of it, with its capitals")

// A Code is a name and a stack of fields.
type Code struct {
	// Name is in lower-case letters and digits.
	Name   string
	number *big.Int
}

// New starts a code with its one field that may be of any size.
func New(name string, first *big.Int) *Code { return &Code{name, new(big.Int).Set(first)} }

// Push adds a field whose value is from 0 to limit-1.
func (c *Code) Push(value, limit int) {
	c.number.Mul(c.number, big.NewInt(int64(limit))).Add(c.number, big.NewInt(int64(value)))
}

// Pop removes the field that was pushed last, with the same limit.
func (c *Code) Pop(limit int) int {
	_, value := c.number.DivMod(c.number, big.NewInt(int64(limit)), new(big.Int))
	return int(value.Int64())
}

// First returns the field that New was given, once all others have been popped.
func (c *Code) First() *big.Int { return c.number }

// String returns the code's text, or "" if that would be longer than MaxLength.
func (c *Code) String() string {
	checked := New(c.Name, c.number)
	checked.Push(checkOf(c.Name), checkPrime)
	written := c.Name + "-" + translate(checked.number.Text(len(digits)), bigDigits, digits)
	if len(written) > MaxLength {
		return ""
	}
	return written
}

// checkOf returns the remainder that every code with a name leaves.
func checkOf(name string) int { return int(crc32.ChecksumIEEE([]byte(name)) % checkPrime) }

// Parse reads a code. It passes over what chat adds: spaces, punctuation and capitals in the name.
// A shared result ends in a command, so it also passes over everything up to "--code".
func Parse(written string) (*Code, error) {
	if _, argument, found := strings.Cut(written, "--code "); found {
		written = argument
	}
	words := strings.FieldsFunc(written, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) < 2 {
		return nil, ErrMistyped
	}
	name, body := strings.ToLower(words[0]), lookalikes.Replace(strings.Join(words[1:], ""))
	if len(name)+len(body) >= MaxLength {
		return nil, ErrMistyped
	}
	number, ok := new(big.Int).SetString(translate(body, digits, bigDigits), len(digits))
	code := &Code{name, number}
	if !ok || code.Pop(checkPrime) != checkOf(name) {
		return nil, ErrMistyped
	}
	return code, nil
}

// translate exchanges one set of digits for another, and any other character for "?".
func translate(number, from, to string) string {
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(from, r); i >= 0 {
			return rune(to[i])
		}
		return '?'
	}, number)
}
