package lua51

import (
	"fmt"
	"maps"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/lua51/patch"
)

// A restorable state is weighed after a fixed number of steps, so that it passes
// its limit at the same instruction in every run.
const (
	maxHeap          = 64 << 20
	weighingInterval = 1_000_000
)

var errHeap = core.LimitError(fmt.Sprintf("the game's tables, strings and images are past the memory limit of %d MiB; look for one that keeps growing", maxHeap>>20))

// Coroutines and gmatch iterators keep their progress in Go, where no snapshot reaches.
const (
	staleCoroutine = "cannot resume a coroutine from an earlier frame, because rewinding cannot restore it; " +
		"keep its progress in variables or a table, and advance that each frame"
	staleIterator = "cannot call a gmatch iterator from an earlier frame, because rewinding cannot restore it; " +
		"collect its matches in a table, or keep a position for string.find"
)

// restorable is what a State needs for Options.Restorable.
type restorable struct {
	frame  int64 // This only rises, even across a restore.
	kept   []lua.LValue
	latest *patch.Heap // The next snapshot will be about as large.
}

// A Snapshot is a State between two frames. It can be restored any number of
// times and in any order, but only to the state that it was taken from.
type Snapshot struct {
	heap          *patch.Heap
	random        rand.PCG
	serials       serials
	stringMeta    lua.LValue
	output        lua.LValue
	loading       map[string]bool
	untilWeighing int64
}

// Size estimates the bytes that the snapshot keeps alive.
func (snapshot *Snapshot) Size() int {
	const serialBytes = 48
	return snapshot.heap.Size() + serialBytes*len(snapshot.serials.numbers)
}

// Keep adds to all later snapshots some values that Go holds and the globals may not lead to.
func (s *State) Keep(values ...lua.LValue) { s.restorable.kept = append(s.restorable.kept, values...) }

// NewFrame ends a frame, and with it the frame's coroutines and gmatch
// iterators. No Lua may be running. It does not renew the budget.
func (s *State) NewFrame() {
	if len(s.active) > 0 {
		panic("lua51: frames and snapshots need a state in which no Lua is running")
	}
	s.restorable.frame++
	s.coroutines.stopAll()
	s.meter.DropRemovedKeys()
}

// Snapshot calls NewFrame, and saves all that Lua can change, in the values that Go holds too.
func (s *State) Snapshot(held ...lua.LValue) *Snapshot {
	s.NewFrame()
	s.meter.settle()
	s.serials.dropCollected()
	s.restorable.latest = patch.Save(append(s.roots(), held...), s.restorable.latest)
	return &Snapshot{
		heap: s.restorable.latest, random: *s.random, serials: s.serials.clone(), stringMeta: s.stringMeta,
		output: s.hosted.output, loading: maps.Clone(s.hosted.loading), untilWeighing: s.meter.untilWeighing,
	}
}

// Restore calls NewFrame, and puts the state back as it was. Objects keep their identities.
func (s *State) Restore(snapshot *Snapshot) {
	s.NewFrame()
	s.meter.settle()
	snapshot.heap.Restore()
	*s.random, s.serials = snapshot.random, snapshot.serials.clone()
	s.setStringMetatable(snapshot.stringMeta)
	s.hosted.output, s.hosted.loading = snapshot.output, maps.Clone(snapshot.loading)
	s.meter.untilWeighing = snapshot.untilWeighing
}

// roots returns the values from which Lua can reach all others.
func (s *State) roots() []lua.LValue {
	roots := append([]lua.LValue{s.L.G.Global, s.L.G.Registry, s.loaded, s.stringMeta}, s.restorable.kept...)
	if s.options.Host != nil {
		roots = append(roots, s.hosted.packages, s.hosted.output)
	}
	for _, thread := range s.active {
		roots = append(roots, patch.Stack(thread)...)
	}
	return roots
}

// requireFrame raises a message unless this is still the frame in which something was made.
func (s *State) requireFrame(l *lua.LState, frame int64, message string) {
	if frame != s.restorable.frame {
		fail(l, "%s", message)
	}
}

// payForThread charges a restorable state for a thread that may not return to the pool. Others
// pay when they find the pool empty, which would make steps depend on what ran before a restore.
func (s *State) payForThread() {
	if s.options.Restorable {
		s.meter.Fuel -= threadCost
	}
}
