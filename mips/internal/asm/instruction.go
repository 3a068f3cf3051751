package asm

import (
	"slices"

	"minebus/core"
	"minebus/mips/internal/isa"
)

func (a *assembler) instruction(m *mnemonic, tokens []token) {
	for {
		operands, ok := a.parseOperands(tokens[1:])
		if ok {
			operands, ok = a.dialectOperands(m, tokens[0], operands)
		}
		if !ok {
			return
		}
		if f := match(m, operands); f != nil {
			a.checkBasic(m, operands, tokens)
			a.emit(a.shortened(m, f, operands), operands)
			return
		}
		if !a.respellFirst(tokens) {
			a.rejectOperands(m, tokens[0], operands)
			return
		}
	}
}

// respellFirst turns one word such as $T0 into a register. That is a last
// resort, since such a word is also a valid label.
func (a *assembler) respellFirst(tokens []token) bool {
	for i, t := range tokens[:min(len(tokens), maxOperands)] {
		if tokens[i] = a.respell(t); tokens[i].kind != t.kind {
			return true
		}
	}
	return false
}

func match(m *mnemonic, operands []operand) *form {
	forms := m.forms()
	i := slices.IndexFunc(forms, func(f form) bool { return slices.EqualFunc(f.operands, operands, pattern.accepts) })
	if i < 0 || len(forms[i].steps) == 0 {
		return nil
	}
	return &forms[i]
}

func (a *assembler) emit(f *form, operands []operand) {
	hasBase := false
	for i := range operands {
		o := &operands[i]
		hasBase = hasBase || o.hasBase
		if o.shape&(aLabel|aLabelWithOffset) != 0 {
			o.value += a.resolve(o.head)
		}
	}
	start := a.here()
	for i := range f.steps {
		s := &f.steps[i]
		if s.based && !hasBase || s.delayed && !a.options.DelaySlots {
			continue
		}
		if a.final {
			a.image.addWord(a.here(), a.encode(s, operands))
		}
		a.addresses[a.section] += 4
		a.instructions++
	}
	size := a.here() - start
	switch {
	case a.instructions > maxInstructions:
		a.stop("the program is longer than the limit of a million instructions")
	case !a.final:
	case a.isInStub(start):
		a.fail(a.line.whole(), "give .text no address", "0x%08x holds the code that calls main", start)
	case !a.layout.HoldsCode(start, uint64(size)):
		a.fail(a.line.whole(), a.codeRoom(),
			"an instruction cannot be at 0x%08x", start)
	default:
		a.image.origins = append(a.image.origins, core.Origin{Address: start, Size: size, Position: a.line.position(), Via: a.via()})
	}
}

func (a *assembler) encode(s *step, operands []operand) uint32 {
	word := s.bits
	for _, arg := range s.arguments {
		word |= arg.field.Place(a.evaluate(arg, operands))
	}
	return word
}

func (a *assembler) evaluate(arg argument, operands []operand) uint32 {
	if arg.function == "skip" {
		if a.options.DelaySlots {
			return 2
		}
		return 1
	}
	if arg.operand == constant {
		return arg.offset
	}
	o := &operands[arg.operand]
	value := o.value + arg.offset
	switch {
	case o.shape == aDecimal:
		return decimalPart(o.head, arg.function)
	case arg.function == "hi":
		return value >> 16
	case arg.function == "near":
		return (value + 0x8000) >> 16
	case arg.function == "neg":
		return -value
	case arg.function == "base":
		return o.base
	case arg.field == isa.Branch:
		distance := int32(value-a.here()-4) >> 2
		if distance != int32(int16(distance)) {
			a.warn(o.span, "branch to a nearby j instead", "%q is too far for a branch, which will go elsewhere", o.head)
		}
		return uint32(distance)
	case arg.field == isa.Jump:
		if (value^a.here())>>28 != 0 {
			a.warn(o.span, "use la and jr", "%q is out of reach of a jump, which will go elsewhere", o.head)
		}
		return value >> 2
	case o.shape&(aRegister|aFloatRegister) != 0 && value > 31:
		a.fail(o.span, "", "this instruction also uses the next register, and %s is the last", o.head)
	}
	return value
}
