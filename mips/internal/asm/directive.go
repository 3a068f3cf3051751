package asm

import (
	"slices"
	"strings"
)

var directives = []string{
	".align", ".ascii", ".asciiz", ".byte", ".data", ".double", ".end_macro", ".eqv", ".extern", ".float",
	".globl", ".half", ".include", ".kdata", ".ktext", ".macro", ".set", ".space", ".text", ".word",
}

// directiveOf returns the directive that tokens begin with, in lower case, or "".
func directiveOf(tokens []token) string {
	if len(tokens) == 0 || tokens[0].kind != word || tokens[0].text[0] != '.' {
		return ""
	}
	if name := strings.ToLower(tokens[0].text); slices.Contains(directives, name) {
		return name
	}
	return ""
}

type sectionID int

const (
	userText sectionID = iota
	kernelText
	userData
	kernelData
	sectionCount
)

func (s sectionID) isData() bool { return s >= userData }

// here returns the address of the next item in the current section.
func (p *pass) here() uint32 { return p.addresses[p.section] }

func (a *assembler) directive(name string, tokens []token) {
	switch name {
	case ".eqv", ".include":
		return // Loading has dealt with these.
	case ".macro":
		if len(a.calls) == 0 {
			a.beginMacro(tokens)
		} else {
			a.fail(tokens[0], "", "a macro cannot be defined inside another")
		}
		return
	case ".set":
		a.warn(tokens[0], "", ".set has no effect in MARS, and is ignored")
		return
	}
	if a.rejectInvalid(tokens) {
		return
	}
	switch name {
	case ".text":
		a.enter(userText, tokens)
	case ".ktext":
		a.enter(kernelText, tokens)
	case ".data":
		a.enter(userData, tokens)
	case ".kdata":
		a.enter(kernelData, tokens)
	case ".globl":
		a.declareGlobals(tokens)
	case ".extern":
		a.declareExtern(tokens)
	case ".end_macro":
		a.fail(tokens[0], "", "there is no .macro for this to end")
	default:
		a.dataDirective(name, tokens)
	}
}

// enter switches section. Like MARS, it ignores whatever follows but an address.
func (a *assembler) enter(section sectionID, tokens []token) {
	a.section = section
	if section.isData() {
		a.autoAlign = true
	}
	rest := tokens[1:]
	if len(rest) > 0 && rest[0].kind == integer {
		a.addresses[section], rest = rest[0].value, rest[1:]
	}
	if len(rest) > 0 && rest[len(rest)-1].kind != colon {
		a.warn(rest[0].through(rest[len(rest)-1]), "give it a line of its own", "what follows %s is ignored", tokens[0])
	}
}

// amount returns the only operand of a directive, which must not be negative.
func (a *assembler) amount(directive token, operands []token, usage string) (uint32, bool) {
	switch {
	case len(operands) == 1 && operands[0].kind == integer && int32(operands[0].value) >= 0:
		a.checkWrap(operands[0])
		return operands[0].value, true
	case len(operands) == 0:
		a.fail(directive, usage, "%s needs a number", directive)
	default:
		if hint := a.constantHint(operands[0]); hint != "" {
			usage = hint
		} else if len(operands) > 1 && looksLikeSum(operands[0], operands[1]) {
			usage = noArithmetic
		}
		a.fail(operands[0].through(operands[len(operands)-1]), usage, "%s needs one number from 0 to 2147483647", directive)
	}
	return 0, false
}

func (a *assembler) checkWrap(t token) {
	if t.wraps() {
		a.warn(t, "", "%s does not fit in 32 bits, and becomes %d", t, int32(t.value))
	}
}
