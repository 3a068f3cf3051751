package lua51

import (
	"fmt"
	"sync/atomic"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/guard"
	"minebus/scripts/internal/lua51/patch"
)

// The limits of a state that runs in turns, while a person waits for it.
const (
	turnSteps = 15_000_000
	// A turn's time is sampled on the processor, so a suspension or a busy host uses none.
	// The steps end a loop sooner, unless it calls something slow.
	sampleGap, turnTime = 50 * time.Millisecond, 900 * time.Millisecond
	turnMemory          = 128 << 20 // that one turn may add to the heap
	keptMemory          = 64 << 20  // that may be kept from one turn to the next
)

var (
	errTurn  = slowTurn("an endless loop, or a slow hook that fires often")
	errHoard = core.LimitError(fmt.Sprintf("it holds more than the limit of %d MiB; look for a string or table that keeps growing", keptMemory>>20))
)

func slowTurn(suspect string) core.LimitError {
	return core.LimitError("it kept the game waiting for too long; look for " + suspect)
}

type turns struct {
	roots         func() []lua.LValue
	timer         *time.Timer
	inside, armed atomic.Bool
	spent, clock  atomic.Int64 // the turn's time, and the processor's at the last sample
	weighedAt     int64        // the smallest that the heap has been since the state was last weighed
}

// TakeTurns puts the state under the tight limits of Lua that runs beside a
// game. Roots returns the values that Go keeps alive for it.
func (s *State) TakeTurns(roots func() []lua.LValue) {
	t := &turns{roots: roots}
	t.timer = time.AfterFunc(time.Hour, t.sample)
	t.timer.Stop()
	s.turns, s.options.Budget = t, turnSteps
	s.NewTurn()
}

// NewTurn renews those limits. All calls up to the next turn share them.
func (s *State) NewTurn() {
	s.Renew()
	if s.turns != nil {
		s.turns.spent.Store(0)
		s.options.MaxMemory = min(heapSize()+turnMemory, DefaultMaxMemory)
	}
}

// enter starts the sampling, which stops by itself, so that an idle state costs nothing.
func (t *turns) enter() {
	t.inside.Store(true)
	t.arm()
}

func (t *turns) arm() {
	if wasArmed := t.armed.Swap(true); !wasArmed {
		t.timer.Reset(sampleGap)
	}
}

func (t *turns) sample() {
	t.armed.Store(false)
	if t.inside.Load() {
		now := int64(guard.ProcessorTime())
		t.spent.Add(min(now-t.clock.Swap(now), int64(sampleGap)))
		patch.Alert()
		t.arm()
	}
}

// check is the part of a checkpoint that is about turns.
func (t *turns) check(m *meter) {
	if m.reserve < 0 || t.spent.Load() > int64(turnTime) {
		m.exceed(errTurn)
	}
	// The heap is shared, so its growth is only the cue to weigh this state.
	heap := heapSize()
	t.weighedAt = min(t.weighedAt, heap)
	if heap > t.weighedAt+keptMemory/2 {
		t.weighedAt = heap
		if m.state.Hoards() {
			m.exceed(errHoard)
		}
	}
}

// Hoards reports whether a state that takes turns keeps more memory than it may.
func (s *State) Hoards() bool {
	return weigh(append(s.turns.roots(), s.L.G.Global, s.loaded)) > keptMemory
}

// weigh estimates the bytes that values lead to, and gives up past keptMemory.
func weigh(values []lua.LValue) (bytes int64) {
	const slot, object, opaque = 32, 128, 2048
	seen := map[lua.LValue]bool{}
	visit := func(value lua.LValue) {
		text, isText := value.(lua.LString)
		switch {
		case isText && len(text) < opaque:
			bytes += int64(len(text))
		case value != nil && value.Type() >= lua.LTString && !seen[value]:
			seen[value] = true
			bytes += object + int64(len(text))
			values = append(values, value)
		}
	}
	for len(values) > 0 && bytes <= keptMemory {
		value := values[len(values)-1]
		values = values[:len(values)-1]
		switch value := value.(type) {
		case *lua.LTable:
			visit(value.Metatable)
			for key, inner := Next(value, lua.LNil); key != lua.LNil && bytes <= keptMemory; key, inner = Next(value, key) {
				bytes += slot
				visit(key)
				visit(inner)
			}
		case *lua.LFunction:
			for _, upvalue := range value.Upvalues {
				if upvalue != nil {
					visit(upvalue.Value())
				}
			}
		case *lua.LUserData, *lua.LState:
			bytes += opaque
		}
	}
	return bytes
}

// Name returns the name that the code was compiled under.
func (c *Chunk) Name() string { return c.proto.SourceName }
