package asm

import "slices"

// An equivalent is what .eqv makes a name stand for.
type equivalent struct {
	tokens []token
	index  int // of its line in the unit
}

// equate defines a name while the unit is being loaded.
func (a *assembler) equate(tokens []token) {
	const usage = "write .eqv SIZE 16"
	if len(tokens) < 3 {
		a.warn(tokens[0], usage, ".eqv needs a name and a value, and is ignored")
		return
	}
	name, value := tokens[1], tokens[2:]
	sameText := func(x, y token) bool { return x.text == y.text }
	previous, defined := a.unit.equivalents[name.text]
	switch {
	case name.kind != word:
		a.fail(name, usage, "%q cannot be the name of an .eqv", name)
	case slices.ContainsFunc(value, func(t token) bool { return sameText(t, name) }):
		a.fail(name, "", "%q is defined in terms of itself", name)
	case defined && !slices.EqualFunc(previous.tokens, value, sameText):
		a.fail(name, "it was first defined at "+a.where(a.unit.lines[previous.index]), "%q already has another value", name)
	case !defined:
		if a.mnemonic(name) != nil {
			a.tolerate(name, "choose another name", "an .eqv named like an instruction")
		}
		a.unit.equivalents[name.text] = equivalent{value, len(a.unit.lines) - 1}
	}
}

// substitute replaces the .eqv names that are defined above a line of the unit.
// It reuses the memory of tokens.
func (a *assembler) substitute(tokens []token, index int) []token {
	if len(a.unit.equivalents) == 0 {
		return tokens
	}
	if _, rest := splitLabels(tokens); directiveOf(rest) == ".eqv" {
		return tokens
	}
	a.scratch = a.scratch[:0]
	for _, t := range tokens {
		a.pushExpanded(t, index, 0)
	}
	if a.report.stopped {
		return tokens[:0]
	}
	return append(tokens[:0], a.scratch...)
}

func (a *assembler) pushExpanded(t token, index, depth int) {
	var meaning equivalent
	if t.kind == word {
		meaning = a.unit.equivalents[t.text]
	}
	switch {
	case a.report.stopped:
	case meaning.tokens == nil || meaning.index >= index:
		a.scratch = push(a.scratch, t)
	case depth == maxDepth:
		a.stop("%q is defined in terms of itself, or through more than the limit of %d names", t, maxDepth)
	case len(a.scratch) > maxLineTokens:
		a.stop("this line expands to more than the limit of %d items", maxLineTokens)
	default:
		for i, part := range meaning.tokens {
			placed := part.at(t)
			if i > 0 {
				placed.spaced = part.spaced
			}
			a.spend(cost(part))
			a.pushExpanded(placed, index, depth+1)
		}
	}
}

// cost is the work of handling a token once more.
func cost(t token) int { return 1 + len(t.text)/8 }
