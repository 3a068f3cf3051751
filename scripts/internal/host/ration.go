package host

import (
	"fmt"
	"math"

	"minebus/core"
)

// A ration bounds how long one call of Lua may run the machine. The budget of
// Lua steps cannot, since running renews it. The zero value has no bound.
type ration struct{ size, left uint64 }

// Ration allows the Lua that is called next a few times the work of one wait for input.
func (h *Host) Ration() {
	const waits = 5
	size := min(h.options.Limits.wait(), math.MaxUint64/waits) * waits
	h.ration = ration{size, size}
}

func (r *ration) spent() bool { return r.size > 0 && r.left == 0 }

func (r *ration) cap(work uint64) uint64 {
	if r.size == 0 {
		return work
	}
	return min(work, r.left)
}

// charge counts even a run that did no work, since an idle program can be run for ever too.
func (r *ration) charge(work uint64) {
	const least = 100
	r.left -= min(r.left, max(work, least))
}

func (h *Host) rationError() error {
	return core.LimitError(fmt.Sprintf("one call has run the machine for the worth of %d instructions, which is the limit (--max-wait raises it): is it in an endless loop?", h.ration.size))
}
