package asm

import (
	"slices"
	"strconv"
	"strings"

	"minebus/core/text"
)

// operators lists the binary ones by C's precedence, loosest first.
var operators = [][]string{{"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}}

var termPattern = text.Pattern(`^[\pL\x{fffd}\d_.]+`)

// An expression is signed 64-bit arithmetic that is being read.
type expression struct {
	assembler *assembler
	source    string
	at, depth int
	decimal   bool // 010 is ten
	failed    bool
}

// rest returns what is left to read, less white space.
func (e *expression) rest() string { return strings.TrimLeft(e.source[e.at:], " \t") }

// next returns the next size bytes as a token.
func (e *expression) next(size int) token {
	start := len(e.source) - len(e.rest())
	return token{text: e.source[start : start+size], kind: word, start: int32(start), end: int32(start + size)}
}

func (e *expression) take(size int) token {
	t := e.next(size)
	e.at = int(t.end)
	return t
}

// refuse reports the next size bytes, which format must quote.
func (e *expression) refuse(size int, hint, format string) {
	t := e.next(size)
	e.fail(t, hint, format, t)
}

// fail reports the expression's first error, and ends the reading.
func (e *expression) fail(at token, hint, format string, args ...any) {
	if !e.failed {
		e.assembler.fail(at, hint, format, args...)
	}
	e.failed, e.at = true, len(e.source)
}

func (e *expression) binary(level int) int64 {
	if level == len(operators) {
		return e.unary()
	}
	value := e.binary(level + 1)
	for {
		i := slices.IndexFunc(operators[level], func(o string) bool { return strings.HasPrefix(e.rest(), o) })
		if i < 0 {
			return value
		}
		operator := e.take(len(operators[level][i]))
		value = e.apply(operator, value, e.binary(level+1))
	}
}

func (e *expression) apply(operator token, x, y int64) int64 {
	switch o := operator.text; {
	case (o == "/" || o == "%") && y == 0:
		e.fail(operator, "", "this divides by zero")
		return 0
	case (o == "<<" || o == ">>") && (y < 0 || y > 63):
		e.fail(operator, "a shift takes 0 to 63", "cannot shift by %d", y)
		return 0
	}
	switch operator.text {
	case "|":
		return x | y
	case "^":
		return x ^ y
	case "&":
		return x & y
	case "<<":
		return x << y
	case ">>":
		return x >> y
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	case "/":
		return x / y
	default:
		return x % y
	}
}

func (e *expression) unary() int64 {
	e.depth++
	defer func() { e.depth-- }()
	switch rest := e.rest(); {
	case e.depth > maxDepth:
		e.fail(e.next(0), "", "this expression is nested deeper than the limit of %d", maxDepth)
	case rest == "":
		e.fail(e.next(0), "", "a number is missing here")
	case rest[0] == '+':
		e.take(1)
		return e.unary()
	case rest[0] == '-':
		e.take(1)
		return -e.unary()
	case rest[0] == '~':
		e.take(1)
		return ^e.unary()
	case rest[0] == '(':
		open, value := e.take(1), e.binary(0)
		if strings.HasPrefix(e.rest(), ")") {
			e.take(1)
			return value
		}
		e.fail(open, "", "this parenthesis is not closed")
	default:
		return e.term(rest)
	}
	return 0
}

func (e *expression) term(rest string) int64 {
	if rest[0] == '\'' {
		if character := scanCharacter(rest); character.kind == integer {
			e.take(len(character.text))
			return int64(character.value)
		}
	}
	t := e.take(len(termPattern().FindString(rest)))
	c, defined := e.assembler.constants[text.Legible(t.text)]
	switch {
	case defined:
		return c.value
	case t.text == "":
		e.refuse(len(rest), "", "expected a number, a character or a constant, not %q")
	case !isDigit(t.text[0]):
		e.fail(t, "define it above this line, as in SIZE = 4", "%q is not a constant", t)
	default:
		base := 0
		if e.decimal {
			base = 10
		}
		if value, err := strconv.ParseInt(t.text, base, 64); err == nil {
			return value
		}
		e.fail(t, "", "%q is not a whole number of 64 bits", t)
	}
	return 0
}
