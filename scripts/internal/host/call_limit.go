package host

import (
	"fmt"
	"math"

	"minebus/core"
)

// A callLimit bounds how long one call of Lua may run the machine. The budget of
// Lua steps cannot, since running renews it. The zero value has no bound.
type callLimit struct{ size, left uint64 }

// LimitNextCall allows the Lua that is called next a few times the work of one wait for input.
func (h *Host) LimitNextCall() {
	const waits = 5
	size := min(h.options.Limits.wait(), math.MaxUint64/waits) * waits
	h.callLimit = callLimit{size, size}
}

func (c *callLimit) spent() bool { return c.size > 0 && c.left == 0 }

func (c *callLimit) cap(work uint64) uint64 {
	if c.size == 0 {
		return work
	}
	return min(work, c.left)
}

// charge counts even a run that did no work, since an idle program can be run for ever too.
func (c *callLimit) charge(work uint64) {
	const least = 100
	c.left -= min(c.left, max(work, least))
}

func (h *Host) callLimitError() error {
	return core.LimitError(fmt.Sprintf("one call has run the machine for the worth of %d instructions, which is the limit (--max-wait raises it): is it in an endless loop?", h.callLimit.size))
}
