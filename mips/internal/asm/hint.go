package asm

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"minebus/core/text"
	"minebus/mips/internal/isa"
)

const noArithmetic = "MARS does no arithmetic: write the result"

// rejectInvalid reports the first token that can be part of no statement.
func (a *assembler) rejectInvalid(tokens []token) bool {
	for _, t := range tokens {
		switch {
		case t.kind != parameter && t.kind != invalid:
			continue
		case a.report.muted:
		case t.kind == parameter && len(a.calls) > 0:
			parameters := slices.Collect(maps.Keys(a.calls[len(a.calls)-1].macro.parameters))
			a.fail(t, a.suggest(t, parameters), "%q is not a parameter of this macro", t)
		case t.kind == parameter:
			a.fail(t, "MARS has no %hi or %lo; la loads an address", "%q is a macro parameter outside a macro", t)
		default:
			hint, format := explainInvalid(t.text)
			a.fail(t, hint, format, t)
		}
		return true
	}
	return false
}

func explainInvalid(s string) (hint, format string) {
	const unknown = "cannot make sense of %q"
	switch {
	case s[0] == '"':
		return `end it with " on the same line`, "the string %s is not closed"
	case s[0] == '\'':
		return `single quotes hold one character, such as 'a' or '\n'; a string takes double quotes`, "%s is not a character"
	case strings.ContainsAny(s, "“”„‘’"):
		return `retype them as straight quotes: " or '`, "%s has curly quotes"
	case strings.ContainsAny(s, "–—−"):
		return "retype the dash as a plain minus: -", unknown
	case strings.ContainsAny(s, "，：（）"):
		return "retype the full-width punctuation as plain , : ( or )", unknown
	case strings.Contains(s, ";"):
		return "a comment begins with #, a label ends with :, and each statement has its own line", unknown
	case strings.Contains(s, "//") || strings.Contains(s, "/*"):
		return "a comment begins with #", unknown
	case strings.Contains(s, "="):
		return "a constant is defined like this: .eqv SIZE 4" + orSpim, unknown
	case strings.ContainsAny(s, "*/<>|&~"):
		return noArithmetic, unknown
	case strings.ContainsAny(s, "[]"):
		return "an address looks like 4($t0) or label($t0)", unknown
	case strings.HasPrefix(strings.ToLower(s), "0b"):
		return "MARS has no binary numbers; write it in decimal, or in hexadecimal after 0x" + orPitt, "%q is not a number"
	case isHex(s):
		return "0x takes up to eight digits from 0 to 9 and a to f", "%q is not a 32-bit number"
	case isDigit(s[0]):
		return "a label cannot begin with a digit", "%q is neither a number nor a name"
	}
	return "a name is made of letters, digits, _, . and $", unknown
}

// suggest offers the candidate that a word is nearest to, if one is near.
func (a *assembler) suggest(t token, candidates []string) string {
	if a.report.muted || a.report.stopped {
		return ""
	}
	if nearest := text.Nearest(t.text, candidates); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return ""
}

// directiveHint searches once for each place, however often a macro repeats it.
func (a *assembler) directiveHint(t token) string {
	if a.report.first(diagnosticKey{a.line.source, a.line.number, t.start, "hint"}) {
		return cmp.Or(foreignHint(t.text), a.suggest(t, directives))
	}
	return ""
}

// rejectStatement reports a line of a text segment that begins with no instruction.
func (a *assembler) rejectStatement(tokens []token) {
	first := tokens[0]
	if !a.final || a.report.stopped {
		return
	}
	hint := a.constantHint(first)
	switch advice := foreignHint(first.text); {
	case len(tokens) > 1 && tokens[1].kind == colon:
		hint = "a label begins with a letter, and is not named like a register"
	case first.kind != word:
		hint = "a line begins with a label, an instruction or a directive; data goes under .data"
	case slices.Contains(directives, "."+first.text):
		hint = "a directive begins with a dot: ." + first.text
	case a.unit.macroNames[first.text]:
		hint = "a macro must be defined above its first use"
	case advice != "":
		hint = advice
	case hint == "":
		hint = a.suggest(first, slices.AppendSeq(slices.Collect(maps.Keys(a.mnemonics)), maps.Keys(a.macros)))
	}
	if hint == "" && len(tokens) == 1 {
		hint = "a label needs a colon: " + clip(first.text) + ":"
	}
	a.fail(first, hint, "%q is not an instruction", first)
}

