package asm

import (
	"math"
	"slices"
	"strings"
	"sync"

	"minebus/mips/internal/dialect"
	"minebus/mips/internal/isa"
)

// A refusal is a dialect.Refusal with its operands parsed.
type refusal struct {
	dialect.Refusal
	operands []pattern
}

// mnemonicsIn returns MARS's mnemonics with a dialect's differences.
func mnemonicsIn(rules *dialect.Assembly, base map[string]*mnemonic) map[string]*mnemonic {
	if len(rules.Forms) == 0 && len(rules.Refusals) == 0 && !rules.ChecksTrap {
		return base
	}
	all := make(map[string]*mnemonic, len(base))
	for name, m := range base {
		changed := *m
		if rules.ChecksTrap && m.op != isa.Break {
			changed.forms = sync.OnceValue(func() []form { return withTraps(m.forms()) })
		}
		all[name] = &changed
	}
	for _, row := range rules.Forms {
		for entry := range strings.FieldsSeq(row.Mnemonics) {
			name, _, _ := strings.Cut(entry, ":")
			if all[name] == nil {
				all[name] = &mnemonic{name: name, forms: func() []form { return nil }}
			}
			earlier := all[name].forms
			all[name].forms = sync.OnceValue(func() []form {
				return append(slices.Clip(earlier()), parseForm(entry, row.Operands, row.Expansion, base))
			})
		}
	}
	for _, row := range rules.Refusals {
		for name := range strings.FieldsSeq(row.Mnemonics) {
			all[name].refusals = append(all[name].refusals, refusal{row, parsePatterns(row.Operands)})
		}
	}
	return all
}

// withTraps returns forms with "teq $0, $0" for each break.
func withTraps(forms []form) []form {
	forms = slices.Clone(forms)
	for i := range forms {
		forms[i].steps = slices.Clone(forms[i].steps)
		for j, s := range forms[i].steps {
			if s.bits == isa.Break.Bits() {
				forms[i].steps[j] = step{bits: isa.Teq.Bits()}
			}
		}
	}
	return forms
}

// isDecimalOperand reports whether a token is the number of li.s or li.d.
func (a *assembler) isDecimalOperand(t token) bool {
	return a.rules.Decimals && strings.Contains(t.text, ".") && len(a.operands) == 1 && a.operands[0].shape == aFloatRegister
}

// decimalPart returns 16 bits of a number, as single0 (the lowest) to double3 name them.
func decimalPart(number token, part string) uint32 {
	value, _ := parseDecimal(number.text) // its token has been classified
	bits := math.Float64bits(value)
	if strings.HasPrefix(part, "single") {
		bits = uint64(math.Float32bits(float32(value)))
	}
	return uint32(bits >> (16 * (part[len(part)-1] - '0')) & 0xffff)
}
