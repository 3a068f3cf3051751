package devicetest

import (
	"math/bits"
	"math/rand/v2"

	"minebus/core"
)

// A slicer says how far the next call of Run may go.
type slicer func(m *core.Machine) core.Limit

type slicing struct {
	name  string
	slice slicer
}

func whole(*core.Machine) core.Limit { return core.Unlimited() }

func slicings(random *rand.Rand, gap uint64) []slicing {
	byClock := func(m *core.Machine) core.Limit { return core.ToClock(m.Clock() + anySize(random, gap)) }
	return []slicing{
		{"run again", whole},
		{"sliced by clock", byClock},
		{"sliced by count", func(m *core.Machine) core.Limit { return core.ToCount(m.Count() + anySize(random, gap)) }},
		{"sliced by work", func(*core.Machine) core.Limit {
			return core.Limit{Count: core.Never, Clock: core.Never, Work: anySize(random, gap)}
		}},
		{"single-stepped, with no idle loop skipped", singleStep},
		{"drawn and peeked at", func(m *core.Machine) core.Limit {
			look(m, random)
			return byClock(m)
		}},
	}
}

// anySize returns a number from 1 to most, of any magnitude with equal chance.
func anySize(random *rand.Rand, most uint64) uint64 {
	return 1 + random.Uint64N(most>>random.IntN(bits.Len64(most)))
}

func singleStep(m *core.Machine) core.Limit {
	m.Attend() // makes the machine forget its idle loop
	return core.ToCount(m.Count() + 1)
}

// look calls all that promises to change nothing.
func look(m *core.Machine, random *rand.Rand) {
	m.Digest()
	for _, device := range m.Devices() {
		device.Snapshot()
		if drawer, ok := device.(core.Drawer); ok {
			drawer.InUse()
			look := core.Look{Light: random.IntN(2) == 0, Mono: random.IntN(2) == 0, ASCII: random.IntN(2) == 0}
			drawer.Draw(&core.Canvas{Width: 1 + random.IntN(100), Height: 1 + random.IntN(40), Look: look})
		}
		if responder, ok := device.(core.Responder); ok {
			peek(responder, random)
		}
		if receiver, ok := device.(core.Receiver); ok {
			receiver.Ready()
		}
		if waiter, ok := device.(core.Waiter); ok {
			waiter.WantsInput()
		}
	}
}

// peek covers the first bytes of a claim, where registers are, and one place at random.
func peek(responder core.Responder, random *rand.Rand) {
	const registers = 64
	claimed := responder.Claim().Size
	for _, size := range []uint32{1, 2, 4} {
		for offset := uint32(0); offset+size <= min(claimed, registers); offset += size {
			responder.Peek(offset, int(size))
		}
		if claimed >= size {
			responder.Peek(random.Uint32N(claimed/size)*size, int(size))
		}
	}
}
