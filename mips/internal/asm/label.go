package asm

import (
	"errors"
	"fmt"
	"strings"

	"minebus/core"
	"minebus/core/text"
	"minebus/mips/internal/isa"
)

type label struct {
	name    token
	line    line
	unit    *unit
	address uint32
	ordinal int // tells the second pass this definition from a duplicate
	code    bool
}

func (a *assembler) newLabel(name token, address uint32) *label {
	if len(a.labels) == maxLabels {
		a.stop("the program has more than the limit of %d labels", maxLabels)
	}
	l := &label{name: name, line: a.line, unit: a.unit, address: address, ordinal: a.definitions}
	a.labels = append(a.labels, l)
	return l
}

func (a *assembler) defineLabel(name token) {
	a.definitions++
	name = a.dialectLabel(name)
	if name.text == "NaN" || name.text == "Infinity" {
		a.tolerate(name, "rename the label", "this label, which it reads as a number")
	}
	if first := a.unit.labels[name.text]; first != nil {
		if a.final && first.ordinal != a.definitions {
			a.fail(name, "it was first defined at "+a.where(first.line), "label %q is already defined", name)
		}
		return
	}
	l := a.newLabel(name, a.here())
	a.unit.labels[name.text] = l
	if l.code = !a.section.isData(); l.code {
		return
	}
	if len(a.unaligned) > 0 && a.unaligned[0].address != l.address {
		a.unaligned = a.unaligned[:0]
	}
	a.unaligned = append(a.unaligned, l)
}

// resolve returns the address of a label. In the first pass any address will do,
// as none changes the size of anything.
func (a *assembler) resolve(name token) uint32 {
	if !a.final {
		return 0
	}
	l := a.unit.labels[name.text]
	if l == nil {
		l = a.globals[name.text]
	}
	if l == nil {
		a.fail(name, a.undefinedHint(name), "label %q is not defined", name)
		return a.here() // This address draws no warning about distance.
	}
	return l.address
}

func (a *assembler) declareGlobals(tokens []token) {
	const usage = "write .globl main"
	if len(tokens) == 1 {
		a.fail(tokens[0], usage, ".globl needs a label")
	}
	for _, name := range tokens[1:] {
		l := a.unit.labels[name.text]
		switch {
		case name.kind != word:
			a.fail(name, usage, ".globl takes only names of labels")
		case !a.final:
			a.unit.exports[name.text] = true
		case l == nil:
			a.fail(name, a.labelHint(name), "%q is declared .globl, but this file does not define it", name)
		case a.globals[name.text] != l:
			a.fail(name, "the other is at "+a.where(a.globals[name.text].line), "there is already a global label %q", name)
		}
	}
}

// exportGlobals publishes a unit's .globl labels once they have all been seen.
func (a *assembler) exportGlobals() {
	for name := range a.unit.exports {
		if l := a.unit.labels[name]; l != nil && a.globals[name] == nil {
			a.globals[name] = l
		}
	}
}

// declareExtern makes room for a global, unless another file already has.
func (a *assembler) declareExtern(tokens []token) {
	const usage = "give a name and a size in bytes, as in .extern total 4"
	if len(tokens) < 2 || tokens[1].kind != word {
		a.fail(tokens[0], usage, ".extern needs a name")
		return
	}
	name := tokens[1]
	if size, ok := a.amount(tokens[0], tokens[2:], usage); ok && a.globals[name.text] == nil {
		a.globals[name.text] = a.newLabel(name, a.nextExtern)
		a.nextExtern += size
	}
}

func (a *assembler) symbols() []core.Symbol {
	symbols := make([]core.Symbol, len(a.labels))
	for i, l := range a.labels {
		symbols[i] = core.Symbol{Name: l.name.text, Address: l.address}
	}
	if len(a.rules.Stub) > 0 {
		symbols = append(symbols, core.Symbol{Name: "__start", Address: a.stubAddress})
	}
	return symbols
}

// findAnywhere returns a global label, or else the first private one of that name.
func (a *assembler) findAnywhere(name string) *label {
	if l := a.globals[name]; l != nil {
		return l
	}
	for _, u := range a.units {
		if l := u.labels[name]; l != nil {
			return l
		}
	}
	return nil
}

// entry returns the address at which the program starts.
func (a *assembler) entry() (uint32, error) {
	start := a.startLabel()
	if a.rules.StartsAtMain && (start == "" || start == "main" && len(a.rules.Stub) > 0) {
		return a.dialectEntry()
	}
	if start != "" {
		l := a.findAnywhere(start)
		if l == nil {
			return 0, errors.New(printable(fmt.Sprintf("there is no label %q to start at%s", start, text.Hint(start, a.labelNames()))))
		}
		if !l.code {
			return 0, fmt.Errorf("cannot start at %q, which labels data", start)
		}
		return l.address, nil
	}
	first, word, ok := a.image.firstInstruction()
	if !ok || first > a.layout.Text.Last {
		return a.layout.Text.First, nil
	}
	if main := a.findAnywhere("main"); main != nil && main.code && main.address != first && !goesTo(word, first, main.address) {
		a.unit, a.line = main.unit, main.line
		a.warn(main.name, `move it to the top, put "j main" there, or use --start main`,
			"main is not the first instruction, so the program starts at %s instead", a.whereIs(a.image.origins[0]))
	}
	return first, nil
}

// goesTo reports whether the word at an address is a j, jal or b to target.
func goesTo(word, address, target uint32) bool {
	jump := isa.Jump.Place(target >> 2)
	return word == isa.J.Bits()|jump || word == isa.Jal.Bits()|jump ||
		word == isa.Bgez.Bits()|isa.Branch.Place((target-address-4)>>2)
}

func (a *assembler) whereIs(origin core.Origin) string {
	at := origin.Position
	if len(origin.Via) > 0 {
		at = origin.Via[len(origin.Via)-1]
	}
	return a.where(line{source: int32(at.Source), number: int32(at.Line)})
}

// lineAt recovers a line from its position, by scanning the file.
func (a *assembler) lineAt(at core.Position) line {
	content := (&core.Program{Sources: a.sources}).LineText(at)
	return line{strings.TrimRight(content, " \t"), int32(at.Source), int32(at.Line)}
}
