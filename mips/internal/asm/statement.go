package asm

import (
	"slices"
	"strings"
)

// splitLabels cuts the leading pairs of name and colon from the rest of a line.
// A directive is never a label, since MARS reads ".data:" as ".data".
func splitLabels(tokens []token) (labels, rest []token) {
	i := 0
	for i+1 < len(tokens) && tokens[i].kind == word && tokens[i+1].kind == colon && directiveOf(tokens[i:]) == "" {
		i += 2
	}
	return tokens[:i], tokens[i:]
}

// statement assembles a line whose macro parameters and .eqv names are replaced.
func (a *assembler) statement(tokens []token) {
	labels, tokens := splitLabels(tokens)
	for i := 0; i < len(labels); i += 2 {
		a.defineLabel(labels[i])
	}
	if len(labels) > 2 {
		a.tolerate(labels[2], "give each its own line", "two labels on one line")
	}
	if len(tokens) == 0 {
		return
	}
	if a.dialectStatement(tokens) {
		return
	}
	first := tokens[0]
	if directive := directiveOf(tokens); directive != "" {
		a.directive(directive, tokens)
		return
	}
	if first.kind == word && first.text[0] == '.' && a.macros[first.text] == nil {
		if a.final && len(a.report.warnings) < maxDiagnostics {
			a.warn(first, a.directiveHint(first), "%q is not a directive of MARS, and is ignored", first)
		}
		return
	}
	if a.rejectInvalid(tokens) || a.callMacro(tokens) {
		return
	}
	m := a.mnemonic(first)
	switch {
	case m != nil && !a.section.isData():
		a.instruction(m, tokens)
	case a.lacksColon(tokens):
		a.fail(first, "a label needs a colon: "+clip(first.text)+":", "%q is not an instruction", first)
		a.defineLabel(first) // Its uses are not errors too.
	case !a.section.isData():
		a.rejectStatement(tokens)
	case m != nil && a.rules.NoCodeInData:
		a.fail(first, "put .text above it", "an instruction cannot be in a data segment")
	case m != nil:
		a.warn(first, "put .text above it", "an instruction in a data segment is dropped")
	case slices.Contains([]tokenKind{register, floatRegister, colon, openParen, closeParen}, first.kind):
		a.warn(first, "", "this line is not data, and is dropped")
	case a.rules.NoContinuedLists:
		a.fail(first, "begin this line with "+a.dataType+" too", "the %s dialect does not continue a list on the next line", a.dialect.Name)
	default:
		a.values(tokens)
	}
}

// lacksColon reports whether a line would make sense with its first word a label.
func (a *assembler) lacksColon(tokens []token) bool {
	if len(tokens) < 2 || tokens[0].kind != word {
		return false
	}
	if directiveOf(tokens[1:]) != "" {
		return true
	}
	// A mnemonic with nothing after it is more likely an operand, as in "jmp b".
	m := a.mnemonic(tokens[1])
	return !a.section.isData() && m != nil && (len(tokens) > 2 || len(m.forms()[0].operands) == 0)
}

func (a *assembler) mnemonic(t token) *mnemonic {
	if t.kind != word {
		return nil
	}
	return a.mnemonics[strings.ToLower(t.text)]
}
