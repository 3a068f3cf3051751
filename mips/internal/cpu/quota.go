package cpu

import (
	"fmt"

	"minebus/core"
)

// A meter counts the use of something against a limit. A limit of 0 is none.
type meter struct {
	used, limit int
	excess      string // what the program has done once it is past the limit
}

// meters count the services that cost far more than the instruction that calls them.
type meters struct{ printed, written, opens, fileCalls meter }

// SetQuota implements core.FileUser.
func (c *cpu) SetQuota(q core.Quota) {
	c.host.meters = meters{
		printed:   meter{limit: q.PrintedMiB << 20, excess: fmt.Sprintf("printed more than %d MiB", q.PrintedMiB)},
		written:   meter{limit: q.WrittenMiB << 20, excess: fmt.Sprintf("written more than %d MiB to files", q.WrittenMiB)},
		opens:     meter{limit: q.Opens, excess: fmt.Sprintf("opened files more than %d times", q.Opens)},
		fileCalls: meter{limit: q.FileCalls, excess: fmt.Sprintf("read or written files more than %d times", q.FileCalls)},
	}
}

// HostFailure implements core.FileUser.
func (c *cpu) HostFailure() error { return c.host.failure }

// charge pauses the machine if a meter passes its limit. The service still
// completes, so that a recording of the run plays back without the quota.
func (c *cpu) charge(m *meter, amount int) {
	if m.limit == 0 {
		return
	}
	if m.used += amount; m.used > m.limit {
		message := fmt.Sprintf("%s: the program has %s, which is the limit: is it in an endless loop?", c.place(c.pc), m.excess)
		c.machine.Refuse(core.QuotaError(message))
		c.machine.Pause()
		c.noticed = true // Execute returns after this instruction
	}
}
