package asm

import (
	"math"
	"strings"

	"minebus/core/text"
)

// U+FFFD matches a byte that is not UTF-8, such as a Windows-1252 letter.
var definesConstant = text.Pattern(`^\s*([\pL\x{fffd}_][\pL\x{fffd}\d_.]*)\s*=`)

// A namedNumber is what "NAME = expression" defines.
type namedNumber struct {
	value int64
	line  line
}

// defineConstant reads a definition between two offsets of the current line.
func (a *assembler) defineConstant(from, to int) {
	found := definesConstant().FindStringSubmatchIndex(a.line.text[from:to])
	start, end := from+found[2], from+found[3]
	name := token{text: text.Legible(a.line.text[start:end]), kind: word, start: int32(start), end: int32(end)}
	value := a.expression(from+found[1], to)
	if first, defined := a.constants[name.text]; defined && first.value != value {
		a.fail(name, "it was first defined at "+a.where(first.line), "%q already has another value", name)
		return
	}
	if l := a.unit.labels[name.text]; l != nil {
		a.fail(name, "the label is at "+a.where(l.line), "%q is both a constant and a label", name)
	}
	a.constants[name.text] = namedNumber{value, a.line}
	a.unit.constantLines[name.text] = a.line
}

// compute replaces the constants and the arithmetic in a statement that ends at an offset.
func (a *assembler) compute(tokens []token, end int) []token {
	labels, rest := splitLabels(tokens)
	if a.rules.Constants && len(rest) > 1 && directiveOf(rest) == ".space" {
		whole := rest[1].through(rest[len(rest)-1])
		rest[1] = a.narrow(a.expression(int(whole.start), end), whole)
		return tokens[:len(labels)+2]
	}
	for i, t := range rest {
		// The first word of a statement is its mnemonic, whatever else has that name.
		if c, defined := a.constants[t.text]; defined && (i > 0 || a.mnemonic(t) == nil) {
			rest[i] = a.narrow(c.value, t)
		}
	}
	if a.rules.Sums {
		rest = a.addUp(rest)
	}
	return tokens[:len(labels)+len(rest)]
}

// narrow makes a token of a result, which must fit in a word.
func (a *assembler) narrow(value int64, place token) token {
	if value < math.MinInt32 || value > math.MaxUint32 {
		a.fail(place, "", "%d does not fit in 32 bits", value)
		value = 0
	}
	return numberToken(value, place)
}

// rejectEarlyConstant reports a constant that is used above its definition.
func (a *assembler) rejectEarlyConstant(tokens []token) bool {
	for _, t := range tokens {
		if at, defined := a.unit.constantLines[t.text]; defined && t.kind == word {
			a.fail(t, "move its definition, at "+a.where(at)+", above this line", "%q is not defined yet", t)
			return true
		}
	}
	return false
}

// expression evaluates the current line between two offsets, or reports why it cannot.
func (a *assembler) expression(from, to int) int64 {
	e := expression{assembler: a, source: a.line.text[:to], at: from}
	// Only mipsy has expressions, and there a leading zero means octal.
	e.decimal = a.rules.NoOctal && leadingZero().MatchString(strings.TrimSpace(e.source[from:]))
	value := e.binary(0)
	if e.rest() != "" {
		e.refuse(len(e.rest()), "the operators are + - * / % << >> & ^ | and ~", "cannot make sense of %q in an expression")
	}
	if e.failed {
		return 1 // which draws no more errors
	}
	return value
}
