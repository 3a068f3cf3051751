package asm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"minebus/core"
)

type macro struct {
	name       token
	line       line
	arity      int
	parameters map[string]int  // the index of each argument
	labels     map[string]bool // those that the body defines, private to each call
	body       []macroLine
	expanding  bool
}

type macroLine struct {
	line
	tokens []token
}

type call struct {
	macro *macro
	line  line
	via   []core.Position // made for the call's first instruction, and shared
}

func (a *assembler) beginMacro(tokens []token) {
	// A faulty macro is recorded too, so that its body raises no more errors.
	m := &macro{name: tokens[0], line: a.line, parameters: map[string]int{}, labels: map[string]bool{}}
	a.defining = m
	if len(tokens) < 2 || tokens[1].kind != word {
		a.fail(tokens[0], "write .macro name (%first, %second)", ".macro needs a name")
		return
	}
	m.name = tokens[1]
	a.unit.macroNames[m.name.text] = true
	if mnemonics()[strings.ToLower(m.name.text)] != nil { // A macro may replace what a dialect adds.
		a.fail(m.name, "choose another name", "a macro cannot be named %q, which is an instruction", m.name)
	}
	for _, t := range tokens[2:] {
		if t.kind == openParen || t.kind == closeParen {
			continue
		}
		if t.kind != parameter && (t.kind != word || t.text[0] != '$') {
			a.fail(t, "a parameter begins with %, as in %value", "%q cannot be a parameter of a macro", t)
		}
		if _, repeated := m.parameters[t.text]; !repeated {
			m.parameters[t.text] = m.arity
		}
		m.arity++
	}
}

// record adds a line to the macro that is being defined.
func (a *assembler) record(tokens []token) {
	m := a.defining
	labels, rest := splitLabels(tokens)
	for i := 0; i < len(labels); i += 2 {
		m.labels[labels[i].text] = true
	}
	switch directiveOf(rest) {
	case ".macro":
		a.fail(rest[0], "end the macro above with .end_macro first", "a macro cannot be defined inside another")
		return
	case ".end_macro":
		// As in MARS, a later macro replaces one of the same name and arity.
		others := slices.DeleteFunc(a.macros[m.name.text], func(other *macro) bool { return other.arity == m.arity })
		a.macros[m.name.text], a.defining = append(others, m), nil
		tokens = labels
	case ".eqv", ".include":
		tokens = labels
	}
	if len(tokens) > 0 {
		const storageCost = 8 // An .eqv can make a short line long, and this one is kept.
		a.spend(storageCost * len(tokens))
		m.body = append(m.body, macroLine{a.line, slices.Clone(tokens)})
	}
}

// callMacro expands a statement if it begins with the name of a macro.
func (a *assembler) callMacro(tokens []token) bool {
	name, arguments := tokens[0], tokens[1:]
	overloads := a.macros[name.text]
	if overloads == nil {
		return false
	}
	if last := len(arguments) - 1; last > 0 && arguments[0].kind == openParen && arguments[last].kind == closeParen {
		arguments = arguments[1:last]
	}
	i := slices.IndexFunc(overloads, func(m *macro) bool { return m.arity == len(arguments) })
	switch {
	case i < 0 && a.mnemonic(name) != nil:
		return false
	case i < 0:
		a.fail(name, arityHint(overloads, arguments), "macro %q does not take %s", name, countArguments(len(arguments)))
	case overloads[i].expanding:
		a.fail(name, "a macro is pasted in, so it cannot recurse; use a routine and jal", "macro %q calls itself", name)
	case len(a.calls) == maxDepth:
		a.stop("macros are nested deeper than the limit of %d", maxDepth)
	default:
		a.expand(overloads[i], arguments)
	}
	return true
}

func countArguments(count int) string {
	if count == 1 {
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", count)
}

func arityHint(overloads []*macro, arguments []token) string {
	var counts []string
	for _, m := range overloads[:min(len(overloads), 8)] {
		counts = append(counts, countArguments(m.arity))
	}
	hint := "it takes " + strings.Join(counts, " or ")
	if slices.ContainsFunc(arguments, func(t token) bool { return t.kind == openParen }) {
		hint += "; an argument is a single item, so pass an offset and its register separately"
	}
	return hint
}

func (a *assembler) expand(m *macro, arguments []token) {
	if a.expansions++; a.expansions > maxMacroCalls {
		a.stop("macros expand past the limit of a million instructions, or %d calls", maxMacroCalls)
	}
	suffix := ""
	if len(m.labels) > 0 {
		suffix = "_M" + strconv.Itoa(a.expansions-1) // MARS names them so.
	}
	caller := a.line
	a.calls, m.expanding = append(a.calls, call{macro: m, line: caller}), true
	buffer := &a.tokens[len(a.calls)]
	for _, l := range m.body {
		if a.report.stopped {
			break
		}
		a.line = l.line
		tokens := (*buffer)[:0]
		for _, t := range l.tokens {
			if i, ok := m.parameters[t.text]; ok {
				t = arguments[i].at(t)
			} else if m.labels[t.text] {
				t.text += suffix
			}
			a.spend(cost(t))
			tokens = push(tokens, t)
		}
		// A macro sees every .eqv of its unit, even one below the call.
		*buffer = a.substitute(tokens, len(a.unit.lines))
		a.statement(*buffer)
	}
	a.calls, a.line, m.expanding = a.calls[:len(a.calls)-1], caller, false
}

// via returns the calls that led to the current line, innermost first. Of a very
// long chain it keeps the inner calls and the outermost.
func (a *assembler) via() []core.Position {
	const longest = 16
	if len(a.calls) == 0 {
		return nil
	}
	innermost := &a.calls[len(a.calls)-1]
	if innermost.via == nil {
		innermost.via = make([]core.Position, min(len(a.calls), longest))
		for i := range innermost.via {
			innermost.via[i] = a.calls[len(a.calls)-1-i].line.position()
		}
		innermost.via[len(innermost.via)-1] = a.calls[0].line.position()
	}
	return innermost.via
}