// rejectOperands reports operands that fit no form of their mnemonic.
func (a *assembler) rejectOperands(m *mnemonic, name token, operands []operand) {
	if !a.final || a.report.stopped {
		return
	}
	for _, o := range operands {
		if o.head.kind != word || a.findAnywhere(o.head.text) != nil {
			continue
		}
		if hint := registerHint(o.head); hint != "" {
			a.fail(o.head, hint, "%q is not a register", o.head)
			return
		}
		if hint := a.constantHint(o.head); hint != "" {
			a.fail(o.head, hint, "%q is not defined yet", o.head)
			return
		}
	}
	for i := 1; i < len(operands); i++ {
		if left, right := operands[i-1].head, operands[i].head; looksLikeSum(left, right) {
			hint := noArithmetic
			if m.name == "li" && right.text[0] == '+' {
				hint += orSpim
			}
			a.fail(left.through(right), hint, "an operand cannot be a sum")
			return
		}
	}
	for _, f := range slices.Backward(m.forms()) {
		if !slices.EqualFunc(f.operands, operands, pattern.acceptsShape) {
			continue
		}
		for i, p := range f.operands {
			if o := operands[i]; !p.accepts(o) {
				hint := fmt.Sprintf("it takes %d to %d here", p.low, p.high)
				a.fail(o.span, hint, "%s is out of range for %s", o.head, m.name)
				return
			}
		}
	}
	if i := slices.IndexFunc(operands, func(o operand) bool { return a.mnemonic(o.head) != nil && a.findAnywhere(o.head.text) == nil }); i > 0 {
		a.fail(operands[i].head, "give each instruction a line of its own", "%q follows another instruction", operands[i].head)
		return
	}
	at, problem := name, "%s needs operands"
	if len(operands) > 0 {
		at, problem = operands[0].span.through(operands[len(operands)-1].span), "%s does not take these operands"
	}
	a.fail(at, a.rewriteHint(m, operands)+"write "+examples(m), problem, m.name)
}

// examples shows each different way to write an instruction.
func examples(m *mnemonic) string {
	var shown []string
	for _, f := range m.forms() {
		var operands []string
		for i, p := range f.operands {
			switch p.shapes {
			case aRegister:
				p.example += strconv.Itoa(i + 1)
			case aFloatRegister:
				p.example += strconv.Itoa(2 * (i + 1))
			}
			operands = append(operands, p.example)
		}
		if example := strconv.Quote(strings.TrimSpace(m.name + " " + strings.Join(operands, ", "))); !slices.Contains(shown, example) {
			shown = append(shown, example)
		}
	}
	return strings.Join(shown, " or ")
}

// registerHint returns "" unless a word looks like an attempt at a register.
func registerHint(t token) string {
	if t.kind != word {
		return ""
	}
	name, hasDollar := strings.CutPrefix(strings.ToLower(t.text), "$")
	if !hasDollar {
		if kind, _ := parseRegister("$" + name); kind == invalid {
			return ""
		}
		hint := "a register needs a dollar sign: $" + clip(name)
		if name == t.text {
			hint += orPitt
		}
		return hint
	}
	if kind, _ := parseRegister("$" + strings.NewReplacer("o", "0", "l", "1").Replace(name)); kind != invalid {
		return "that is a letter where a digit belongs"
	}
	if nearest := text.Nearest(name, isa.RegisterNames[:]); len(name) > 2 && len(nearest) > 2 {
		return fmt.Sprintf("did you mean %q?", "$"+nearest)
	}
	return "the registers are $zero, $at, $v0-$v1, $a0-$a3, $t0-$t9, $s0-$s7, $k0-$k1, $gp, $sp, $fp, $ra and $f0-$f31"
}

// constantHint returns "" unless a word is an .eqv name used too early.
func (a *assembler) constantHint(t token) string {
	if later, ok := a.unit.equivalents[t.text]; ok && !a.report.muted {
		return "move its .eqv, at " + a.where(a.unit.lines[later.index]) + ", above this line"
	}
	return ""
}

func (a *assembler) labelHint(name token) string {
	if a.report.stopped {
		return ""
	}
	if hint := a.constantHint(name); hint != "" {
		return hint
	}
	if private := a.findAnywhere(name.text); private != nil {
		return "the one at " + a.where(private.line) + " is private to its file without .globl " + clip(name.text)
	}
	if hint := registerHint(name); hint != "" {
		return hint
	}
	return a.suggest(name, a.labelNames())
}

// labelNames returns as many names as can be searched for each of many errors.
func (a *assembler) labelNames() []string {
	const most = 2000
	var names []string
	for _, l := range a.labels[:min(len(a.labels), most)] {
		names = append(names, l.name.text)
	}
	return names
}

func operandHint(t token) string {
	switch t.kind {
	case decimal:
		return "instructions take 32-bit whole numbers; put others under .data with .float or .double"
	case quoted:
		return "put the string under .data with a label and .asciiz; a character takes single quotes"
	case plus, minus:
		return noArithmetic
	case colon:
		return "a colon goes only where a label is defined"
	}
	return ""
}

func dataHint(t token) string {
	switch t.kind {
	case decimal:
		return "use .float or .double"
	case quoted:
		return "use .asciiz for a string"
	case integer:
		return "use .word or .byte for whole numbers"
	case plus, minus:
		return noArithmetic
	}
	return ""
}
