package asm

import (
	"slices"
	"strings"

	"minebus/mips/internal/dialect"
	"minebus/mips/internal/isa"
)

// dialectStatement deals with a statement, less its labels, that the dialect
// treats in its own way. It returns false if MARS's rules are still to apply.
func (a *assembler) dialectStatement(tokens []token) bool {
	first := tokens[0]
	if a.rules.BareRegisters && len(tokens) > 1 && tokens[1].kind == colon && (first.kind == register || first.kind == floatRegister) {
		a.fail(first, "rename the label", "%q is a register in the %s dialect, and cannot be a label", first, a.dialect.Name)
		return true
	}
	if len(a.unit.constantLines) > 0 && a.rejectEarlyConstant(tokens[1:]) {
		return true
	}
	if first.text == ".set" && len(tokens) > 1 && (tokens[1].text == "at" || tokens[1].text == "noat") {
		a.mayUseAt = tokens[1].text == "noat"
	}
	if a.rules.AlignsText && first.text == ".align" && !a.section.isData() {
		return true
	}
	if len(a.rules.Directives) == 0 || first.text[0] != '.' {
		return false
	}
	switch meaning := a.rules.Directives[strings.ToLower(first.text)]; meaning {
	case "":
		return false
	case dialect.Ignored:
	case dialect.Refused:
		a.fail(first, "", "the %s dialect has no %s", a.dialect.Name, first)
	case dialect.Common, dialect.LocalCommon:
		a.declareCommon(tokens, meaning == dialect.Common)
	default:
		a.directive(meaning, tokens)
	}
	return true
}

// declareCommon names zeroed space in the data segment, from any section.
func (a *assembler) declareCommon(tokens []token, global bool) {
	usage := "give a name and a size in bytes, as in " + tokens[0].text + " total 4"
	if len(tokens) < 2 || tokens[1].kind != word {
		a.fail(tokens[0], usage, "%s needs a name", tokens[0])
		return
	}
	size, ok := a.amount(tokens[0], tokens[2:], usage)
	if !ok {
		return
	}
	section := a.section
	a.section = userData
	a.align(8)
	a.defineLabel(tokens[1])
	a.reserve(tokens[2], size)
	a.section = section
	if global {
		a.declareGlobals(tokens[:2])
	}
}

// localName returns a label's name within the routine that is being assembled.
func (a *assembler) localName(name token) token {
	if a.rules.LocalLabels && a.routine != "" && name.kind == word && name.text[0] == '_' {
		name.text = a.routine + "." + name.text
		a.spend(len(a.routine) / 8)
	}
	return name
}

// dialectLabel returns the name under which a label is defined.
func (a *assembler) dialectLabel(name token) token {
	if a.rules.NoMnemonicName && a.mnemonics[name.text] != nil {
		a.fail(name, "rename the label", "%q is an instruction, and cannot be a label in the %s dialect", name, a.dialect.Name)
	}
	if a.section.isData() {
		return name
	}
	if name.text[0] != '_' {
		a.routine = name.text
	}
	return a.localName(name)
}

// undefinedHint explains a label that is out of reach for being local, or for not being so.
func (a *assembler) undefinedHint(name token) string {
	if !a.rules.LocalLabels || a.report.stopped {
		return a.labelHint(name)
	}
	short := name.text[strings.LastIndex(name.text, "._")+1:]
	for _, l := range a.labels {
		if routine, isLocal := strings.CutSuffix(l.name.text, "."+short); isLocal && short[0] == '_' {
			return "the " + clip(short) + " at " + a.where(l.line) + " is local to " + clip(routine)
		}
		if l.name.text == short && short != name.text {
			return "an instruction reads a leading _ as local: rename the label at " + a.where(l.line)
		}
	}
	return a.labelHint(name)
}

// dialectOperands returns an instruction's operands as the dialect means them,
// and false if it refuses the instruction.
func (a *assembler) dialectOperands(m *mnemonic, name token, operands []operand) ([]operand, bool) {
	if a.rules.LowerCaseOnly && name.text != m.name {
		a.fail(name, "write "+m.name, "the %s dialect takes instructions only in lower case", a.dialect.Name)
	}
	for i, o := range operands {
		operands[i].head = a.localName(o.head)
		const at = 1
		if a.rules.GuardsAt && !a.mayUseAt && (o.shape == aRegister && o.value == at || o.hasBase && o.base == at) {
			a.fail(o.span, "put .set noat above it", "$at is reserved for the assembler")
		}
	}
	for _, r := range m.refusals {
		applies := !r.DefaultMemoryOnly || !a.layout.Compact
		if applies && slices.EqualFunc(r.operands, operands, pattern.accepts) {
			a.fail(name.through(operands[len(operands)-1].span), r.Hint, "the %s dialect refuses this form of %s", a.dialect.Name, m.name)
			return nil, false
		}
	}
	if len(operands) == 2 && operands[1].shape == aNumber && !a.options.NoPseudo && slices.Contains(a.rules.TwoOperands, m.name) {
		return []operand{operands[0], operands[0], operands[1]}, true
	}
	return operands, true
}

// placeStub begins the text with the code that calls main, if the dialect has any.
func (a *assembler) placeStub() {
	a.stubAddress = a.addresses[userText]
	for _, word := range a.rules.Stub {
		if a.final {
			if main := a.findAnywhere("main"); main != nil && word == isa.Jal.Bits() {
				word |= isa.Jump.Place(main.address >> 2)
			}
			a.image.addWord(a.addresses[userText], word)
		}
		a.addresses[userText] += 4
	}
}

func (a *assembler) isInStub(address uint32) bool {
	return address-a.stubAddress < uint32(4*len(a.rules.Stub))
}

// heapBase returns where the dialect has the heap, or 0. It follows the last pass.
func (a *assembler) heapBase() uint32 {
	if a.rules.HeapBase == 0 || a.layout.Compact {
		return 0
	}
	if end := (a.addresses[userData] + 7) &^ 7; end > a.rules.HeapBase && end <= a.layout.HeapLimit {
		return end
	}
	return a.rules.HeapBase
}

// dialectEntry returns where a dialect that starts at main starts.
func (a *assembler) dialectEntry() (uint32, error) {
	main := a.findAnywhere("main")
	if main == nil {
		return 0, Diagnostics{{
			File: a.sources[0].Name, Hint: "put main: above the first instruction to run, or use --start",
			Message: "the " + a.dialect.Name + " dialect starts at main, and there is no such label",
		}}
	}
	a.unit, a.line = main.unit, main.line
	switch {
	case !main.code:
		a.fail(a.line.whole(), "put .text above it", "cannot start at main, which labels data")
	case a.rules.GlobalMain && a.globals["main"] == nil:
		a.fail(a.line.whole(), "put .globl main above it", "the %s dialect starts at main, which must be global", a.dialect.Name)
	case len(a.rules.Stub) > 0:
		return a.stubAddress, nil
	default:
		return main.address, nil
	}
	return 0, a.report.errors
}
