package replay

import (
	"cmp"
	"math"
	"slices"

	"minebus/core"
)

// Effort is counted in instructions. Checkpoints are taken a few milliseconds
// of it apart, and thinned out with their distance from the present once there
// are too many. So a short step back is quick, and memory is bounded.
const (
	checkpointEffort = 1 << 20
	entryEffort      = 1 << 14
	mostCheckpoints  = 512
	// The process takes up to three times this: the collector lets the heap
	// double, and a snapshot of a scrollback holds its spare capacity too.
	checkpointMemory = 80 << 20
)

type checkpoint struct {
	Position
	snapshot *core.Snapshot
	gap      uint64 // the effort since the checkpoint before
}

type checkpoints struct {
	list   []checkpoint // sorted by entry and clock; the first is power-on
	effort uint64       // since a checkpoint was last taken or restored
}

func (c *checkpoints) search(p Position) (int, bool) {
	return slices.BinarySearchFunc(c.list, p, func(have checkpoint, want Position) int {
		return cmp.Or(cmp.Compare(have.Entry, want.Entry), cmp.Compare(have.Clock, want.Clock))
	})
}

func (t *Timeline) checkpoint() {
	gap := t.effort
	t.effort = 0
	i, exists := t.search(t.Position())
	if exists || t.unrecorded {
		return
	}
	if i < len(t.list) {
		t.list[i].gap -= min(gap, t.list[i].gap)
	}
	t.list = slices.Insert(t.list, i, checkpoint{t.Position(), t.machine.Snapshot(), gap})
	for len(t.list) > min(mostCheckpoints, max(checkpointMemory/t.list[i].snapshot.Size(), 8)) {
		i = t.thinOut(i)
	}
}

// thinOut drops the checkpoint that leaves the smallest hole for its distance
// from one that is kept, and returns that one's new index.
func (c *checkpoints) thinOut(kept int) int {
	// The constant keeps the distant past from being starved.
	const nearby = 64 * checkpointEffort
	var here, at uint64
	for _, p := range c.list[:kept+1] {
		here += p.gap
	}
	victim, least := len(c.list)-1, math.Inf(1)
	for i, p := range c.list[:len(c.list)-1] {
		at += p.gap
		cost := float64(p.gap+c.list[i+1].gap) / float64(max(at, here)-min(at, here)+nearby)
		if i != 0 && i != kept && cost < least {
			victim, least = i, cost
		}
	}
	c.list[victim+1].gap += c.list[victim].gap
	c.list = slices.Delete(c.list, victim, victim+1)
	if victim < kept {
		return kept - 1
	}
	return kept
}

// checkpointBefore returns the last checkpoint after the same entry as a
// position from which that can be reached, or nil.
func (c *checkpoints) checkpointBefore(p Position) *checkpoint {
	i, exact := c.search(p)
	if exact {
		i++
	}
	for i--; i >= 0 && c.list[i].Entry == p.Entry; i-- {
		if i == 0 || usable(c.list[i].Moment, p.Moment) {
			return &c.list[i]
		}
	}
	return nil
}

func (c *checkpoints) dropCheckpointsAfter(place int) {
	c.list = slices.DeleteFunc(c.list, func(p checkpoint) bool { return p.Entry > place })
}
