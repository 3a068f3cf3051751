package patch

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

const (
	jumpMask = 1<<18 - 1
	jumpBias = jumpMask >> 1

	// freeSteps is how much longer than the other a branch may be without a charge of its own.
	freeSteps = 10
)

// A flow is a function's code, read as a control-flow graph.
type flow struct {
	words []uint32
	inner []*lua.FunctionProto
}

// width counts an instruction's own word and those that hold its data.
func (f flow) width(pc int) int {
	switch op, _, _, c := Decode(f.words[pc]); {
	case op == lua.OP_CLOSURE:
		return 1 + int(f.inner[f.words[pc]&jumpMask].NumUpvalues)
	case op == lua.OP_SETLIST && c == 0:
		return 2
	}
	return 1
}

func (f flow) instructions() (pcs []int) {
	for pc := 0; pc < len(f.words); pc += f.width(pc) {
		pcs = append(pcs, pc)
	}
	return pcs
}

// target is where an instruction jumps, if it is a jump.
func (f flow) target(pc int) (int, bool) {
	op, _, _, _ := Decode(f.words[pc])
	return pc + 1 + int(f.words[pc]&jumpMask) - jumpBias, op == lua.OP_JMP || op == lua.OP_FORLOOP || op == lua.OP_FORPREP
}

// skips reports whether an instruction may step over the next, so that nothing can go between them.
func (f flow) skips(pc int) bool {
	op, _, _, c := Decode(f.words[pc])
	return op >= lua.OP_EQ && op <= lua.OP_TESTSET || op == lua.OP_TFORLOOP || op == lua.OP_LOADBOOL && c != 0
}

// successors lists the instructions that may run right after one.
func (f flow) successors(pc int) []int {
	target, jumps := f.target(pc)
	switch op, _, _, c := Decode(f.words[pc]); {
	case op == lua.OP_RETURN, op == lua.OP_TAILCALL:
		return nil
	case op == lua.OP_FORLOOP:
		return []int{target, pc + 1}
	case jumps:
		return []int{target}
	case op == lua.OP_MOVEN:
		return []int{pc + 1 + c}
	case op == lua.OP_TFORLOOP: // It takes the jump after it in the same step.
		target, _ = f.target(pc + 1)
		return []int{target, pc + 2}
	case f.skips(pc) && op == lua.OP_LOADBOOL:
		return []int{pc + 2}
	case f.skips(pc):
		return []int{pc + 1, pc + 2}
	}
	return []int{pc + f.width(pc)}
}

// prices gives the steps to pay before each word, which is 0 where there is no
// charge. A charge costs the shortest way to the next, so no script pays for more
// than it runs. There is one at the start, in each loop, and on each long branch.
func (f flow) prices() []int {
	pcs := f.instructions()
	charges, glued := make([]bool, len(f.words)+1), make([]bool, len(f.words)+1)
	charges[0] = true
	for _, pc := range pcs {
		glued[pc+1] = f.skips(pc)
		if target, ok := f.target(pc); ok && target <= pc {
			charges[target] = true
		}
	}
	// These are the steps from each instruction to the next charge.
	least, most := make([]int, len(charges)), make([]int, len(charges))
	measure := func(pc int) {
		low, high := math.MaxInt, 0
		for _, next := range f.successors(pc) {
			if charges[next] {
				low = 0
			} else {
				low, high = min(low, least[next]), max(high, most[next])
			}
		}
		least[pc], most[pc] = 1+min(low, high), 1+high
	}
	for _, pc := range slices.Backward(pcs) {
		measure(pc)
		for _, next := range f.successors(pc) {
			for glued[next] && len(f.successors(next)) == 1 && f.successors(next)[0] > next {
				next = f.successors(next)[0]
			}
			if !glued[next] && most[next] > least[pc]+freeSteps {
				charges[next] = true
				measure(pc)
			}
		}
	}
	prices := make([]int, len(f.words))
	for _, pc := range slices.Backward(pcs) {
		f.endMovesAtCharge(pc, charges)
		if measure(pc); charges[pc] {
			prices[pc] = least[pc]
		}
	}
	return prices
}

// endMovesAtCharge cuts a run of moves, which the library does as one step, short of a charge.
func (f flow) endMovesAtCharge(pc int, charges []bool) {
	if op, _, _, count := Decode(f.words[pc]); op == lua.OP_MOVEN {
		if kept := slices.Index(charges[pc+1:pc+1+count], true); kept >= 0 {
			f.words[pc] -= uint32(count-kept) << 9
		}
	}
}
