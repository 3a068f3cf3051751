package asm

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"minebus/mips/internal/isa"
)

// A mnemonic is the name of an instruction, with every way to write its operands.
type mnemonic struct {
	name string
	op   isa.Op // Invalid if it has no basic form
	// forms is compiled on first use, as a short program needs few mnemonics.
	forms    func() []form
	refusals []refusal
}

// A form is one list of operands and the basic instructions that it stands for.
type form struct {
	operands []pattern
	steps    []step
}

// A step is one basic instruction of a form.
type step struct {
	bits           uint32
	arguments      []argument
	based, delayed bool
}

// An argument says how to compute one field of a step.
type argument struct {
	field    isa.Field
	operand  int    // an index, or constant
	offset   uint32 // added to the operand
	function string // hi, near, neg, base, skip, a part of a decimal, or none
}

const constant = -1

var mnemonics = sync.OnceValue(func() map[string]*mnemonic {
	all := make(map[string]*mnemonic, 256)
	add := func(name string, op isa.Op) {
		if all[name] == nil {
			m := &mnemonic{name: name, op: op}
			m.forms = sync.OnceValue(func() []form { return append(basicForms(op), pseudoForms(name, all)...) })
			all[name] = m
		}
	}
	for op := isa.Invalid + 1; op < isa.OpCount; op++ {
		add(op.String(), op)
	}
	for _, row := range pseudoInstructions {
		for entry := range strings.FieldsSeq(row.mnemonics) {
			name, _, _ := strings.Cut(entry, ":")
			add(name, isa.Invalid)
		}
	}
	return all
})

// basicForms returns an instruction's own form, after the one without its
// optional operand if it has one.
func basicForms(op isa.Op) []form {
	if op == isa.Invalid {
		return nil
	}
	fields := op.Fields()
	full := basicForm(op, fields)
	if slices.ContainsFunc(fields, isa.Field.Optional) {
		return []form{basicForm(op, slices.DeleteFunc(fields, isa.Field.Optional)), full}
	}
	return []form{full}
}

func basicForm(op isa.Op, fields []isa.Field) form {
	var patterns []pattern
	only := step{bits: op.Bits()}
	for i, field := range fields {
		patterns = append(patterns, parsePattern(notationOf(field)))
		only.arguments = append(only.arguments, argument{field: field, operand: i})
		if field == isa.Offset {
			only.arguments = append(only.arguments, argument{field: isa.Rs, operand: i, function: "base"})
		}
	}
	return form{patterns, []step{only}}
}

func notationOf(field isa.Field) string {
	switch field {
	case isa.Fd, isa.Fs, isa.Ft:
		return "f"
	case isa.Shift, isa.TestedFlag, isa.CompareFlag:
		return "u5"
	case isa.Signed:
		return "s16"
	case isa.Unsigned:
		return "u16"
	case isa.BreakCode:
		return "u20"
	case isa.Offset:
		return "s16(r)"
	case isa.Branch, isa.Jump:
		return "label"
	default:
		return "r"
	}
}

func pseudoForms(name string, all map[string]*mnemonic) []form {
	var forms []form
	for _, row := range pseudoInstructions {
		if !strings.Contains(row.mnemonics, name) {
			continue
		}
		for entry := range strings.FieldsSeq(row.mnemonics) {
			if first, _, _ := strings.Cut(entry, ":"); first == name {
				forms = append(forms, parseForm(entry, row.operands, row.expansion, all))
			}
		}
	}
	return forms
}

// parseForm reads a row of pseudo-instructions for one entry of its mnemonics.
func parseForm(entry, operands, expansion string, all map[string]*mnemonic) form {
	for i, part := range strings.Split(entry, ":") {
		expansion = strings.ReplaceAll(expansion, "%"+strconv.Itoa(i), part)
	}
	f := form{operands: parsePatterns(operands)}
	for source := range strings.SplitSeq(expansion, ";") {
		if source != refused {
			f.steps = append(f.steps, parseStep(strings.Fields(source), all))
		}
	}
	return f
}

func parsePatterns(notations string) (patterns []pattern) {
	for notation := range strings.FieldsSeq(notations) {
		patterns = append(patterns, parsePattern(notation))
	}
	return patterns
}

func parseStep(words []string, all map[string]*mnemonic) step {
	s := step{based: words[0] == "based", delayed: words[0] == "delayed"}
	if s.based || s.delayed {
		words = words[1:]
	}
	op := all[words[0]].op
	s.bits = op.Bits()
	fields := op.Fields()
	if slices.Contains(fields, isa.Offset) {
		fields = append(fields, isa.Rs)
	}
	for i, field := range fields {
		s.arguments = append(s.arguments, parseArgument(field, words[1+i]))
	}
	return s
}

func parseArgument(field isa.Field, source string) argument {
	arg := argument{field: field, operand: constant}
	if function, inner, ok := strings.Cut(source, "("); ok {
		arg.function, source = function, strings.TrimSuffix(inner, ")")
	}
	switch c := source[0]; {
	case source == "skip":
		arg.function = source
	case 'a' <= c && c <= 'c':
		arg.operand = int(c - 'a')
		arg.offset, _ = parseInteger(source[1:])
	default:
		arg.offset = classify(source).value
	}
	return arg
}
