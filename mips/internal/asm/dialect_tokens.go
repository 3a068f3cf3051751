package asm

import (
	"strconv"
	"strings"

	"minebus/core/text"
)

var (
	binaryNumber = text.Pattern(`^0b[01]{1,32}$`)
	octalEscape  = text.Pattern(`^\\0[0-7]{2}`)
	leadingZero  = text.Pattern(`^[-+]?0\d+$`)
)

// reread gives the tokens of a line the meanings that the dialect has for them.
func (a *assembler) reread(tokens []token) []token {
	for i := range tokens {
		switch t := &tokens[i]; t.kind {
		case word:
			a.rereadWord(t)
		case invalid:
			if a.rules.Binary && binaryNumber().MatchString(t.text) {
				value, _ := strconv.ParseUint(t.text[2:], 2, 32) // the pattern has checked it
				t.kind, t.value = integer, uint32(value)
			}
		case integer:
			if a.rules.NoOctal && leadingZero().MatchString(t.text) {
				value, _ := strconv.ParseInt(t.text, 10, 64) // likewise
				t.value = uint32(value)
			}
		default:
		}
	}
	return tokens
}

func (a *assembler) rereadWord(t *token) {
	if number, named := a.rules.Registers[t.text]; named {
		t.kind, t.value = register, number
	} else if a.rules.BareRegisters {
		if kind, number := parseRegister("$" + t.text); kind != invalid {
			t.kind, t.value = kind, number
		}
	}
}

// statements assembles the current line of a dialect that has constants or semicolons.
func (a *assembler) statements() {
	source := a.line.text
	for from := 0; from < len(source) && !a.report.stopped; {
		to := a.endOfStatement(from)
		if !a.rules.Constants || !definesConstant().MatchString(source[from:to]) {
			a.tokens[0] = a.lexBetween(a.tokens[0][:0], from, to)
			a.statement(a.compute(a.tokens[0], to))
		} else {
			a.defineConstant(from, to)
		}
		if strings.HasPrefix(source[to:], "#") {
			return
		}
		from = to + 1
	}
}

func (a *assembler) endOfStatement(from int) int {
	source := a.line.text
	for i := from; i < len(source); i++ {
		switch c := source[i]; {
		case c == '#', c == ';' && a.rules.Semicolons:
			return i
		case c == '"', c == '\'':
			i += len(scan(source[i:]).text) - 1
		}
	}
	return len(source)
}

// addUp joins each sign to its number, and then adds the terms of a sum. A sign
// with a space only before it, as in ".word 1 -2", begins another number.
func (a *assembler) addUp(tokens []token) []token {
	done := tokens[:0]
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		isTerm := t.isSigned() && !t.spaced
		if (t.kind == plus || t.kind == minus) && i+1 < len(tokens) && tokens[i+1].kind == integer {
			i++
			value := int64(int32(tokens[i].value))
			if t.kind == minus {
				value = -value
			}
			isTerm = !t.spaced || tokens[i].spaced
			t = signedToken(value, t.through(tokens[i]))
		}
		if last := len(done) - 1; isTerm && last >= 0 && done[last].kind == integer && !a.commaBetween(done[last], t) {
			done[last] = signedToken(int64(int32(done[last].value+t.value)), done[last].through(t))
		} else {
			done = append(done, t)
		}
	}
	return done
}

func (a *assembler) commaBetween(left, right token) bool {
	return strings.Contains(a.line.text[left.end:right.start], ",")
}

func numberToken(value int64, place token) token {
	return token{text: strconv.FormatInt(value, 10), kind: integer, value: uint32(value)}.at(place)
}

// signedToken returns a number that can be a label's offset.
func signedToken(value int64, place token) token {
	t := numberToken(value, place)
	if value >= 0 {
		t.text = "+" + t.text
	}
	return t
}
