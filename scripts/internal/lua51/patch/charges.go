package patch

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// chargeInstruction makes a charge, a NOP whose operand is a number of steps.
// It pays in advance for a stretch of instructions, which is much cheaper than
// a context that the library consults before each one.
func chargeInstruction(steps int) uint32 { return encodeWide(lua.OP_NOP, 0, min(steps, jumpMask)) }

// AddCharges returns a copy of a function, and of those in it, that counts its steps
// on a Meter. It does not fit if the added instructions put a jump's target out of reach.
func AddCharges(proto *lua.FunctionProto) (charged *lua.FunctionProto, fits bool) {
	var t charger
	charged = t.withCharges(proto)
	return charged, !t.tooFar
}

// A charger notes whether its charges have put the target of a jump out of reach.
type charger struct{ tooFar bool }

// withCharges returns a copy of a function with its charges in place.
func (t *charger) withCharges(old *lua.FunctionProto) *lua.FunctionProto {
	proto := new(*old)
	proto.FunctionPrototypes = nil
	for _, inner := range old.FunctionPrototypes {
		proto.FunctionPrototypes = append(proto.FunctionPrototypes, t.withCharges(inner))
	}
	code := flow{slices.Clone(old.Code), old.FunctionPrototypes}
	proto.Code, proto.DbgSourcePositions = nil, nil
	// A jump to pc lands at start[pc], on its charge if it has one, and the instruction itself is at moved[pc].
	start, moved := make([]int, len(old.Code)+1), make([]int, len(old.Code))
	for _, pc := range code.instructions() {
		if op, _, _, _ := Decode(code.words[pc]); op == lua.OP_NOP {
			code.words[pc] = chargeInstruction(0) // The compiler's own have operands left over.
		}
	}
	for pc, steps := range code.prices() {
		start[pc] = len(proto.Code)
		if steps > 0 {
			proto.Code = append(proto.Code, chargeInstruction(steps))
		}
		moved[pc] = len(proto.Code)
		proto.Code = append(proto.Code, code.words[pc])
		for len(proto.DbgSourcePositions) < len(proto.Code) {
			proto.DbgSourcePositions = append(proto.DbgSourcePositions, old.DbgSourcePositions[pc])
		}
	}
	start[len(old.Code)] = len(proto.Code)
	for _, pc := range code.instructions() {
		if target, ok := code.target(pc); ok {
			offset := start[target] - moved[pc] - 1
			t.tooFar = t.tooFar || offset < -jumpBias || offset > jumpBias
			proto.Code[moved[pc]] = code.words[pc]&^jumpMask | uint32(offset+jumpBias)
		}
	}
	proto.DbgCalls, proto.DbgLocals = slices.Clone(old.DbgCalls), slices.Clone(old.DbgLocals)
	for i, call := range old.DbgCalls {
		proto.DbgCalls[i].Pc = moved[call.Pc]
	}
	for i, local := range old.DbgLocals {
		proto.DbgLocals[i] = &lua.DbgLocalInfo{Name: local.Name, StartPc: start[local.StartPc]}
		if local.EndPc > 0 {
			proto.DbgLocals[i].EndPc = moved[min(local.EndPc, len(old.Code)-1)]
		}
	}
	return proto
}
