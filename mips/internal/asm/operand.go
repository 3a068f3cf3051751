package asm

import (
	"math"
	"strings"
)

// A shape is a set of the things that an operand can be.
type shape uint16

const (
	aRegister shape = 1 << iota
	aFloatRegister
	aNumber
	aDecimal
	aLabel
	aLabelWithOffset
	nothing // what comes before the parenthesis of ($t0)
)

// An operand is one argument of an instruction.
type operand struct {
	span    token // all of it, for carets
	head    token // its register, number or label
	shape   shape
	value   uint32 // with a label, the offset until the label is resolved
	base    uint32
	hasBase bool
}

// A pattern is the set of operands that a form accepts in one place.
type pattern struct {
	shapes    shape
	low, high int32 // the range of a number
	base      baseRule
	example   string
}

type baseRule uint8

const (
	noBase baseRule = iota
	needsBase
	optionalBase
)

func (p pattern) acceptsShape(o operand) bool {
	return p.shapes&o.shape != 0 && (p.base == optionalBase || o.hasBase == (p.base == needsBase))
}

func (p pattern) accepts(o operand) bool {
	return p.acceptsShape(o) && (o.shape != aNumber || p.low <= int32(o.value) && int32(o.value) <= p.high)
}

// parsePattern reads the notation that is described above the table of
// pseudo-instructions.
func parsePattern(notation string) pattern {
	if name, ok := strings.CutSuffix(notation, "(r)"); ok {
		p := parsePattern(name)
		p.base, p.example = needsBase, p.example+"($t2)"
		return p
	}
	if name, ok := strings.CutSuffix(notation, "[r]"); ok {
		p := parsePattern(name)
		p.base = optionalBase
		return p
	}
	number := func(low, high int32) pattern { return pattern{aNumber, low, high, noBase, "100"} }
	switch notation {
	case "":
		return pattern{shapes: nothing}
	case "r":
		return pattern{shapes: aRegister, example: "$t"}
	case "f":
		return pattern{shapes: aFloatRegister, example: "$f"}
	case "u5":
		return pattern{aNumber, 0, 31, noBase, "2"}
	case "s16":
		return number(math.MinInt16, math.MaxInt16)
	case "u16":
		return number(0, math.MaxUint16)
	case "u20":
		return number(0, 1<<20-1)
	case "i32":
		return number(math.MinInt32, math.MaxInt32)
	case "low":
		return number(0, 0x0fffffff)
	case "decimal":
		return pattern{shapes: aDecimal, example: "1.0"}
	case "label":
		return pattern{shapes: aLabel, example: "label"}
	case "any":
		return pattern{aNumber | aLabel | aLabelWithOffset, math.MinInt32, math.MaxInt32, noBase, "label"}
	}
	panic("asm: unknown operand pattern " + notation)
}

// maxOperands is enough to show that an instruction has too many.
const maxOperands = 8

// parseOperands groups tokens into operands, which are valid until the next call.
func (a *assembler) parseOperands(tokens []token) ([]operand, bool) {
	a.operands = a.operands[:0]
	for len(tokens) > 0 && len(a.operands) < maxOperands {
		t := tokens[0]
		o, used := operand{head: t, value: t.value}, 1
		switch t.kind {
		case register:
			o.shape = aRegister
		case floatRegister:
			o.shape = aFloatRegister
		case integer:
			o.shape = aNumber
			a.checkWrap(t)
		case word:
			used = a.parseLabel(&o, tokens)
		case openParen:
			o.shape, used = nothing, 0
		default:
			if t.kind != decimal || !a.isDecimalOperand(t) {
				a.fail(t, operandHint(t), "%q cannot be an operand", t)
				return nil, false
			}
			o.shape = aDecimal
		}
		if rest := tokens[used:]; len(rest) > 0 && rest[0].kind == openParen && o.shape&(aRegister|aFloatRegister) == 0 {
			if o.base, o.hasBase = a.parseBase(rest); !o.hasBase {
				return nil, false
			}
			used += 3
		}
		o.span = t.through(tokens[used-1])
		a.operands, tokens = append(a.operands, o), tokens[used:]
	}
	return a.operands, true
}

// parseLabel reads a label with its offset, if any, and returns the tokens used.
func (a *assembler) parseLabel(o *operand, tokens []token) (used int) {
	name, rest := tokens[0], tokens[1:]
	switch {
	case len(rest) > 0 && rest[0].isSigned():
		o.value, used = rest[0].value, 2
	case len(rest) > 1 && rest[0].kind == plus && rest[1].kind == integer:
		o.value, used = rest[1].value, 3
	case len(rest) > 1 && rest[0].kind == minus && rest[1].kind == integer:
		o.value, used = -rest[1].value, 3
	default:
		o.shape = aLabel
		return 1
	}
	o.shape = aLabelWithOffset
	switch span := name.through(tokens[used-1]); {
	case a.findAnywhere(name.text) == nil: // It is no label, as in li a3, -8.
	case rest[0].text[0] == '-':
		a.tolerate(span, "write label+-4 for label-4", "a label minus a number")
	case used == 3:
	case a.mnemonic(name) != nil:
		a.tolerate(span, "put spaces around the +", "an offset from a label named like an instruction")
	case !rest[0].spaced && strings.ContainsAny(name.text[len(name.text)-1:], "eE"):
		a.tolerate(span, "put spaces around the +", `an offset from a label that ends in "e"`)
	}
	return used
}

// parseBase reads a register in parentheses.
func (a *assembler) parseBase(tokens []token) (uint32, bool) {
	const usage = "an address looks like 4($t0) or label($t0)"
	if len(tokens) < 3 || tokens[2].kind != closeParen {
		a.fail(tokens[0].through(tokens[len(tokens)-1]), usage, "expected one register and a closing parenthesis")
		return 0, false
	}
	base := a.respell(tokens[1])
	if base.kind != register {
		hint := registerHint(base)
		if hint == "" {
			hint = usage
		}
		a.fail(base, hint, "%q is not a register that can hold an address", base)
	}
	return base.value, base.kind == register
}

// respell turns $T0 or $s8, which MARS takes for labels, into the register meant.
func (a *assembler) respell(t token) token {
	if t.kind != word || t.text[0] != '$' {
		return t
	}
	name := strings.ToLower(t.text)
	if name == "$s8" {
		name = "$fp"
	}
	if kind, number := parseRegister(name); kind != invalid {
		a.tolerate(t, "write "+clip(name), "this spelling of a register")
		t.kind, t.value = kind, number
	}
	return t
}
