package lua51

import (
	"slices"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
)

// A toll pays in advance for a stretch of instructions, which is much cheaper
// than a context that the library consults before each one. It is an added
// instruction that does nothing, with the number of steps as its operand.
func toll(steps int) uint32 { return encodeWide(lua.OP_NOP, 0, min(steps, jumpMask)) }

// halt is the checkpoint of a toll.
func (m *meter) halt() {
	if m.checkpoint(); m.exceeded != nil {
		m.state.active[len(m.state.active)-1].RaiseError("%v", m.exceeded)
	}
}

// load makes a chunk into a function that pays this state for its steps.
func (s *State) load(chunk *Chunk) *lua.LFunction {
	if s.countsEachStep() {
		return s.L.NewFunctionFromProto(chunk.proto)
	}
	proto, fits := chunk.tolled()
	if !fits {
		return s.L.NewFunction(func(l *lua.LState) int {
			s.Raise(l, core.LimitError(chunk.Name()+" has a loop or branch that is too long; split it into functions"))
			return 0
		})
	}
	return s.L.NewFunctionFromProto(proto)
}

func tollsFor(proto *lua.FunctionProto) func() (*lua.FunctionProto, bool) {
	return sync.OnceValues(func() (*lua.FunctionProto, bool) {
		var t toller
		tolled := t.withTolls(proto)
		return tolled, !t.tooFar
	})
}

// A toller notes whether its tolls have put the target of a jump out of reach.
type toller struct{ tooFar bool }

// withTolls returns a copy of a function with its tolls in place.
func (t *toller) withTolls(old *lua.FunctionProto) *lua.FunctionProto {
	proto := new(*old)
	proto.FunctionPrototypes = nil
	for _, inner := range old.FunctionPrototypes {
		proto.FunctionPrototypes = append(proto.FunctionPrototypes, t.withTolls(inner))
	}
	code := flow{slices.Clone(old.Code), old.FunctionPrototypes}
	proto.Code, proto.DbgSourcePositions = nil, nil
	// A jump to pc lands at start[pc], on its toll if it has one, and the instruction itself is at moved[pc].
	start, moved := make([]int, len(old.Code)+1), make([]int, len(old.Code))
	for _, pc := range code.instructions() {
		if op, _, _, _ := decode(code.words[pc]); op == lua.OP_NOP {
			code.words[pc] = toll(0) // The compiler's own have operands left over.
		}
	}
	for pc, steps := range code.prices() {
		start[pc] = len(proto.Code)
		if steps > 0 {
			proto.Code = append(proto.Code, toll(steps))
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
