package asm

import (
	"slices"
	"strings"
	"sync"

	"minebus/mips/internal/isa"
)

// This file holds what MARS's settings change in the assembler.

// autoStart is the Start that means main, if there is one.
const autoStart = "auto"

// startLabel returns the label that the options start at, or "".
func (a *assembler) startLabel() string {
	if a.options.Start != autoStart || a.findAnywhere(autoStart) != nil {
		return a.options.Start
	}
	if main := a.findAnywhere("main"); main != nil && main.code {
		return "main"
	}
	return ""
}

// checkBasic refuses a pseudo-instruction, if the options ask for that.
func (a *assembler) checkBasic(m *mnemonic, operands []operand, tokens []token) {
	// MARS counts these two as basic.
	if !a.options.NoPseudo || m.name == "nop" || m.op == isa.Jalr {
		return
	}
	basic := basicForms(m.op)
	switch {
	case len(basic) == 0:
		a.fail(tokens[0], "minebus asm --listing, without the flag, shows what it stands for",
			"%s is a pseudo-instruction, which --no-pseudo refuses", m.name)
	case !slices.ContainsFunc(basic, func(f form) bool { return slices.EqualFunc(f.operands, operands, pattern.accepts) }):
		var notations []string
		for _, field := range m.op.Fields() {
			notations = append(notations, operandNames[notationOf(field)])
		}
		a.fail(tokens[0].through(tokens[len(tokens)-1]), "the basic form is "+m.name+" "+strings.Join(notations, ", "),
			"this form of %s is a pseudo-instruction, which --no-pseudo refuses", m.name)
	}
}

var operandNames = map[string]string{
	"r": "$register", "f": "$fN", "label": "label", "s16(r)": "-32768..32767($register)",
	"u5": "0..31", "s16": "-32768..32767", "u16": "0..65535", "u20": "code",
}

// compactForms has, by mnemonic, the single word that serves for a label where
// every address fits in an offset.
var compactForms = sync.OnceValue(func() map[string]*form {
	forms := map[string]*form{}
	add := func(name, register, expansion string) {
		forms[name] = &form{
			operands: []pattern{parsePattern(register), parsePattern("label[r]")},
			steps:    []step{parseStep(strings.Fields(expansion), mnemonics())},
		}
	}
	add("la", "r", "addi a base(b) b")
	for register, entries := range map[string]string{"r": integerAccess, "f": floatAccess + " " + floatAliases} {
		for entry := range strings.FieldsSeq(entries) {
			names := strings.Split(entry, ":")
			add(names[0], register, names[len(names)-1]+" a b base(b)")
		}
	}
	return forms
})

// shortened returns the form that replaces a long one in a compact layout.
func (a *assembler) shortened(m *mnemonic, long *form, operands []operand) *form {
	if a.layout.Compact {
		if short := compactForms()[m.name]; short != nil && slices.EqualFunc(short.operands, operands, pattern.accepts) {
			return short
		}
	}
	return long
}

func (a *assembler) dataRoom() string { return "the data segment is the " + a.layout.Data.Room() }

func (a *assembler) codeRoom() string {
	return "code goes at multiples of 4, in the " + a.layout.Text.Room() + " or the " + a.layout.KernelText.Room()
}
