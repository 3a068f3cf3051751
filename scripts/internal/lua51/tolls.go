package lua51

import (
	"slices"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
)

// A toll pays in advance for a stretch of instructions, which is much cheaper
// than a context that the library consults before each one. It is a constant
// that an added instruction compares with another: the comparison asks for its
// Type, and that is the library's only way into Go without the cost of a call.
type toll struct {
	meter *meter
	steps int64
}

func (*toll) String() string { return "toll" }

func (t *toll) Type() lua.LValueType {
	m := t.meter
	if m.fuel -= t.steps; m.fuel < 0 || m.collections != collections.Load() {
		m.halt()
	}
	return lua.LTChannel // No other constant has this type, so nothing more is compared.
}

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
	return s.L.NewFunctionFromProto(s.meter.bind(proto))
}

func tollsFor(proto *lua.FunctionProto) func() (*lua.FunctionProto, bool) {
	return sync.OnceValues(func() (*lua.FunctionProto, bool) {
		var t toller
		tolled := t.withTolls(proto)
		return tolled, !t.tooFar
	})
}

// bind copies code, which states share, with tolls that are paid to this meter.
func (m *meter) bind(shared *lua.FunctionProto) *lua.FunctionProto {
	proto := copyProto(shared, m.bind)
	for i, constant := range proto.Constants {
		if t, ok := constant.(*toll); ok {
			proto.Constants[i] = &toll{m, t.steps}
		}
	}
	return proto
}

func copyProto(old *lua.FunctionProto, copyInner func(*lua.FunctionProto) *lua.FunctionProto) *lua.FunctionProto {
	proto := *old
	proto.Constants, proto.FunctionPrototypes = slices.Clone(old.Constants), slices.Clone(old.FunctionPrototypes)
	for i, inner := range proto.FunctionPrototypes {
		proto.FunctionPrototypes[i] = copyInner(inner)
	}
	return &proto
}

// A toller notes whether its tolls have put the target of a jump out of reach.
type toller struct{ tooFar bool }

// withTolls returns a copy of a function with its tolls in place.
func (t *toller) withTolls(old *lua.FunctionProto) *lua.FunctionProto {
	proto := copyProto(old, t.withTolls)
	code := flow{slices.Clone(old.Code), old.FunctionPrototypes}
	proto.Code, proto.DbgSourcePositions = nil, nil
	// A jump to pc lands at start[pc], on its toll if it has one, and the instruction itself is at moved[pc].
	start, moved := make([]int, len(old.Code)+1), make([]int, len(old.Code))
	constants := map[int]int{}
	proto.Constants = append(proto.Constants, lua.LFalse) // Tolls are compared with the first constant, so there must be one.
	for pc, steps := range code.prices() {
		start[pc] = len(proto.Code)
		if steps > 0 {
			if constants[steps] == 0 {
				proto.Constants = append(proto.Constants, &toll{steps: int64(steps)})
				constants[steps] = len(proto.Constants) - 1
			}
			proto.Code = append(proto.Code, payment(constants[steps])...)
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

// payment is the code that pays the toll which is a function's nth constant.
func payment(n int) []uint32 {
	const (
		constant = 0x100 // marks an operand as one of the first 256 constants
		spare    = 0xff  // is a register that the compiler never uses
		compare  = uint32(lua.OP_EQ)<<26 | constant<<9
	)
	if n < constant {
		return []uint32{compare | constant | uint32(n)}
	}
	return []uint32{uint32(lua.OP_LOADK)<<26 | spare<<18 | uint32(n), compare | spare}
}
